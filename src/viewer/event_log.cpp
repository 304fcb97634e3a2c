#include "viewer/event_log.hpp"

#include "logic/program.hpp"
#include "viewer/tree_reason.hpp"
#include "world/world_inspector.hpp"

#include <algorithm>

namespace wits::viewer {
namespace {

std::string reasonFor(const World& world, const Event& event) {
    if (event.type != EventType::stateChanged) return {};
    const Runner* runner = world.runner(event.entity);
    const bool needsTreeReason =
        !event.reason() && runner != nullptr && runner->behavior() && !runner->behavior()->isMachine();
    return needsTreeReason && runner->state() == event.to() ? explainTreeState(*runner)
                                                            : std::string(event.reason().text());
}

} // namespace

void EventLog::add(const World& world, const Event& event, std::uint64_t step, Duration time) {
    std::string text = storyteller_.tell(world, event);
    if (text.empty() && event.type != EventType::acted) return;
    const Vec3 position = world.body(event.entity).value_or(Body{.position = event.position()}).position;
    entries_.push_back({step, time, event, position, std::move(text), reasonFor(world, event)});
    if (entries_.size() > capacity) entries_.pop_front();
}

void EventLog::addStatesOfReplicas(const World& world, std::uint64_t step) {
    const Entities& entities = world::WorldInspector(world).entities();
    std::erase_if(replicaStates_, [&](const auto& each) {
        const Slot slot = entities.find(each.first);
        return slot == noSlot || !entities.identity(slot).remote;
    });
    for (Slot slot = 0; slot < entities.slots(); ++slot) {
        if (!entities.id(slot) || !entities.identity(slot).remote) continue;
        const Bearing bearing = world.bearing(entities.id(slot));
        const Symbol from = std::exchange(replicaStates_[entities.id(slot)], bearing.state);
        if (!from || from == bearing.state) continue;
        const Symbol reason = "decided by peer " + std::to_string(bearing.runner);
        add(world, {EventType::stateChanged, entities.id(slot), {.name = reason, .from = from, .to = bearing.state}},
            step, world.now());
    }
}

void EventLog::dropAfter(std::uint64_t step) {
    entries_.erase(endOf(step), entries_.end());
    storyteller_ = {};
}

std::deque<EventLog::Entry>::const_iterator EventLog::endOf(std::uint64_t step) const {
    return std::ranges::upper_bound(entries_, step, {}, &Entry::step);
}

} // namespace wits::viewer
