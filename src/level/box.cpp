#include "level/box.hpp"

#include "core/archive.hpp"

namespace wits::level {
namespace {

/// Boxes that penetrate by less than this many metres only touch, and do not count as overlapping.
constexpr float contactTolerance = 1e-3F;

Vec3 componentAbs(Vec3 v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

std::array<float, 3> toArray(Vec3 v) {
    return {v.x, v.y, v.z};
}

} // namespace

Obb Obb::in(const AffineTransform& frame, Vec3 halfExtents) {
    const auto& [x, y, z] = frame.axes;
    Obb box{frame.origin, {halfExtents.x * length(x), halfExtents.y * length(y), halfExtents.z * length(z)}};
    // An axis with a scale of zero has no direction, so it is derived from the other two.
    const auto direction = [](Vec3 axis, Vec3 a, Vec3 b) {
        return normalized(length(axis) > 1e-6F ? axis : cross(a, b));
    };
    box.axes = {direction(x, y, z), direction(y, z, x), direction(z, x, y)};
    return box;
}

Aabb Obb::bounds() const {
    const Vec3 extent =
        componentAbs(axes[0]) * half.x + componentAbs(axes[1]) * half.y + componentAbs(axes[2]) * half.z;
    return {centre - extent, centre + extent};
}

bool Obb::overlaps(const Aabb& other) const {
    if (!bounds().overlaps(other.grown({-contactTolerance, -contactTolerance, -contactTolerance}))) return false;
    const Vec3 offset = other.centre() - centre;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float extent = toArray(half)[axis] + dot(componentAbs(axes[axis]), other.size() * 0.5F);
        if (std::abs(dot(offset, axes[axis])) > extent - contactTolerance) return false;
    }
    return true;
}

std::array<Vec3, 4> Obb::footprint() const {
    Vec3 along = axes[0] * half.x;
    Vec3 across = axes[2] * half.z;
    if (std::abs(axes[1].y) < 0.999F) { // A tilted box is approximated by its axis-aligned bounds.
        along = {bounds().size().x / 2, 0, 0};
        across = {0, 0, bounds().size().z / 2};
    }
    return {centre - along - across, centre - along + across, centre + along + across, centre + along - across};
}

void serialize(Columns<Obb>& columns) {
    columns.add("centre", &Obb::centre, valid::position);
    columns.add("half", &Obb::half,
                ValidRange{0, 1e10}); // Both the extents and the scale may be as large as the world.
    columns.add("axes", &Obb::axes, valid::direction);
}

} // namespace wits::level
