// Small scenes for the tests of daily life. An hour takes 10 s in them.
#pragma once

#include "support/sim.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits {

/// Returns the nodes of an open floor of 200 x 200 m with a clock, followed by `more`.
inline std::string villageNodes(const std::string& start, const std::string& more = {}) {
    return fmt::format(R"({{"components": [{{"component": "navigation", "size": {{"x": 200, "z": 200}}}},
        {{"component": "settings", "clock": {{"start": "{}", "dayLength": 240}}, "scripts": {{"sectorIdleGraceSeconds": 5}}}}]}}, {})",
                       start, more);
}

inline std::string objectWith(const std::string& tag, const std::string& keys = {}) {
    return fmt::format(R"({{"component": "smart_object", "tags": ["{}"], {}}})", tag, keys);
}

/// A villager that has only the schedule, needs and conversations that `settings` gives it.
inline std::string villagerWith(const std::string& settings, const std::string& keys = {}) {
    Json merged = json(R"({"schedule": [], "needs": {"hunger": false}, "conversations": false})");
    merged.merge(json("{" + settings + "}"));
    return fmt::format(R"({{"component": "brain", "preset": "villager", "settings": {}, {}}})", merged.dump(), keys);
}

inline constexpr const char* workAndBed =
    R"("schedule": [{"at": "08:00", "use": "workbench"}, {"at": "22:00", "use": "bed"}])";

/// Returns the names of the objects that an NPC has begun to use, in order.
inline Texts objectsUsedBy(const Sim& sim, const std::string& name) {
    Texts names;
    for (const auto& [time, event] : sim.all(EventType::useStarted, name))
        names.emplace_back(sim.world.name(event.target()));
    return names;
}

/// Returns what the viewer shows of an NPC, as lines of the form `key: value`.
inline Texts shownOf(const Sim& sim, const std::string& name) {
    const world::WorldInspector inspector(sim.world);
    Texts lines;
    for (const DebugValue& each : inspector.debugValues(inspector.entities().find(sim.world.find(name))))
        lines.push_back(each.key + ": " + each.value);
    return lines;
}

} // namespace wits
