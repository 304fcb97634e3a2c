#pragma once

#include "level/bvh.hpp"
#include "wits/navigation.hpp"

namespace wits::level {

/// The four triangles of a BVH leaf, each as a corner and the two edges that leave it. An unused lane is degenerate.
struct alignas(16) TrianglePacket {
    using Lanes = std::array<std::array<float, 4>, 3>;

    Lanes corner;
    Lanes edge1;
    Lanes edge2;
};

/// The triangles of a level, with a bounding volume hierarchy for ray casts. Triangles are two-sided.
class Triangles {
public:
    explicit Triangles(std::vector<Triangle> triangles);

    /// Returns the hash of what `all` would return for these triangles, which omits the degenerate ones.
    static std::uint64_t hashOf(std::vector<Triangle> triangles);

    [[nodiscard]] std::span<const Triangle> all() const { return all_; }
    [[nodiscard]] const Aabb& bounds() const { return bounds_; }

    /// Returns whether no triangle blocks the segment. A triangle that an end only touches does not count.
    [[nodiscard]] bool isClear(Vec3 from, Vec3 to) const;
    /// Returns the fraction of the segment at which it first hits a triangle, or 1.
    [[nodiscard]] float raycast(Vec3 from, Vec3 to) const;

    /// Calls `visit(triangle)` for each triangle that may overlap `region`.
    template <class Visit>
    void within(const Aabb& region, Visit visit) const {
        hierarchy_.within(region, [&](std::uint32_t item) { visit(all_[item]); });
    }

private:
    std::vector<Triangle> all_;
    Aabb bounds_;
    Bvh hierarchy_;
    std::vector<TrianglePacket> packets_;
};

} // namespace wits::level
