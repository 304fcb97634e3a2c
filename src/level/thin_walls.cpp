#include "level/thin_walls.hpp"

namespace wits::level {
namespace {

float squaredDistanceToSegment(Vec3 point, Vec3 from, Vec3 to) {
    const float along = dot(point - from, to - from) / std::max(lengthSquared(to - from), 1e-12F);
    return lengthSquared(point - lerp(from, to, std::clamp(along, 0.F, 1.F)));
}

bool comesWithin(const Aabb& wall, Vec3 from, Vec3 to, float radius) {
    const auto straddles = [](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
        return cross(b - a, c - a).y * cross(b - a, d - a).y < 0;
    };
    if (straddles(from, to, wall.low, wall.high) && straddles(wall.low, wall.high, from, to)) return true;
    return std::min({lengthSquared(wall.nearestTo(from) - from), lengthSquared(wall.nearestTo(to) - to),
                     squaredDistanceToSegment(wall.low, from, to), squaredDistanceToSegment(wall.high, from, to)}) <
           squared(radius);
}

} // namespace

ThinWalls::ThinWalls(std::span<const ThinWall> walls, const GridLayout& layout) {
    const auto tileCornerAt = [&](Vec3 point) {
        const Vec3 at = layout.toGrid(point);
        const auto rounded = [](float line, int cells) {
            return 2 * std::floor(std::clamp(line, 0.F, static_cast<float>(cells)) / 2 + 0.5F);
        };
        return Vec3{rounded(at.x, layout.width), 0, rounded(at.z, layout.height)};
    };
    for (const ThinWall& given : walls) {
        const bool alongX = std::abs(given.to.x - given.from.x) > std::abs(given.to.z - given.from.z);
        Aabb wall;
        wall.include(tileCornerAt(given.from));
        wall.include(tileCornerAt({alongX ? given.to.x : given.from.x, 0, alongX ? given.from.z : given.to.z}));
        if (wall.low != wall.high) walls_.push_back(wall);
    }
    hierarchy_.build(walls_);
}

bool ThinWalls::isClear(Vec3 from, Vec3 to, float radius) const {
    if (walls_.empty()) return true;
    from = flat(from);
    to = flat(to);
    bool clear = true;
    hierarchy_.within(Aabb{componentMin(from, to), componentMax(from, to)}.grown({radius, 0, radius}),
                      [&](std::uint32_t item) { clear = clear && !comesWithin(walls_[item], from, to, radius); });
    return clear;
}

std::optional<Vec3> ThinWalls::nearestWithin(Vec3 centre, float reach) const {
    centre = flat(centre);
    std::optional<Vec3> nearest;
    hierarchy_.within(Aabb{centre, centre}.grown({reach, 0, reach}), [&](std::uint32_t item) {
        const Vec3 away = centre - walls_[item].nearestTo(centre);
        if (lengthSquared(away) < (nearest ? lengthSquared(*nearest) : squared(reach))) nearest = away;
    });
    return nearest;
}

} // namespace wits::level
