// What the eyes go by, for whoever explains them too.
#pragma once

namespace wits {

/// The default sample points, as shares of a subject's height.
inline constexpr float chestShare = 0.65F;
inline constexpr float headShare = 0.95F;
/// Above this many metres a second, a rule's `moving` holds.
inline constexpr float leastMovingSpeed = 0.2F;

} // namespace wits
