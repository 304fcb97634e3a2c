#include "core/geometry.hpp"

#include "core/branchless.hpp"

namespace wits {
namespace {

/// Taylor series, good to a float's precision on [-π/2, π/2].
float sineOfSmall(float x) {
    const float s = x * x;
    return x *
           (1 + s * (-1.F / 6 + s * (1.F / 120 + s * (-1.F / 5040 + s * (1.F / 362880 + s * (-1.F / 39916800.F))))));
}

/// On [0, 1]. Folding about tan(π/8) keeps the series short.
float arcTangentOfSmall(float ratio) {
    const bool folded = ratio > 0.41421356F;
    const float x = choose(folded, (ratio - 1) / (ratio + 1), ratio);
    const float s = x * x;
    const float tail = 1.F / 9 + s * (-1.F / 11 + s * (1.F / 13));
    return choose(folded, pi / 4, 0) + x * (1 + s * (-1.F / 3 + s * (1.F / 5 + s * (-1.F / 7 + s * tail))));
}

} // namespace

float wrapAngle(float angle) {
    if (std::abs(angle) <= pi) return angle;
    if (std::abs(angle) <= 3 * pi) return angle - std::copysign(2 * pi, angle);
    return std::remainder(angle, 2 * pi); // Exact by definition, so the same everywhere.
}

float sine(float angle) {
    const float x = wrapAngle(angle);
    return sineOfSmall(std::abs(x) > pi / 2 ? std::copysign(pi, x) - x : x);
}

float cosine(float angle) {
    return sineOfSmall(pi / 2 - std::abs(wrapAngle(angle)));
}

float turnToward(float from, float to, float most) {
    const float turn = wrapAngle(to - from);
    return std::abs(turn) <= most ? wrapAngle(to) : wrapAngle(from + std::copysign(most, turn));
}

float yawOf(Vec3 direction) {
    const float across = std::abs(direction.x);
    const float along = std::abs(direction.z);
    if (across == 0 && along == 0) return 0;
    const float eighth = arcTangentOfSmall(std::min(across, along) / std::max(across, along));
    const float quarter = choose(across <= along, eighth, pi / 2 - eighth);
    const float half = choose(direction.z < 0, pi - quarter, quarter);
    return choose(direction.x < 0, -half, half);
}

Vec3 forward(float yaw) {
    return {sine(yaw), 0, cosine(yaw)};
}

} // namespace wits
