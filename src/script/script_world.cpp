#include "script/script_world.hpp"

namespace wits::lua {

bool ScriptWorld::isPerceivedAsPlayer(Entity entity) const {
    const senses::StimulusSource* source = dependencies_.services.senses.stimulusSources.find(entities().find(entity));
    return source != nullptr && source->player;
}

Entity ScriptWorld::targetOf(Slot slot) const {
    const brain::Character* character = brains_.characters.find(slot);
    return character != nullptr ? character->target : Entity{};
}

const Blackboard* ScriptWorld::blackboardOf(Slot slot) const {
    return isCharacter(slot) ? &brains_.character(slot).blackboard : nullptr;
}

bool ScriptWorld::isPlayer(Slot slot) const {
    const motion::NavAgent* agent = motion_.agents.find(slot);
    return agent != nullptr && agent->params.player;
}

std::optional<Vec3> ScriptWorld::stepDestination(Slot slot, Vec3 goal) const {
    if (isDead(slot) || dependencies_.dormancy.isAsleep(slot)) return {};
    if (std::max(std::abs(goal.x), std::abs(goal.z)) > worldExtent) return {};
    const Vec3 from = sim_.entities.position(slot);
    if (!nav_.hasGround()) {
        if (!combat_.level().isClear(raised(from, 1), raised(goal, 1), Passage::walk)) return {};
        return goal;
    }
    const motion::AgentParams params = motion_.paramsOf(slot);
    if (!nav_.canWalkStraight(from, goal, params)) return {};
    return nav_.projectToGround(goal, params);
}

void ScriptWorld::stepTo(Slot slot, Vec3 destination) {
    const Vec3 from = sim_.entities.position(slot);
    motion_.stop(slot);
    motion_.teleport(slot, destination);
    sim_.entities.pose(slot).yaw = yawOf(destination - from);
}

} // namespace wits::lua
