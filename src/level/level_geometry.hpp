#pragma once

#include "level/box.hpp"
#include "level/grid_layout.hpp"
#include "level/heightfield.hpp"
#include "level/mesh.hpp"
#include "wits/components.hpp"

namespace wits::level {

/// The part of a level that never changes. A snapshot names it by its hash.
class LevelGeometry {
public:
    /// `navigation` must have passed its field table's check.
    explicit LevelGeometry(const Navigation& navigation);

    [[nodiscard]] bool hasGrid() const { return layout_.width > 0; }
    [[nodiscard]] const GridLayout& layout() const { return layout_; }
    /// Whether its cells were given one by one, as in `rows` and `map`.
    [[nodiscard]] bool isTiled() const { return tiled_; }
    /// The cells that are neither walls nor too steep.
    [[nodiscard]] const BitGrid& open() const { return open_; }
    /// Null unless the grid has heights.
    [[nodiscard]] const Heightfield* heightfield() const { return hills_ ? &*hills_ : nullptr; }
    /// Null unless the ground is made of triangles, in which case it has no grid.
    [[nodiscard]] const Mesh* mesh() const { return mesh_ ? &*mesh_ : nullptr; }
    [[nodiscard]] Aabb bounds() const;
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    /// Whether an earlier release gave the same level that hash, because it read or baked the level wrongly.
    [[nodiscard]] bool hadHash(std::uint64_t hash) const {
        return std::ranges::find(formerHashes_, hash) != formerHashes_.end();
    }

    [[nodiscard]] bool hasHeightfield() const { return static_cast<bool>(hills_); }
    /// The height of a grid's surface at a point.
    [[nodiscard]] float heightAt(Vec3 point) const { return hills_ ? hills_->at(layout_.toGrid(point)) : 0; }

    /// Whether nothing of the ground lies on the line.
    [[nodiscard]] bool isClear(Vec3 from, Vec3 to) const;
    /// The share of the line before it first meets a wall, a hill or a triangle; 1 if it never does.
    [[nodiscard]] float raycast(Vec3 from, Vec3 to) const;

private:
    void layCells(const Navigation& navigation, std::size_t width, std::size_t height);
    void layHills(const Navigation& navigation);
    void layRows(const Navigation& navigation);
    void layFloor(const Navigation& navigation);

    GridLayout layout_;
    BitGrid open_;
    std::optional<Heightfield> hills_;
    std::optional<Mesh> mesh_;
    bool hasWalls_ = false;
    bool tiled_ = false;
    std::uint64_t hash_ = 0;
    std::vector<std::uint64_t> formerHashes_;
};

} // namespace wits::level
