#include "playtest/tests/vacuity_check.hpp"

#include "core/text.hpp"
#include "inspect/display_name.hpp"
#include "playtest/npcs.hpp"

#include <fmt/format.h>

namespace wits::playtest {
namespace {

std::string nearestTo(std::string_view name, const std::set<std::string, std::less<>>& known) {
    return didYouMean(name, std::vector<std::string_view>(known.begin(), known.end()));
}

bool isPerception(std::optional<EventType> type) {
    return type == EventType::spotted || type == EventType::lost || type == EventType::heard ||
           type == EventType::forgot;
}

} // namespace

void VacuityCheck::noteEntity(const World& world, Entity entity) {
    const world::WorldInspector inspector(world);
    const Slot slot = inspector.entities().find(entity);
    const std::string name = inspect::displayName(world, entity);
    entities_.insert(name);
    if (inspector.sensor(slot) != nullptr) perceivers_.insert({name, name.substr(0, name.find('#'))});
    if (isNpc(inspector, slot)) npcs_.insert(name);
    if (const combat::HealthState* health = inspector.health(slot))
        hasHostHealth_ = hasHostHealth_ || (health->settings != nullptr && health->settings->keptBy == Agency::host);
    states_.emplace(world.bearing(entity).state.text());
    if (const Runner* runner = world.runner(entity)) {
        for (const NodeReport& node : runner->report()) states_.emplace(node.id);
    }
}

void VacuityCheck::observe(const World& world, const scene::TestFile& test) {
    const Entities& entities = world::WorldInspector(world).entities();
    known_.resize(entities.slots());
    for (Slot slot = 0; slot < entities.slots(); ++slot) {
        const Entity entity = entities.id(slot);
        if (std::exchange(known_[slot], entity) != entity && entity) noteEntity(world, entity);
        if (entity && world.steps() % 8 == 1 && !world.bearing(entity).asleep)
            awake_.insert(inspect::displayName(world, entity));
    }
    for (const Event& event : world.events()) {
        if (event.type == EventType::stateChanged) states_.emplace(event.to().text());
        words_.emplace(event.kind().text());
    }
    for (const scene::Expectation& expectation : test.expectations) {
        for (const scene::Match& match : expectation.sequence) {
            if (match.blackboard.members().empty()) continue;
            for (const Blackboard::Entry& each : world.blackboard(world.find(match.entity)).entries())
                words_.emplace(each.key.text());
        }
    }
}

void VacuityCheck::merge(const VacuityCheck& other) {
    for (NameSet VacuityCheck::* names : {&VacuityCheck::entities_, &VacuityCheck::states_, &VacuityCheck::words_,
                                          &VacuityCheck::perceivers_, &VacuityCheck::npcs_, &VacuityCheck::awake_})
        (this->*names).insert((other.*names).begin(), (other.*names).end());
    hasHostHealth_ = hasHostHealth_ || other.hasHostHealth_;
}

void VacuityCheck::checkNames(const scene::TestFile& test, const scene::Match& match, bool isNever,
                              Diagnostics& problems) const {
    const auto warnIfUnknown = [&](std::string_view what, std::string_view name, Place place, const NameSet& known,
                                   bool always) {
        const std::string hint = nearestTo(name, known);
        if (!known.contains(name) && (always || !hint.empty()))
            problems.warning(test.file, place, fmt::format("no run has {} called {}{}", what, inQuotes(name), hint));
    };
    for (const auto& [key, value, place] : match.source.members()) {
        const std::string_view name = value.text();
        if (name.empty()) continue;
        if ((key == "entity" || key == "who" || key == "target" || key == "by") && !entities_.contains(name))
            problems.error(test.file, value.place(),
                           fmt::format("no run has an entity called {}{}", inQuotes(name), nearestTo(name, entities_)));
        if (key == "state" || key == "from" || key == "to")
            warnIfUnknown("a state", name, value.place(), states_, isNever);
        if (key == "action" || key == "name" || key == "kind")
            warnIfUnknown("anything", name, value.place(), words_, false);
    }
    for (const Json::Member& each : match.blackboard.members()) {
        if (!each.value.is(Json::Type::null))
            warnIfUnknown("a blackboard key", each.key, each.value.place(), words_, isNever);
    }
}

void VacuityCheck::checkSubject(const scene::TestFile& test, const scene::Match& match, Diagnostics& problems) const {
    const Place place = match.source["entity"].place();
    if (match.event == EventType::hit && !hasHostHealth_)
        problems.error(test.file, match.source["event"].place(),
                       R"("hit" fires only for health with "keptBy": "host". Did you mean "damaged"?)");
    if (!entities_.contains(match.entity)) return;
    if (isPerception(match.event) && !perceivers_.contains(match.entity))
        problems.error(
            test.file, place,
            fmt::format(R"({} has no senses. "entity" is the NPC that perceives, and "who" is what it perceives)",
                        inQuotes(match.entity)));
    if (!match.event && !npcs_.contains(match.entity) && entities_.contains(match.entity + "#1"))
        problems.error(test.file, place,
                       fmt::format("{} is a spawner. Name an entity that it spawns, such as {}", inQuotes(match.entity),
                                   inQuotes(match.entity + "#1")));
}

Diagnostics VacuityCheck::check(const scene::TestFile& test) const {
    Diagnostics problems;
    const auto sleeper = std::ranges::find_if(npcs_, [&](const std::string& name) { return !awake_.contains(name); });
    for (const scene::Expectation& expectation : test.expectations) {
        for (const scene::Match& match : expectation.sequence) {
            checkNames(test, match, expectation.type == scene::Expectation::Type::never, problems);
            checkSubject(test, match, problems);
        }
        if (expectation.type == scene::Expectation::Type::noBlunders && sleeper != npcs_.end())
            problems.warning(test.file, expectation.place,
                             fmt::format("{} is dormant in every run, since no player comes near, so it cannot blunder",
                                         inQuotes(*sleeper)));
    }
    return problems;
}

} // namespace wits::playtest
