#include "level/triangles.hpp"

#include "core/file_header.hpp"
#include "core/geometry.hpp"

namespace wits::level {
namespace {

/// Four vectors, one in each SIMD lane.
struct Vec3x4 {
    Float4 x;
    Float4 y;
    Float4 z;

    Vec3x4(Float4 xs, Float4 ys, Float4 zs) : x(xs), y(ys), z(zs) {}
    explicit Vec3x4(Vec3 each) : x(each.x), y(each.y), z(each.z) {}
    explicit Vec3x4(const TrianglePacket::Lanes& lanes) : x(lanes[0]), y(lanes[1]), z(lanes[2]) {}

    [[nodiscard]] Vec3x4 minus(const Vec3x4& b) const { return {x - b.x, y - b.y, z - b.z}; }
    [[nodiscard]] Float4 dot(const Vec3x4& b) const { return x * b.x + y * b.y + z * b.z; }
    [[nodiscard]] Vec3x4 cross(const Vec3x4& b) const {
        return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
    }
};

/// A segment that is tested against four triangles at a time.
class PacketRay {
public:
    struct Hits {
        unsigned lanes;
        Float4 fractions;
    };

    PacketRay(Vec3 from, Vec3 to) : from_(from), delta_(to - from) {}

    /// Runs the Möller-Trumbore test. A degenerate triangle divides by zero, and so fails a comparison.
    [[nodiscard]] Hits intersect(const TrianglePacket& packet, float minFraction, float maxFraction) const {
        // Triangles are enlarged by this fraction of their size, so that rounding opens no crack between neighbours.
        constexpr float tolerance = 4e-6F;
        const Vec3x4 edge1(packet.edge1);
        const Vec3x4 edge2(packet.edge2);
        const Vec3x4 offset = from_.minus(Vec3x4(packet.corner));
        const Vec3x4 across = delta_.cross(edge2);
        const Vec3x4 up = offset.cross(edge1);
        const Float4 scale = Float4(1) / edge1.dot(across);
        const Float4 u = offset.dot(across) * scale;
        const Float4 v = delta_.dot(up) * scale;
        const Float4 fraction = edge2.dot(up) * scale;
        return {atMost(Float4(-tolerance), u) & atMost(Float4(-tolerance), v) & atMost(u + v, Float4(1 + tolerance)) &
                    atMost(Float4(minFraction), fraction) & atMost(fraction, Float4(maxFraction)),
                fraction};
    }

private:
    Vec3x4 from_;
    Vec3x4 delta_;
};

std::vector<Triangle> withoutDegenerates(std::vector<Triangle> triangles) {
    std::erase_if(triangles, [](const Triangle& t) { return cross(t[1] - t[0], t[2] - t[0]) == Vec3{}; });
    return triangles;
}

} // namespace

std::uint64_t Triangles::hashOf(std::vector<Triangle> triangles) {
    const std::vector<Triangle> kept = withoutDegenerates(std::move(triangles));
    return hashBytes(std::as_bytes(std::span(kept)));
}

Triangles::Triangles(std::vector<Triangle> triangles) : all_(withoutDegenerates(std::move(triangles))) {
    std::vector<Aabb> triangleBounds(all_.size());
    for (std::size_t index = 0; index < all_.size(); ++index) {
        for (const Vec3 corner : all_[index]) triangleBounds[index].include(corner);
        bounds_.include(triangleBounds[index]);
    }
    hierarchy_.build(triangleBounds);

    packets_.reserve(hierarchy_.leaves().size());
    for (const Bvh::LeafItems& leaf : hierarchy_.leaves()) {
        TrianglePacket& packet = packets_.emplace_back();
        for (std::size_t lane = 0; lane < leaf.size() && leaf[lane] != Bvh::noItem; ++lane) {
            const auto& [a, b, c] = all_[leaf[lane]];
            for (const auto& [lanes, v] :
                 {std::pair{&packet.corner, a}, {&packet.edge1, b - a}, {&packet.edge2, c - a}}) {
                (*lanes)[0][lane] = v.x;
                (*lanes)[1][lane] = v.y;
                (*lanes)[2][lane] = v.z;
            }
        }
    }
}

bool Triangles::isClear(Vec3 from, Vec3 to) const {
    constexpr float endTolerance = 0.002F; // In metres.
    const float margin = endTolerance / std::max(length(to - from), endTolerance);
    const PacketRay ray(from, to);
    return !hierarchy_.along(
        from, to, 1, [&](std::uint32_t leaf) { return ray.intersect(packets_[leaf], margin, 1 - margin).lanes != 0; });
}

float Triangles::raycast(Vec3 from, Vec3 to) const {
    const PacketRay ray(from, to);
    float nearest = 1;
    hierarchy_.along(from, to, nearest, [&](std::uint32_t leaf) {
        const PacketRay::Hits hits = ray.intersect(packets_[leaf], 0, nearest);
        for (unsigned lanes = hits.lanes; lanes != 0; lanes &= lanes - 1)
            nearest = std::min(nearest, hits.fractions.values()[std::countr_zero(lanes)]);
        return false;
    });
    return nearest;
}

} // namespace wits::level
