#include "core/geometry.hpp"

#include "core/arc_tangent.hpp"
#include "core/float4.hpp"

namespace wits::inline core {
namespace {

/// Returns sin(x) by its Taylor series, which is accurate to float precision on [-π/2, π/2].
float taylorSine(float x) {
    const float s = x * x;
    return x *
           (1 + s * (-1.F / 6 + s * (1.F / 120 + s * (-1.F / 5040 + s * (1.F / 362880 + s * (-1.F / 39916800.F))))));
}

} // namespace

float sine(float angle) {
    const float x = wrapAngle(angle);
    return taylorSine(select(std::abs(x) > pi / 2, std::copysign(pi, x) - x, x));
}

float cosine(float angle) {
    return taylorSine(pi / 2 - std::abs(wrapAngle(angle)));
}

} // namespace wits::inline core

namespace wits {

float yawOf(Vec3 direction) {
    // Scalar code would move each value to an integer register and back, to select without a branch.
    return approxYawOf<Float4>({direction.x, direction.z}).values()[0];
}

Vec3 forward(float yaw) {
    return {sine(yaw), 0, cosine(yaw)};
}

} // namespace wits
