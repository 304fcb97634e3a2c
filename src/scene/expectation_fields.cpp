// The field tables of a test's expectations.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "model/event_table.hpp"
#include "model/field_tables.hpp"
#include "scene/test_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::scene {

void describe(Fields& f, NumberRange& range) {
    if (f.input() == nullptr) return;
    if (!f.input()->is(Json::Type::object)) {
        describe(f, range.min);
        range.max = range.min;
        return;
    }
    f.add("min", range.min, "The lowest accepted value");
    f.add("max", range.max, "The highest accepted value");
    f.add("above", range.above, "Accepts only higher values");
    f.add("below", range.below, "Accepts only lower values");
    f.require(range.min || range.max || range.above || range.below, {}, R"(needs "min", "max", "above" or "below")");
    const double low = std::max(range.min.value_or(-HUGE_VAL), range.above.value_or(-HUGE_VAL));
    const double high = std::min(range.max.value_or(HUGE_VAL), range.below.value_or(HUGE_VAL));
    f.require(low < high || range.contains(low), {}, "accepts no number");
}

std::optional<NumberRange> NumberRange::from(const Json& json) {
    NumberRange range;
    Diagnostics ignored;
    return !json.is(Json::Type::null) && readFields(json, range, ignored) ? std::optional(range) : std::nullopt;
}

bool NumberRange::contains(double value) const {
    // Health and amounts are floats, so a limit such as 0.1 has no exact counterpart.
    const double tolerance = 1e-6 * std::abs(value);
    return value + tolerance >= min.value_or(value) && value - tolerance <= max.value_or(value) &&
           value - tolerance > above.value_or(-HUGE_VAL) && value + tolerance < below.value_or(HUGE_VAL);
}

/// The value of the key `event`.
struct EventName {
    std::optional<EventType>& type;
};

void describe(Fields& f, EventName& name) {
    if (f.input() == nullptr) return;
    std::vector<std::string_view> names;
    for (const EventDeclaration& each : eventDeclarations()) names.push_back(each.name);
    std::size_t index = 0;
    f.choice(index, names);
    name.type = static_cast<EventType>(index);
}

namespace {

/// An `emitted` event's own key `event` is called `name` in a test, where `event` is the type.
std::string_view nameInTest(const EventKey& key) {
    return key.name == "event" ? "name" : key.name;
}

bool isValidFor(const EventKey& key, const Json& value) {
    using enum EventKey::Source;
    if (key.source == payload) return true;
    if (key.source == flag) return value.is(Json::Type::boolean);
    if (key.source == amount || key.source == ticket || key.source == peer || key.source == line)
        return NumberRange::from(value).has_value();
    if (key.source == position)
        return value.items().size() == 3 && std::ranges::all_of(value.items(), &Json::isNumeric);
    return value.is(Json::Type::text) || (key.source == who && value.is(Json::Type::null));
}

void addEventKey(Fields& f, const EventKey& key, Match& match) {
    Json value;
    f.add(nameInTest(key), value, key.help);
    if (f.input() == nullptr || f.input()->find(nameInTest(key)) == nullptr) return;
    f.require(isValidFor(key, value), nameInTest(key), "cannot be " + summarizeJson(value));
    match.eventKeys.set(key.name, std::move(value));
}

void addEventKeys(Fields& f, Match& match) {
    for (const EventDeclaration& declaration : eventDeclarations()) {
        // A schema lists the keys of all events.
        if (declaration.type != match.event && FieldPass::of(f).schemaWriter() == nullptr) continue;
        for (const EventKey& key : declaration.keys) addEventKey(f, key, match);
    }
}

void addWindow(Fields& f, TimeWindow& window) {
    f.add("after", window.after, "The world time from which it counts", timeBounds);
    f.add("before", window.before, "The world time until which it counts", timeBounds);
    f.require(!window.after || !window.before || *window.after < *window.before, "before",
              R"(must be later than "after")");
}

bool isCondition(const Match& match) {
    return match.state || match.position || match.health || !match.blackboard.is(Json::Type::null);
}

/// Adds the keys of an event or a condition. Returns whether any of them is given.
bool addMatchKeys(Fields& f, Match& match) {
    EventName event{match.event};
    f.add("event", event, "The type of an event. The event's own keys may be added, and all of them must match");
    f.add("entity", match.entity, "The subject of the event, or the entity that the condition tests");
    addEventKeys(f, match);
    f.add("state", match.state, "The state that the entity is in");
    f.add("near", match.position,
          "A position that the entity is near. For an event that has a position, that one is tested");
    f.add("within", match.within, "How near; by default 1 m", above(0, "m"));
    f.add("health", match.health, "The entity's health: a number or a range");
    f.add("blackboard", match.blackboard,
          "Blackboard keys, each with a value, a range, or null if the key must be absent");
    if (f.input() == nullptr) return false;

    f.require(match.position || !match.within, "within", R"(needs "near")");
    f.require(match.blackboard.is(Json::Type::null) || !match.blackboard.members().empty(), "blackboard",
              "must be an object with at least one key");
    const bool given = match.event || isCondition(match) || !match.entity.empty();
    if (given && !match.event) {
        f.require(isCondition(match), {}, R"(needs "event", "state", "near", "health" or "blackboard")");
        f.require(!match.entity.empty(), "entity", "is missing: the entity that the condition tests");
    }
    match.source = Json::object();
    for (const Json::Member& member : f.input()->members()) {
        if (member.key != "after" && member.key != "before" && member.key != "count" && member.key != "share")
            match.source.set(member.key, member.value);
    }
    return given;
}

/// Adds the keys of one match, and `inOrder`. Returns how many of those two forms are given.
int addSequenceKeys(Fields& f, std::vector<Match>& sequence) {
    Match single;
    const bool hasSingle = addMatchKeys(f, single);
    f.add("inOrder", sequence, "Events and conditions that happen one after the other, with anything between them");
    const bool hasList = f.input() != nullptr && f.input()->find("inOrder") != nullptr;
    f.require(!hasList || !sequence.empty(), "inOrder", "must not be empty");
    requireAtMost(f, "inOrder", sequence.size(), limits::expectations, "items");
    if (hasSingle) sequence = {std::move(single)};
    return static_cast<int>(hasSingle) + static_cast<int>(hasList);
}

TimeWindow overlapOf(TimeWindow a, TimeWindow b) {
    return {std::max(a.after, b.after),
            a.before && b.before ? std::min(a.before, b.before) : std::max(a.before, b.before)};
}

} // namespace

void describe(Fields& f, Match& match) {
    const bool given = addMatchKeys(f, match);
    addWindow(f, match.window);
    f.require(given || f.failed(), {}, "needs an event or a condition");
}

/// The value of the key `never`.
struct Forbidden {
    std::vector<Match> sequence;
    TimeWindow window;
};

void describe(Fields& f, Forbidden& forbidden) {
    const int forms = addSequenceKeys(f, forbidden.sequence);
    addWindow(f, forbidden.window);
    f.require(forms == 1 || f.failed(), {}, R"(needs exactly one event, condition or "inOrder")");
}

void describe(Fields& f, Expectation& expectation) {
    std::optional<Forbidden> forbidden;
    std::optional<Match> invariant;
    bool noBlunders = false;
    const int forms = addSequenceKeys(f, expectation.sequence);
    f.add("never", forbidden, "An event, a condition or an `inOrder` that must not happen");
    f.add("always", invariant, "A condition that must hold on every step");
    f.add("noBlunders", noBlunders, "If true, no blunder detector may find anything");
    addWindow(f, expectation.window);
    f.add("count", expectation.count,
          "How many times the event fires, or the condition becomes true: a number or a range");
    f.add("share", expectation.share, "The fraction of the seeds on which it must hold; by default the test's",
          above(0, {}, 1));
    if (f.input() == nullptr) return;

    expectation.place = f.input()->place();
    f.require(!expectation.count || (forms == 1 && expectation.sequence.size() == 1), "count",
              "needs one event or condition beside it");
    f.require(!invariant || !invariant->event, "always", R"(takes a condition; to forbid an event, use "never")");
    const int others = (forbidden ? 1 : 0) + (invariant ? 1 : 0) + (noBlunders ? 1 : 0);
    f.require(forms + others == 1 || f.failed(), {},
              R"(needs exactly one event, condition, "inOrder", "never", "always" or "noBlunders": true)");
    if (noBlunders) expectation.type = Expectation::Type::noBlunders;
    if (forbidden) {
        expectation.type = Expectation::Type::never;
        expectation.sequence = std::move(forbidden->sequence);
        expectation.window = overlapOf(expectation.window, forbidden->window);
    }
    if (invariant) {
        expectation.type = Expectation::Type::always;
        expectation.window = overlapOf(expectation.window, invariant->window);
        expectation.sequence = {*std::move(invariant)};
    }
}

} // namespace wits::scene
