#pragma once

#include "core/archive.hpp"
#include "core/time_of_day.hpp"
#include "wits/components.hpp"

namespace wits::inline model {

/// The time of day as a function of world time. Clock time is counted in seconds from the first midnight.
struct DayClock {
    /// A change of the time by this many seconds or more is a skip. A smaller one only corrects the clock.
    static constexpr double minSkip = 1'800;
    static constexpr ValidRange validSeconds{-1e16, 1e16};

    /// The clock read `secondsAtAnchor` at the world time `anchor`.
    Duration anchor;
    double secondsAtAnchor = component::Settings::Clock{}.start * secondsPerHour;
    /// It is 0 while the clock is stopped.
    Duration dayLength = component::Settings::Clock{}.dayLength;

    friend bool operator==(const DayClock&, const DayClock&) = default;

    [[nodiscard]] double secondsAt(Duration now) const {
        if (dayLength < Duration::seconds(1)) return secondsAtAnchor;
        const double elapsed = static_cast<double>(now.flicks) - static_cast<double>(anchor.flicks);
        return secondsAtAnchor + elapsed * secondsPerDay / static_cast<double>(dayLength.flicks);
    }
    [[nodiscard]] std::int64_t wholeSecondsAt(Duration now) const {
        return static_cast<std::int64_t>(std::floor(secondsAt(now)));
    }
    /// Returns the hours since the last midnight, to a whole second.
    [[nodiscard]] double hoursAt(Duration now) const {
        return static_cast<double>(secondOfDay(wholeSecondsAt(now))) / secondsPerHour;
    }

    /// A clock that has never been set adds nothing to an archive.
    void serialize(Archive& archive);
};

} // namespace wits::inline model
