// Times of day, which are held as hours after midnight.
#pragma once

#include "wits/fields.hpp"

namespace wits::inline core {

inline constexpr std::int64_t secondsPerHour = 3'600;
inline constexpr std::int64_t secondsPerDay = 24 * secondsPerHour;

/// Rounds a time of day to whole seconds after midnight.
inline std::int64_t secondsOfHours(double hours) {
    return static_cast<std::int64_t>(std::floor(hours * secondsPerHour + 0.5));
}

/// Returns the seconds since the last midnight, for a count of seconds from any midnight.
constexpr std::int64_t secondOfDay(std::int64_t seconds) {
    return (seconds % secondsPerDay + secondsPerDay) % secondsPerDay;
}

/// Returns whether `hours` is at or after `from` and before `to`, across midnight if `to` is the earlier.
constexpr bool isWithinHours(double hours, double from, double to) {
    return from <= to ? hours >= from && hours < to : hours >= from || hours < to;
}

/// Returns text such as `08:30`.
std::string formatTimeOfDay(double hours);

/// In JSON, a time of day is text such as `"08:30"`, or a number of hours.
struct TimeOfDayForm {
    double& hours;
};
void describe(Fields& fields, TimeOfDayForm& time);

/// Adds the required keys `from` and `to`.
void addHourRange(Fields& fields, double& from, double& to);
/// Reports the key `dayLength` if it is too short.
void requireDayLength(Fields& fields, Duration dayLength);

} // namespace wits::inline core
