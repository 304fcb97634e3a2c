// Constants of sight that the debugging tools also need.
#pragma once

namespace wits::senses {

/// The heights of the default sample points, as fractions of the target's height.
inline constexpr float chestHeightRatio = 0.65F;
inline constexpr float headHeightRatio = 0.95F;
/// The speed above which an engagement rule's `moving` is true, in metres per second.
inline constexpr float minMovingSpeed = 0.2F;

} // namespace wits::senses
