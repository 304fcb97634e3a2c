#include "core/affine_transform.hpp"

namespace wits::inline core {
namespace {

/// Turns the pair (a, b) by `angle`, from a toward b.
void turnPair(float& a, float& b, float angle) {
    if (angle == 0) return;
    const float turned = a * cosine(angle) - b * sine(angle);
    b = a * sine(angle) + b * cosine(angle);
    a = turned;
}

} // namespace

AffineTransform AffineTransform::of(Vec3 position, Vec3 rotation, Vec3 scale) {
    AffineTransform frame{position, {{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}}};
    for (Vec3& axis : frame.axes) {
        turnPair(axis.y, axis.z, rotation.x);
        turnPair(axis.z, axis.x, rotation.y);
        turnPair(axis.x, axis.y, rotation.z);
    }
    return frame;
}

} // namespace wits::inline core
