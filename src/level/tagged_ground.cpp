#include "level/tagged_ground.hpp"

#include "core/file_header.hpp"
#include "core/random.hpp"

namespace wits::level {

TaggedGround::TaggedGround(const Navigation& navigation) {
    std::vector<Aabb> bounds;
    for (std::size_t index = 0; index < navigation.triangleAreas.size(); ++index) {
        const Symbol tag = navigation.triangleAreas[index];
        const Triangle& corners = navigation.triangles[index];
        // Nobody walks on a wall or a ceiling.
        if (!tag || !(cross(corners[1] - corners[0], corners[2] - corners[0]).y > 0)) continue;
        if (std::ranges::count(tags_, tag) == 0) tags_.push_back(tag);
        pieces_.push_back({corners, static_cast<std::size_t>(std::ranges::find(tags_, tag) - tags_.begin())});
        bounds.emplace_back();
        for (const Vec3 corner : corners) bounds.back().include(corner);
        hash_ = hashCombine(hashCombine(hash_, index), hashBytes(std::as_bytes(std::span(tag.text()))));
    }
    hierarchy_.build(bounds);
}

Vec3 TaggedGround::nearestPoint(const Triangle& triangle, Vec3 point) {
    Vec3 nearest = triangle[0];
    bool inside = true;
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec3 start = triangle[side];
        const Vec3 edge = triangle[(side + 1) % 3] - start;
        inside = inside && cross(edge, point - start).y >= 0;
        const float along = dot(flat(point - start), flat(edge)) / lengthSquared(flat(edge));
        const Vec3 onEdge = start + edge * std::clamp(along, 0.F, 1.F);
        if (groundDistance(onEdge, point) < groundDistance(nearest, point)) nearest = onEdge;
    }
    if (!inside) return nearest;
    const Vec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    return raised(point, dot(triangle[0] - point, normal) / normal.y);
}

} // namespace wits::level
