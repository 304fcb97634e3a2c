// What the eyes go by, for whoever explains them too.
#pragma once

namespace wits::senses {

/// The default sample points, as shares of a subject's height.
inline constexpr float chestHeightRatio = 0.65F;
inline constexpr float headHeightRatio = 0.95F;
/// Above this many metres a second, a rule's `moving` holds.
inline constexpr float minMovingSpeed = 0.2F;

} // namespace wits::senses
