// The phases and life-cycle hooks of `MotionSystem`.
#include "motion/motion_system.hpp"

namespace wits::motion {
namespace {

AgentParams paramsFrom(const EntitySpec& spec, const Identity& identity) {
    const auto* body = spec.find<component::Body>();
    AgentParams params;
    params.radius = spec.radius();
    params.height = spec.height();
    params.waitsForBake = true;
    params.body = spec.slot & nav::AgentProfile::noBody;
    params.player = spec.isPlayer();
    params.dead = spec.dead;
    params.hash = static_cast<std::uint32_t>(hashCombine(identity.entity.id, 0));
    if (body != nullptr) {
        params.speed = body->speed;
        params.movedBy = body->movedBy;
    }
    if (spec.brain) {
        const Preset& preset = *spec.brain->preset;
        params.speed = preset.move.walk;
        params.turnRate = radians(preset.move.turnRate);
        params.faceRate = radians(preset.character.viewTurnRate);
        params.costs = preset.move.costs;
        params.fly = spec.dead ? 0 : preset.move.fly;
        params.hasInertia = (preset.move.acceleration > 0 || preset.move.turnRadius > 0) && !identity.remote;
        params.linksByHost = spec.brain->actedBy == Agency::host;
    }
    if (body != nullptr && body->turnRate) params.faceRate = params.turnRate = radians(*body->turnRate);
    if (identity.remote) params.movedBy = Agency::host;
    return params;
}

} // namespace

void MotionSystem::run(Phase phase) {
    if (phase == Phase::route) sim_.counts.pathSearches += pathRequests.process();
    if (phase == Phase::move) move();
}

void MotionSystem::rebuild(EntitySpec& spec) {
    if (spec.hasBody()) {
        const AgentParams& params = agents.ensure(spec.slot).params =
            paramsFrom(spec, sim_.entities.identity(spec.slot));
        if (params.radius != AgentParams{}.radius)
            mayHaveOwnRadius_[sim_.entities.id(spec.slot).id % mayHaveOwnRadius_.size()] = true;
        if (params.hasInertia)
            inertia_.ensure(spec.slot) = {spec.slot, spec.brain->preset->move.acceleration,
                                          spec.brain->preset->move.turnRadius};
        bakes_.require(params, sim_.entities.position(spec.slot));
        return;
    }
    pathRequests.withdraw(spec.slot);
    if (agents.remove(spec.slot)) sim_.entities.pose(spec.slot).velocity = {};
}

float MotionSystem::radiusOf(Entity entity) const {
    return paramsOf(mayHaveOwnRadius_[entity.id % mayHaveOwnRadius_.size()] ? sim_.entities.find(entity) : noSlot)
        .radius;
}

void MotionSystem::requireNavmeshes() {
    for (const NavAgent& agent : agents) bakes_.require(agent.params, sim_.entities.position(agent.slot));
}

void MotionSystem::onDeath(Slot slot) {
    stop(slot);
    finishLink(slot);
    // A flyer falls, unless it is over a gap.
    Vec3& position = sim_.entities.pose(slot).position;
    if (const AgentParams params = paramsOf(slot); params.fly > 0 && params.movedBy == Agency::wits) {
        const auto floor =
            level_.grounds().under(position).geometry.floorNear(raised(position, -params.fly), params.fly);
        position.y = floor.value_or(position.y);
    }
}

void MotionSystem::onSleepChanged(Slot slot) {
    stop(slot);
    finishLink(slot);
    // An agent whose chunk has gone stays where it is, however near other ground may be.
    if (level_.grounds().supports(raised(sim_.entities.position(slot), -paramsOf(slot).fly))) snapToGround(slot);
    sim_.entities.pose(slot).velocity = {};
}

} // namespace wits::motion
