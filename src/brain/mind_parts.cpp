#include "brain/mind_parts.hpp"

#include "core/catch_all.hpp"

namespace wits {

MindParts::MindParts(Surroundings& surroundings, Character& who, Brain* itsBrain, Channel through, std::uint64_t seed)
    : around(surroundings), character(who), slot(who.slot), brain(itsBrain), sensor(around.senses.sensors.find(slot)),
      channel(through),
      tick{.blackboard = who.blackboard, .seed = seed, .observer = this, .mind = &mind, .user = around.user} {
    who.blackboard.setTime(around.sim.now() + who.clockLead);
    if (sensor == nullptr || sensor->spots.empty()) return;
    pickedEnemy = pickedTarget = sensor->nearestEnemy(mind.position(), mind.preset().character.vengefulness);
    if (pickedEnemy != nullptr) return;
    Duration latest = distantPast;
    for (const Spot& spot : sensor->spots) {
        if (allOf(spot.stance == Stance::attack, spot.seenAt > latest))
            std::tie(pickedTarget, latest) = std::pair(&spot, spot.seenAt);
    }
}

void MindParts::emitted(Symbol event, const std::shared_ptr<const Json>& payload) {
    around.sim.report(EventType::emitted, slot, {.name = event, .data = payload});
}

void MindParts::stateChanged(Symbol from, Symbol to, Symbol reason) {
    around.sim.report(EventType::stateChanged, slot, {.name = reason, .from = from, .to = to});
}

void MindParts::left(std::uint32_t node) {
    const motion::RequestOwner owner = giverOf(channel, node);
    around.motion.release(slot, owner);
    cancelAction(owner);
    if (character.poser != owner) return;
    character.pose = {};
    character.aiming = false;
}

void MindParts::threw(std::string_view what) {
    catchAllButOutOfMemory([] { throw; }); // The runner calls this while it catches.
    const Json problem = Json::object({{"message", "the game's own code threw: " + std::string(what)}});
    around.sim.report(EventType::scriptFailed, slot, {.data = std::make_shared<const Json>(problem)});
}

void MindParts::announce(Symbol action, Entity target, Vec3 position) const {
    around.sim.report(EventType::acted, slot, {.other = target, .position = position, .name = action});
}

void MindParts::cancelAction(motion::RequestOwner owner) const {
    if (brain == nullptr) return;
    std::erase_if(brain->actions, [&](const HostAction& each) {
        if (each.owner == owner && each.result == Status::running) {
            around.sim.report(EventType::actionCancelled, slot,
                                {.other = each.target, .name = each.action, .ticket = each.ticket});
        }
        return each.owner == owner;
    });
}

const void* findCustomData(const CustomComponents& components, Slot slot, const Brain* brain, const void* tag) {
    const void* component = components.find(slot, tag);
    return component != nullptr || brain == nullptr ? component : findCustomObject(brain->profile->blocks, tag);
}

} // namespace wits
