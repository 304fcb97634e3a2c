#pragma once

#include "wits/types.hpp"

namespace wits::inline core {

/// Later than any moment that a world reaches, with room to add a span to it.
inline constexpr Duration never{std::int64_t{1} << 62};
inline constexpr Duration distantPast{-(std::int64_t{1} << 61)};

struct Clock {
    Duration now; ///< The end of the step under way.
    Duration dt;  ///< Its length.
    std::uint64_t steps = 0;

    void advance(Duration span) {
        now += span;
        dt = span;
        ++steps;
    }

    /// The first moment after now of a beat that comes every `interval`. `seed` shifts the beat, which spreads a
    /// crowd's looks and thinks evenly over the steps.
    [[nodiscard]] Duration nextStaggeredTick(Duration interval, std::uint64_t seed) const {
        if (interval.flicks <= 0) return now;
        const auto period = static_cast<std::uint64_t>(interval.flicks);
        const std::uint64_t into = (static_cast<std::uint64_t>(now.flicks) + (seed >> 2U)) % period;
        return now + Duration{static_cast<std::int64_t>(period - into)};
    }
};

} // namespace wits::inline core
