#include "playtest/tests/name_check.hpp"

#include "core/text.hpp"
#include "inspect/display_name.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::playtest {

void NameCheck::observe(const World& world) {
    const Entities& entities = world::WorldInspector(world).entities();
    known_.resize(entities.slots());
    for (Slot slot = 0; slot < entities.slots(); ++slot) {
        const Entity entity = entities.id(slot);
        if (std::exchange(known_[slot], entity) == entity || !entity) continue;
        entities_.insert(inspect::displayName(world, entity));
        states_.emplace(world.bearing(entity).state.text());
        if (const Runner* runner = world.runner(entity)) {
            for (const NodeReport& node : runner->report()) states_.emplace(node.id);
        }
    }
    for (const Event& event : world.events()) {
        if (event.type == EventType::stateChanged) states_.emplace(event.to().text());
    }
}

void NameCheck::merge(const NameCheck& other) {
    entities_.insert(other.entities_.begin(), other.entities_.end());
    states_.insert(other.states_.begin(), other.states_.end());
}

Diagnostics NameCheck::check(const scene::TestFile& test) const {
    const std::vector<std::string_view> entities(entities_.begin(), entities_.end());
    const std::vector<std::string_view> states(states_.begin(), states_.end());
    Diagnostics problems;
    const auto checkMatch = [&](const Json& keys) {
        for (const auto& [key, value, place] : keys.members()) {
            const std::string_view name = value.text();
            if (name.empty()) continue;
            if ((key == "entity" || key == "who" || key == "target" || key == "by") && !entities_.contains(name)) {
                problems.error(
                    test.file, value.place(),
                    fmt::format("no run has an entity called {}{}", inQuotes(name), didYouMean(name, entities)));
            } else if ((key == "state" || key == "from" || key == "to") && !states_.contains(name) &&
                       !didYouMean(name, states).empty()) {
                problems.warning(
                    test.file, value.place(),
                    fmt::format("no run has a state called {}{}", inQuotes(name), didYouMean(name, states)));
            }
        }
    };
    for (const scene::Expectation& expectation : test.expectations) {
        for (const scene::Match& match : expectation.sequence) checkMatch(match.source);
    }
    return problems;
}

} // namespace wits::playtest
