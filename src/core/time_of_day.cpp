#include "core/time_of_day.hpp"

#include "core/schema.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

namespace wits::inline core {
namespace {

/// Parses `H:MM` or `HH:MM`.
std::optional<double> parseTimeOfDay(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon < 1 || colon > 2 || text.size() != colon + 3 || text.rfind(':') != colon ||
        text.find_first_not_of("0123456789:") != std::string_view::npos)
        return std::nullopt;
    const double minutes = parseNumber(text.substr(colon + 1)).value_or(0);
    const double hours = (parseNumber(text.substr(0, colon)).value_or(0) * 60 + minutes) / 60;
    return minutes < 60 && hours <= 24 ? std::optional(hours) : std::nullopt;
}

} // namespace

std::string formatTimeOfDay(double hours) {
    const std::int64_t minutes = secondsOfHours(hours) / 60;
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

void describe(Fields& f, TimeOfDayForm& time) {
    constexpr std::string_view rule = R"(must be a time of day from "00:00" to "24:00", or that number of hours)";
    const auto isInDay = [&] { return time.hours >= 0 && time.hours <= 24; };
    if (f.input() != nullptr && f.input()->is(Json::Type::text)) {
        const std::optional<double> parsed = parseTimeOfDay(f.input()->text());
        f.require(parsed.has_value(), {}, rule);
        time.hours = parsed.value_or(time.hours);
    } else if (f.output() != nullptr && isInDay() && parseTimeOfDay(formatTimeOfDay(time.hours)) == time.hours) {
        *f.output() = formatTimeOfDay(time.hours);
    } else {
        describe(f, time.hours);
        if (SchemaWriter* schema = FieldPass::of(f).schemaWriter()) schema->addNumber(between(0, 24, "hours"), false);
        f.require(isInDay() || f.failed(), {}, rule);
    }
}

void addHourRange(Fields& f, double& from, double& to) {
    TimeOfDayForm start{from};
    TimeOfDayForm end{to};
    f.need("from", start, R"(The time of day at which the range begins, such as "20:00")");
    f.need("to", end, "The time of day at which it ends, which may be after midnight");
    f.require(from != to || f.failed(), "to", R"(must differ from "from"; a whole day is "00:00" to "24:00")");
}

void requireDayLength(Fields& f, Duration dayLength) {
    f.require(dayLength <= Duration{} || dayLength >= Duration::seconds(1), "dayLength", "must be 0, or at least 1 s");
}

} // namespace wits::inline core
