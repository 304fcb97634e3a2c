#pragma once

#include "level/grid_layout.hpp"

namespace wits::level {

/// A surface through a height at each cell's centre, blended between the four nearest. Points are in grid units, with
/// their heights in metres.
class Heightfield {
public:
    /// The rows must be of one length.
    explicit Heightfield(const std::vector<std::vector<float>>& rows);

    [[nodiscard]] std::span<const float> heights() const { return heights_; }
    [[nodiscard]] float bottom() const { return bottom_; }
    [[nodiscard]] float top() const { return top_; }

    /// A cell beyond the edge is as high as the nearest within it.
    [[nodiscard]] float of(int x, int z) const {
        return heights_[static_cast<std::size_t>(std::clamp(z, 0, depth_ - 1)) * width_ + std::clamp(x, 0, width_ - 1)];
    }
    [[nodiscard]] float at(Vec3 point) const;
    /// The most that the surface climbs across one cell's width there, in metres.
    [[nodiscard]] float rise(int x, int z) const;
    /// The share of the line before it first dips under the surface, or 1. Nothing lies beyond the edge.
    [[nodiscard]] float reach(Vec3 from, Vec3 to) const;

private:
    [[nodiscard]] std::pair<float, float> partOver(Vec3 from, Vec3 to) const;

    int width_;
    int depth_;
    std::vector<float> heights_;
    float bottom_ = 0;
    float top_ = 0;
};

} // namespace wits::level
