#pragma once

#include "level/box.hpp"
#include "level/grid_layout.hpp"
#include "wits/components.hpp"

namespace wits {

/// The part of a level that never changes. A snapshot names it by its hash.
class Ground {
public:
    /// `navigation` must have passed its field table's check.
    explicit Ground(const Navigation& navigation);

    [[nodiscard]] bool hasGrid() const { return layout_.width > 0; }
    [[nodiscard]] const GridLayout& layout() const { return layout_; }
    /// The cells that are not walls.
    [[nodiscard]] const BitGrid& open() const { return open_; }
    [[nodiscard]] Extent extent() const;
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    /// The height of a grid's surface at a point.
    [[nodiscard]] float heightAt(Vec3 /*point*/) const { return layout_.corner.y; }

    /// Whether nothing of the ground lies on the line.
    [[nodiscard]] bool clear(Vec3 from, Vec3 to) const;

private:
    void layRows(const Navigation& navigation);
    void layFloor(const Navigation& navigation);

    GridLayout layout_;
    BitGrid open_;
    bool hasWalls_ = false;
    std::uint64_t hash_ = 0;
};

} // namespace wits
