#pragma once

#include "level/bvh.hpp"
#include "wits/navigation.hpp"

namespace wits::level {

/// A leaf's four triangles, each as a corner and the edges that leave it. A spare lane has no area.
struct alignas(16) TrianglePacket {
    using Lanes = std::array<std::array<float, 4>, 3>;

    Lanes corner;
    Lanes first;
    Lanes second;
};

/// The triangles of a level, arranged for rays. Both sides of each are solid.
class Triangles {
public:
    explicit Triangles(std::vector<Triangle> triangles);

    /// The hash of what `all` would return for these triangles.
    static std::uint64_t hashOf(std::vector<Triangle> triangles);

    [[nodiscard]] std::span<const Triangle> all() const { return all_; }
    [[nodiscard]] const Aabb& bounds() const { return extent_; }

    /// Whether none lies on the line. One that an end only rests on does not count.
    [[nodiscard]] bool clear(Vec3 from, Vec3 to) const;
    /// The share of the line before the first that it meets, or 1.
    [[nodiscard]] float raycast(Vec3 from, Vec3 to) const;

    /// Calls `visit(triangle)` for each that may overlap `extent`.
    template <class Visit>
    void within(const Aabb& extent, Visit visit) const {
        hierarchy_.within(extent, [&](std::uint32_t item) { visit(all_[item]); });
    }

private:
    std::vector<Triangle> all_;
    Aabb extent_;
    Bvh hierarchy_;
    std::vector<TrianglePacket> packets_;
};

} // namespace wits::level
