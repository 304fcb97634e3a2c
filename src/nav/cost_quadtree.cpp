#include "nav/cost_quadtree.hpp"

namespace wits::nav {

CostQuadtree::CostQuadtree(const level::AreaMap& areas, const level::GridLayout& layout, const JumpGrid& grid)
    : areas_(areas), layout_(layout), grid_(grid),
      built_(grid.open().width() / tileSize + 1, grid.open().height() / tileSize + 1) {
    for (int depth = 0; depth < depths; ++depth) {
        const int blocksInTile = tileSize / sizeAt(depth);
        uniform_[depth] = level::BitGrid(built_.width() * blocksInTile, built_.height() * blocksInTile);
    }
}

void CostQuadtree::invalidate(level::CellRect cells) {
    const int reach = tileSize / 2 + 2 * grid_.span() + 2;
    const auto tileOf = [](int cell, int tiles) { return std::clamp(cell / tileSize, 0, tiles - 1); };
    for (int z = tileOf(cells.low.z - reach, built_.height()); z <= tileOf(cells.high.z + reach, built_.height()); ++z)
        built_.fill(z, tileOf(cells.low.x - reach, built_.width()), tileOf(cells.high.x + reach, built_.width()),
                    false);
}

void CostQuadtree::buildTile(level::Cell tile) {
    classify(0, tile);
    built_.set(tile.x, tile.z, true);
}

void CostQuadtree::classify(int depth, level::Cell index) {
    const int size = sizeAt(depth);
    const bool uniform = isUniform({{index.x * size + 1, index.z * size + 1}, size});
    uniform_[depth].set(index.x, index.z, uniform);
    if (uniform || depth + 1 == depths) return;
    for (const level::Cell child : {level::Cell{0, 0}, {1, 0}, {0, 1}, {1, 1}})
        classify(depth + 1, {2 * index.x + child.x, 2 * index.z + child.z});
}

bool CostQuadtree::isUniform(Block block) const {
    const level::BitGrid& open = grid_.open();
    const level::Cell lastNode{open.width() - 1 - grid_.span(), open.height() - 1 - grid_.span()};
    const level::Cell high = block.nodes().high;
    if (high.x > lastNode.x || high.z > lastNode.z) return false;

    // The padding stops at the level's edge, since no line between two nodes can cross that.
    const int padding = block.size / 2;
    if (!open.allSet({{std::max(block.origin.x - padding, 1), std::max(block.origin.z - padding, 1)},
                      {std::min(high.x + padding, lastNode.x), std::min(high.z + padding, lastNode.z)}}))
        return false;
    const Vec3 centre = lerp(grid_.positionOf(block.origin, layout_), grid_.positionOf(high, layout_), 0.5F);
    return areas_.isUniform(centre, static_cast<float>(block.size) * layout_.cellSize,
                            static_cast<float>(grid_.span()) * layout_.cellSize / 2);
}

} // namespace wits::nav
