#include "brain/mind_parts.hpp"

namespace wits {

MindParts::MindParts(Surroundings& surroundings, Character& who, Brain* itsBrain, Channel through, std::uint64_t seed)
    : around(surroundings), character(who), slot(who.slot), brain(itsBrain), sensor(around.senses.sensors.find(slot)),
      channel(through),
      tick{.blackboard = who.blackboard, .seed = seed, .observer = this, .mind = &mind, .user = around.user} {
    who.blackboard.setTime(around.stage.now() + who.clockLead);
}

void MindParts::emitted(Symbol event, const std::shared_ptr<const Json>& payload) {
    around.stage.report(EventType::emitted, slot, {.name = event, .data = payload});
}

void MindParts::stateChanged(Symbol from, Symbol to, Symbol reason) {
    around.stage.report(EventType::stateChanged, slot, {.name = reason, .from = from, .to = to});
}

void MindParts::left(std::uint32_t node) {
    around.motion.release(slot, giverOf(channel, node));
}

} // namespace wits
