#pragma once

#include "level/level.hpp"

namespace wits::combat {

/// The size of an upright body in metres, and the heights above its feet that attacks and line tests use.
struct BodyShape {
    float radius = 0.4F;
    float height = 1.8F;

    /// Returns the height at which shots start, and at which they are aimed. It is 1.2 m for the default body, and the
    /// middle of a body that is nearly round.
    [[nodiscard]] float chest() const { return std::clamp(height - 1.5F * radius, height / 2, height * 2 / 3); }
    [[nodiscard]] float head() const { return 0.92F * height; }
    [[nodiscard]] float legs() const { return 0.25F * height; }
};

/// Returns the height above `feet` of a part of `body` to which the line from `from` is clear: the chest, or else the
/// head, or else the legs. Returns nothing if the whole body is behind cover.
inline std::optional<float> exposedHeight(const level::Level& level, Vec3 from, Vec3 feet, BodyShape body,
                                          Passage passage = Passage::shot) {
    for (const float height : {body.chest(), body.head(), body.legs()}) {
        if (level.isClear(from, raised(feet, height), passage)) return height;
        if (!level.heightMatters()) break;
    }
    return std::nullopt;
}

} // namespace wits::combat
