// The field tables of a preset's schedule, needs and conversations.
#include "core/limits.hpp"
#include "core/time_of_day.hpp"
#include "model/field_tables.hpp"

#include <fmt/format.h>

namespace wits::inline model {

void describe(Fields& f, ScheduleEntry& entry) {
    TimeOfDayForm at{entry.at};
    f.need("at", at, R"(The time of day at which the entry begins, such as "08:00")");
    f.add("use", entry.use, "A tag of the smart objects to use");
    f.add("within", entry.within, "With `use`, the greatest distance at which to look for an object", distanceBounds);
    f.add("route", entry.route, "The waypoints or the spline to patrol");
    f.add("tree", entry.tree, "The behaviour tree or state machine to run", naming(Names::logic));
    f.add("label", entry.label, "The state that the NPC reports; by default the tag, or else `route` or `tree`");
    f.add("strict", entry.strict, "Whether needs and conversations must wait; by default only for the tag `bed`");
    f.require((entry.use ? 1 : 0) + (entry.route ? 1 : 0) + (entry.tree.empty() ? 0 : 1) <= 1, {},
              R"(can have only one of "use", "route" and "tree")");
    f.require(!entry.route || entry.route->spline || !entry.route->stops.empty() || f.failed(), "route",
              "must have a waypoint");
}

void describe(Fields& f, Need& need) {
    f.add("perHour", need.perHour, "The rise of the need's level in an hour of the clock", between(0, 1'000));
    f.add("start", need.start, "The level at spawning", fractionBounds);
    f.add("threshold", need.threshold, "The level from which the NPC looks for an object that satisfies the need",
          fractionBounds);
    f.add("weight", need.weight, "Multiplies the need's urgency, against that of other needs", between(0, 1e6));
}

void describe(Fields& f, Conversations& conversations) {
    f.add("dialogues", conversations.dialogues,
          "The dialogues that the NPC can open, each a list of lines that the two say in turn");
    f.add("cooldown", conversations.cooldown, "The mean time between two of the NPC's conversations",
          between(0, 1e6, "s"));
    f.add("distance", conversations.distance,
          "The distance at which two NPCs that meet stop to talk; 0 to talk only at smart objects",
          between(0, 20, "m"));
    f.require(std::ranges::none_of(conversations.dialogues, &std::vector<SpeechLine>::empty) || f.failed(), "dialogues",
              "must each have a line");
}

namespace {

struct OptionalNeed {
    std::optional<Need> value;
};

void describe(Fields& f, OptionalNeed& need) {
    Switchable<Need> setting{need.value};
    describe(f, setting);
}

void addNeeds(Fields& f, std::vector<Need>& needs) {
    Entries<OptionalNeed> entries;
    for (const Need& each : needs) entries.emplace_back(each.name.text(), OptionalNeed{each});
    f.add("needs", entries, "The needs, by name; false leaves out an inherited one");
    requireAtMost(f, "needs", entries.size(), limits::needs, "needs");
    if (f.input() == nullptr) return;
    needs.clear();
    for (const auto& [name, need] : entries) {
        f.require(!name.empty(), "needs", "must each have a name");
        if (need.value) needs.emplace_back(*need.value).name = name;
    }
}

void addSchedule(Fields& f, std::vector<ScheduleEntry>& schedule) {
    f.add("schedule", schedule, "The NPC's day: each entry lasts until the next begins");
    requireAtMost(f, "schedule", schedule.size(), limits::scheduleEntries, "entries");
    const auto startOf = [](const ScheduleEntry& entry) { return secondOfDay(secondsOfHours(entry.at)); };
    for (const ScheduleEntry& entry : schedule) {
        if (f.failed() || f.output() != nullptr) return;
        if (std::ranges::count(schedule, startOf(entry), startOf) > 1)
            f.require(false, "schedule", "has two entries at " + formatTimeOfDay(entry.at));
    }
}

} // namespace

void addDailyLife(Fields& f, Preset& preset) {
    addSchedule(f, preset.schedule);
    addNeeds(f, preset.needs);
    addSwitchable(f, "conversations", preset.conversations, "What the NPC talks about with others that have this key");
}

} // namespace wits::inline model
