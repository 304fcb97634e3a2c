#include "playtest/tests/expectation_check.hpp"

#include "playtest/tests/matching.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace wits::playtest {
namespace {

using ExpectationType = scene::Expectation::Type;

constexpr std::size_t maxSimilarEvents = 3;

std::string describeWindow(const scene::TimeWindow& window) {
    return fmt::format("{}{}", window.after ? fmt::format(" after {:g} s", window.after->inSeconds()) : "",
                       window.before ? fmt::format(" before {:g} s", window.before->inSeconds()) : "");
}

std::string describeCount(const scene::NumberRange& range) {
    std::vector<std::string> limits;
    if (range.min && range.min == range.max) return fmt::format("{:g}", *range.min);
    for (const auto& [words, limit] : {std::pair{"at least", range.min},
                                       {"more than", range.above},
                                       {"at most", range.max},
                                       {"fewer than", range.below}}) {
        if (limit) limits.push_back(fmt::format("{} {:g}", words, *limit));
    }
    return fmt::format("{}", fmt::join(limits, " and "));
}

std::string atTime(Duration time, std::string_view what) {
    return fmt::format("at {:.2f} s, {}", time.inSeconds(), what);
}

} // namespace

std::string describeExpectation(const scene::Expectation& expectation) {
    std::vector<std::string> items;
    items.reserve(expectation.sequence.size());
    for (const scene::Match& match : expectation.sequence)
        items.push_back(match.source.dump() + (expectation.sequence.size() > 1 ? describeWindow(match.window) : ""));
    constexpr std::array prefixes{"", "never ", "always ", "no blunders"};
    return fmt::format("{}{}{}{}", prefixes.at(static_cast<std::size_t>(expectation.type)), fmt::join(items, ", then "),
                       expectation.count ? fmt::format(" with a count of {}", describeCount(*expectation.count)) : "",
                       describeWindow(expectation.window));
}

void ExpectationCheck::observe(const World& world, std::span<const Blunder> blunders, bool isLastStep) {
    const bool inWindow = expectation_.window.contains(world.now());
    if (expectation_.type == ExpectationType::noBlunders) {
        if (inWindow && !blunders.empty())
            violate(world, blunders[0].entity, fmt::format("{} ({})", blunders[0].text, nameOf(blunders[0].kind)));
    } else if (expectation_.type == ExpectationType::always) {
        if (inWindow && !violation_ && !conditionHolds(world, awaited()))
            violate(world, world.find(awaited().entity), describeSubject(world, awaited()));
    } else if (!violation_ && (count_ == 0 || expectation_.count)) {
        followSequence(world);
        if (expectation_.type == ExpectationType::happens) collectClues(world, isLastStep);
    }
}

void ExpectationCheck::followSequence(const World& world) {
    std::span<const Event> events = world.events();
    // Several items may happen in one step. Events must then come in the right order.
    while (count_ == 0 || expectation_.count) {
        const scene::Match& match = awaited();
        if (match.event) {
            const auto found =
                std::ranges::find_if(events, [&](const Event& each) { return matchesEvent(world, match, each); });
            if (found == events.end()) return;
            events = {found + 1, events.end()};
            if (isOpen(world.now())) {
                advance(world, found->entity, describeEvent(world, *found));
                continue;
            }
        } else {
            const bool holds = conditionHolds(world, match);
            const bool counts = holds && isOpen(world.now());
            // With `count`, a condition counts each time that it becomes true.
            const bool isNew = !expectation_.count || !std::exchange(held_, counts);
            if (counts && isNew) {
                advance(world, world.find(match.entity), describeSubject(world, match));
                continue;
            }
            if (!holds || counts) return;
        }
        if (!clues_.happenedOutsideWindow) clues_.happenedOutsideWindow = world.now();
        return;
    }
}

void ExpectationCheck::advance(const World& world, Entity entity, const std::string& what) {
    advancedAt_ = world.now();
    if (++next_ < expectation_.sequence.size()) {
        clues_ = {};
        return;
    }
    next_ = 0;
    ++count_;
    const std::optional<scene::NumberRange>& range = expectation_.count;
    if (expectation_.type == ExpectationType::never) {
        violate(world, entity, what);
    } else if (range && !scene::NumberRange{.max = range->max, .below = range->below}.contains(count_)) {
        violate(world, entity, fmt::format("the count reached {}: {}", count_, what));
    }
}

void ExpectationCheck::collectClues(const World& world, bool isLastStep) {
    const scene::Match& match = awaited();
    const Entity subject = world.find(match.entity);
    for (const Event& event : world.events()) {
        if (event.type != match.event || (!match.entity.empty() && world.name(event.entity) != match.entity)) continue;
        if (clues_.similarCount++ < maxSimilarEvents)
            clues_.similarEvents.push_back(atTime(world.now(), describeEvent(world, event)));
    }
    if (const std::optional<Body> body = world.body(subject);
        body && match.position && !match.event && isOpen(world.now())) {
        const float distance = groundDistance(body->position, *match.position);
        if (distance < std::exchange(clues_.nearest, std::min(clues_.nearest, distance)))
            clues_.nearestAt = world.now();
    }
    const Duration end = std::min(expectation_.window.before.value_or(never), match.window.before.value_or(never));
    if (!clues_.deadline && (isLastStep || world.now() >= end)) {
        clues_.deadline = {
            world.now(),
            {world.steps(), subject, match.entity.empty() ? "" : atTime(world.now(), describeSubject(world, match))}};
    }
}

void ExpectationCheck::violate(const World& world, Entity entity, const std::string& what) {
    if (!violation_) violation_ = {world.now(), {world.steps(), entity, atTime(world.now(), what)}};
}

std::string ExpectationCheck::explainAbsence() const {
    std::vector<std::string> lines;
    if (expectation_.count) lines.push_back(fmt::format("the count was {}", count_));
    if (next_ > 0)
        lines.push_back(fmt::format("item {} happened at {:.2f} s, and item {} did not follow", next_,
                                    advancedAt_.inSeconds(), next_ + 1));
    if (clues_.happenedOutsideWindow) {
        lines.push_back(fmt::format("it happened at {:.2f} s", clues_.happenedOutsideWindow->inSeconds()));
    } else if (const std::optional<EventType> type = awaited().event; type && clues_.similarCount == 0) {
        lines.push_back(fmt::format("there was no such \"{}\" event{}", nameOf(*type), next_ > 0 ? " after that" : ""));
    } else if (count_ == 0) {
        lines.insert(lines.end(), clues_.similarEvents.begin(), clues_.similarEvents.end());
        if (clues_.similarCount > maxSimilarEvents)
            lines.push_back(fmt::format("and {} more of that type", clues_.similarCount - maxSimilarEvents));
    }
    if (clues_.deadline && !clues_.deadline->bookmark.note.empty()) lines.push_back(clues_.deadline->bookmark.note);
    if (std::isfinite(clues_.nearest))
        lines.push_back(
            fmt::format("it came nearest at {:.2f} s: {:.1f} m", clues_.nearestAt.inSeconds(), clues_.nearest));
    return fmt::format("{}", fmt::join(lines, "\n"));
}

std::optional<Violation> ExpectationCheck::result() const {
    if (violation_ || expectation_.type != ExpectationType::happens) return violation_;
    if (expectation_.count ? expectation_.count->contains(count_) : count_ > 0) return std::nullopt;
    Violation violation = clues_.deadline.value_or(Violation{});
    violation.bookmark.note = explainAbsence();
    return violation;
}

} // namespace wits::playtest
