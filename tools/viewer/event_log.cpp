#include "viewer/event_log.hpp"

#include "logic/program.hpp"
#include "viewer/tree_reason.hpp"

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

void EventLog::record(const World& world, std::uint64_t step) {
    for (const Event& event : world.events()) {
        std::string text = storyteller_.tell(world, event);
        if (text.empty() && event.type != EventType::acted) continue;
        const Vec3 position = world.body(event.entity).value_or(Body{.position = event.position()}).position;
        entries_.push_back({step, world.now(), event, position, std::move(text), reasonFor(world, event)});
        if (entries_.size() > capacity) entries_.pop_front();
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
