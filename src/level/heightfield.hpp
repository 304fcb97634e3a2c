#pragma once

#include "level/grid_layout.hpp"

namespace wits::level {

/// Terrain with one height at each cell's centre, interpolated bilinearly. X and Z are in grid units, and heights are
/// in metres.
class Heightfield {
public:
    /// All the rows must have the same length.
    explicit Heightfield(const std::vector<std::vector<float>>& rows);

    [[nodiscard]] std::span<const float> heights() const { return heights_; }
    [[nodiscard]] float bottom() const { return bottom_; }
    [[nodiscard]] float top() const { return top_; }

    /// Returns the height of a cell. Coordinates outside the grid are clamped to it.
    [[nodiscard]] float cellHeight(int x, int z) const {
        return heights_[static_cast<std::size_t>(std::clamp(z, 0, depth_ - 1)) * width_ + std::clamp(x, 0, width_ - 1)];
    }
    /// Returns the interpolated height of the surface under `point`.
    [[nodiscard]] float at(Vec3 point) const;
    /// Returns the steepest rise of the surface at a cell, in metres for each cell width.
    [[nodiscard]] float rise(int x, int z) const;
    /// Returns the fraction of the segment at which it first goes below the surface, or 1. Nothing blocks it outside
    /// the grid.
    [[nodiscard]] float raycast(Vec3 from, Vec3 to) const;

private:
    [[nodiscard]] std::pair<float, float> clipToBounds(Vec3 from, Vec3 to) const;

    int width_;
    int depth_;
    std::vector<float> heights_;
    float bottom_ = 0;
    float top_ = 0;
};

} // namespace wits::level
