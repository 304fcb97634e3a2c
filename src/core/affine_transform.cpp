#include "core/affine_transform.hpp"

namespace wits::inline core {
namespace {

/// Rotates the 2D vector (a, b) by `angle` radians, from the a axis toward the b axis.
void rotatePair(float& a, float& b, float angle) {
    if (angle == 0) return;
    const float rotated = a * cosine(angle) - b * sine(angle);
    b = a * sine(angle) + b * cosine(angle);
    a = rotated;
}

} // namespace

AffineTransform AffineTransform::of(Vec3 position, Vec3 rotation, Vec3 scale) {
    AffineTransform transform{position, {{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}}};
    for (Vec3& axis : transform.axes) {
        rotatePair(axis.y, axis.z, rotation.x);
        rotatePair(axis.z, axis.x, rotation.y);
        rotatePair(axis.x, axis.y, rotation.z);
    }
    return transform;
}

} // namespace wits::inline core
