#pragma once

#include "level/box.hpp"
#include "level/grid_layout.hpp"
#include "level/heightfield.hpp"
#include "level/mesh.hpp"
#include "wits/components.hpp"

namespace wits::level {

/// The static part of a level: a grid, a heightfield or a triangle mesh. A snapshot identifies it by its hash.
class LevelGeometry {
public:
    /// `navigation` must have passed the validation of its field table.
    explicit LevelGeometry(const Navigation& navigation);

    [[nodiscard]] bool hasGrid() const { return layout_.width > 0; }
    [[nodiscard]] const GridLayout& layout() const { return layout_; }
    /// Returns whether the cells were given one by one, as in `rows` and `map`.
    [[nodiscard]] bool isTiled() const { return tiled_; }
    /// Returns the cells that are neither walls nor too steep.
    [[nodiscard]] const BitGrid& openCells() const { return open_; }
    /// Returns null unless the grid has heights.
    [[nodiscard]] const Heightfield* heightfield() const { return heightfield_ ? &*heightfield_ : nullptr; }
    /// Returns null unless the level is made of triangles, in which case it has no grid.
    [[nodiscard]] const Mesh* mesh() const { return mesh_ ? &*mesh_ : nullptr; }
    [[nodiscard]] Aabb bounds() const;
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    /// Returns whether an earlier release gave the same level that hash, because it read or baked the level wrongly.
    [[nodiscard]] bool hadHash(std::uint64_t hash) const {
        return std::ranges::find(formerHashes_, hash) != formerHashes_.end();
    }

    [[nodiscard]] bool hasHeightfield() const { return static_cast<bool>(heightfield_); }
    /// Returns the height of the terrain under `point`, or 0 if there is no heightfield.
    [[nodiscard]] float heightAt(Vec3 point) const {
        return heightfield_ ? heightfield_->at(layout_.toGrid(point)) : 0;
    }

    /// Returns whether no static geometry blocks the segment.
    [[nodiscard]] bool isClear(Vec3 from, Vec3 to) const;
    /// Returns the fraction of the segment at which it first hits a wall, the terrain or a triangle, or 1 if it hits
    /// nothing.
    [[nodiscard]] float raycast(Vec3 from, Vec3 to) const;

private:
    void initGrid(const Navigation& navigation, std::size_t width, std::size_t height);
    void buildHeightfield(const Navigation& navigation);
    void buildFromRows(const Navigation& navigation);
    void buildOpenFloor(const Navigation& navigation);

    GridLayout layout_;
    BitGrid open_;
    std::optional<Heightfield> heightfield_;
    std::optional<Mesh> mesh_;
    bool hasWalls_ = false;
    bool tiled_ = false;
    std::uint64_t hash_ = 0;
    std::vector<std::uint64_t> formerHashes_;
};

} // namespace wits::level
