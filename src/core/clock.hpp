#pragma once

#include "wits/types.hpp"

namespace wits::inline core {

/// A time later than any that a world reaches. Adding a duration to it does not overflow.
inline constexpr Duration never{std::int64_t{1} << 62};
inline constexpr Duration distantPast{-(std::int64_t{1} << 61)};

/// A world's simulation time.
struct Clock {
    Duration now; ///< The time at the end of the current step.
    Duration dt;  ///< The length of the current step.
    std::uint64_t steps = 0;

    void advance(Duration elapsed) {
        now += elapsed;
        dt = elapsed;
        ++steps;
    }

    /// Returns the time after `now` of the next tick of a timer with period `interval`. `seed` sets the timer's phase,
    /// which spreads the sight updates and AI ticks of many NPCs evenly over the steps.
    [[nodiscard]] Duration nextStaggeredTick(Duration interval, std::uint64_t seed) const {
        if (interval.flicks <= 0) return now;
        const auto period = static_cast<std::uint64_t>(interval.flicks);
        const std::uint64_t phase = (static_cast<std::uint64_t>(now.flicks) + (seed >> 2U)) % period;
        return now + Duration{static_cast<std::int64_t>(period - phase)};
    }
};

} // namespace wits::inline core
