#include "level/triangles.hpp"

#include "core/file_header.hpp"
#include "core/geometry.hpp"

namespace wits::level {
namespace {

/// Four vectors, a lane each.
struct Vectors {
    Float4 x;
    Float4 y;
    Float4 z;

    Vectors(Float4 xs, Float4 ys, Float4 zs) : x(xs), y(ys), z(zs) {}
    explicit Vectors(Vec3 each) : x(each.x), y(each.y), z(each.z) {}
    explicit Vectors(const TrianglePacket::Lanes& lanes) : x(lanes[0]), y(lanes[1]), z(lanes[2]) {}

    [[nodiscard]] Vectors minus(const Vectors& b) const { return {x - b.x, y - b.y, z - b.z}; }
    [[nodiscard]] Float4 dot(const Vectors& b) const { return x * b.x + y * b.y + z * b.z; }
    [[nodiscard]] Vectors cross(const Vectors& b) const {
        return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
    }
};

class Probe {
public:
    struct Hits {
        unsigned lanes;
        Float4 shares;
    };

    Probe(Vec3 from, Vec3 to) : from_(from), travel_(to - from) {}

    /// The Möller-Trumbore test. A triangle with no area divides by zero, and so fails a comparison.
    [[nodiscard]] Hits meet(const TrianglePacket& packet, float least, float most) const {
        // Neighbours overlap by this share of their size, so that rounding opens no crack between them.
        constexpr float seam = 4e-6F;
        const Vectors first(packet.first);
        const Vectors second(packet.second);
        const Vectors apart = from_.minus(Vectors(packet.corner));
        const Vectors across = travel_.cross(second);
        const Vectors up = apart.cross(first);
        const Float4 scale = Float4(1) / first.dot(across);
        const Float4 u = apart.dot(across) * scale;
        const Float4 v = travel_.dot(up) * scale;
        const Float4 share = second.dot(up) * scale;
        return {atMost(Float4(-seam), u) & atMost(Float4(-seam), v) & atMost(u + v, Float4(1 + seam)) &
                    atMost(Float4(least), share) & atMost(share, Float4(most)),
                share};
    }

private:
    Vectors from_;
    Vectors travel_;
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
    std::vector<Aabb> extents(all_.size());
    for (std::size_t index = 0; index < all_.size(); ++index) {
        for (const Vec3 corner : all_[index]) extents[index].include(corner);
        extent_.include(extents[index]);
    }
    hierarchy_.build(extents);

    packets_.reserve(hierarchy_.leaves().size());
    for (const Bvh::LeafItems& leaf : hierarchy_.leaves()) {
        TrianglePacket& packet = packets_.emplace_back();
        for (std::size_t lane = 0; lane < leaf.size() && leaf[lane] != Bvh::noItem; ++lane) {
            const auto& [a, b, c] = all_[leaf[lane]];
            for (const auto& [lanes, v] :
                 {std::pair{&packet.corner, a}, {&packet.first, b - a}, {&packet.second, c - a}}) {
                (*lanes)[0][lane] = v.x;
                (*lanes)[1][lane] = v.y;
                (*lanes)[2][lane] = v.z;
            }
        }
    }
}

bool Triangles::clear(Vec3 from, Vec3 to) const {
    constexpr float resting = 0.002F; // Metres.
    const float margin = resting / std::max(length(to - from), resting);
    const Probe ray(from, to);
    return !hierarchy_.along(
        from, to, 1, [&](std::uint32_t leaf) { return ray.meet(packets_[leaf], margin, 1 - margin).lanes != 0; });
}

float Triangles::raycast(Vec3 from, Vec3 to) const {
    const Probe ray(from, to);
    float nearest = 1;
    hierarchy_.along(from, to, nearest, [&](std::uint32_t leaf) {
        const Probe::Hits hits = ray.meet(packets_[leaf], 0, nearest);
        for (unsigned lanes = hits.lanes; lanes != 0; lanes &= lanes - 1)
            nearest = std::min(nearest, hits.shares.values()[std::countr_zero(lanes)]);
        return false;
    });
    return nearest;
}

} // namespace wits::level
