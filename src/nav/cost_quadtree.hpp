#pragma once

#include "level/level.hpp"
#include "nav/jump_grid.hpp"

namespace wits::nav {

/// Groups the nodes of a `JumpGrid` into square blocks that are open and of one cost, so that a weighted search crosses
/// plain ground in long strides. It is a region quadtree for each 32 × 32 tile, built when a search first enters the
/// tile. The blocks suit every agent, since they stop at the edge of any area.
///
/// A block larger than one node is uniform for half its size beyond each side too. The line from any node of such a
/// block to any node of a neighbouring block therefore stays on open ground of the same cost.
class CostQuadtree {
public:
    struct Block {
        /// The node with the lowest coordinates.
        level::Cell origin;
        int size = 1;

        [[nodiscard]] level::Cell centre() const { return {origin.x + size / 2, origin.z + size / 2}; }
        [[nodiscard]] level::CellRect nodes() const { return {origin, {origin.x + size - 1, origin.z + size - 1}}; }
    };

    /// The arguments must outlive the quadtree.
    CostQuadtree(const level::AreaMap& areas, const level::GridLayout& layout, const JumpGrid& grid);

    /// Forgets the tiles that a change to the walls or areas in `cells` may affect.
    void invalidate(level::CellRect cells);

    /// Returns the block that holds `node`, which must not be on the grid's border.
    Block blockAt(level::Cell node) {
        const int x = node.x - 1;
        const int z = node.z - 1;
        if (!built_.get(x / tileSize, z / tileSize)) buildTile({x / tileSize, z / tileSize});
        for (int depth = 0; depth < depths; ++depth) {
            const int size = sizeAt(depth);
            if (uniform_[depth].get(x / size, z / size)) return {{x / size * size + 1, z / size * size + 1}, size};
        }
        return {node, 1};
    }

private:
    static constexpr int depths = 5;
    static constexpr int tileSize = 32;

    static constexpr int sizeAt(int depth) {
        return static_cast<int>(unsigned{tileSize} >> static_cast<unsigned>(depth));
    }

    void buildTile(level::Cell tile);
    /// `index` counts blocks of this depth's size.
    void classify(int depth, level::Cell index);
    [[nodiscard]] bool isUniform(Block block) const;

    const level::AreaMap& areas_;
    const level::GridLayout& layout_;
    const JumpGrid& grid_;
    /// One bit for each tile.
    level::BitGrid built_;
    /// One bit for each block of each depth. The bits inside a larger uniform block are not maintained.
    std::array<level::BitGrid, depths> uniform_;
};

} // namespace wits::nav
