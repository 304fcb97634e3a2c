// The phases and life-cycle hooks of `MotionSystem`.
#include "motion/motion_system.hpp"

namespace wits::motion {
namespace {

AgentParams paramsFrom(const EntitySpec& spec, const Identity& identity) {
    const auto* body = spec.find<component::Body>();
    AgentParams params{.radius = spec.radius(), .height = spec.height(), .player = spec.isPlayer(), .dead = spec.dead};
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
        agents.ensure(spec.slot).params = paramsFrom(spec, sim_.entities.identity(spec.slot));
        return;
    }
    pathRequests.withdraw(spec.slot);
    if (agents.remove(spec.slot)) sim_.entities.pose(spec.slot).velocity = {};
}

void MotionSystem::onDeath(Slot slot) {
    stop(slot);
    finishLink(slot);
}

void MotionSystem::onSleepChanged(Slot slot) {
    stop(slot);
    snapToGround(slot);
    sim_.entities.pose(slot).velocity = {};
}

} // namespace wits::motion
