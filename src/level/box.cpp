#include "level/box.hpp"

#include "core/archive.hpp"

namespace wits::level {
namespace {

/// Boxes that only touch, give or take rounding, do not overlap.
constexpr float touching = 1e-3F;

Vec3 magnitudes(Vec3 v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

std::array<float, 3> partsOf(Vec3 v) {
    return {v.x, v.y, v.z};
}

} // namespace

Obb Obb::in(const AffineTransform& frame, Vec3 halfExtents) {
    const auto& [x, y, z] = frame.axes;
    Obb box{frame.origin, {halfExtents.x * length(x), halfExtents.y * length(y), halfExtents.z * length(z)}};
    // An axis that is scaled to nothing has no direction of its own.
    const auto direction = [](Vec3 axis, Vec3 a, Vec3 b) {
        return normalized(length(axis) > 1e-6F ? axis : cross(a, b));
    };
    box.axes = {direction(x, y, z), direction(y, z, x), direction(z, x, y)};
    return box;
}

Aabb Obb::bounds() const {
    const Vec3 reach = magnitudes(axes[0]) * half.x + magnitudes(axes[1]) * half.y + magnitudes(axes[2]) * half.z;
    return {centre - reach, centre + reach};
}

bool Obb::overlaps(const Aabb& other) const {
    if (!bounds().overlaps(other.grown({-touching, -touching, -touching}))) return false;
    const Vec3 apart = other.centre() - centre;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float reach = partsOf(half)[axis] + dot(magnitudes(axes[axis]), other.size() * 0.5F);
        if (std::abs(dot(apart, axes[axis])) > reach - touching) return false;
    }
    return true;
}

std::optional<float> Obb::hit(Vec3 from, Vec3 to) const {
    float enters = 0;
    float leaves = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float start = dot(from - centre, axes[axis]);
        const float travel = dot(to - from, axes[axis]);
        const float side = std::copysign(partsOf(half)[axis], travel);
        if (travel == 0) {
            if (std::abs(start) >= std::abs(side)) return std::nullopt;
            continue;
        }
        enters = std::max(enters, (-side - start) / travel);
        leaves = std::min(leaves, (side - start) / travel);
    }
    return enters <= leaves && enters < 1 && leaves > 0 ? std::optional(enters) : std::nullopt;
}

std::array<Vec3, 4> Obb::footprint() const {
    Vec3 along = axes[0] * half.x;
    Vec3 across = axes[2] * half.z;
    if (std::abs(axes[1].y) < 0.999F) { // Tilted: the outline of its extent is near enough.
        along = {bounds().size().x / 2, 0, 0};
        across = {0, 0, bounds().size().z / 2};
    }
    return {centre - along - across, centre - along + across, centre + along + across, centre + along - across};
}

void serialize(Columns<Obb>& columns) {
    columns.add("centre", &Obb::centre);
    columns.add("half", &Obb::half,
                ValidRange{0, 1e10}); // Both its extents and its scale may be as large as the world.
    columns.add("axes", &Obb::axes, valid::direction);
}

} // namespace wits::level
