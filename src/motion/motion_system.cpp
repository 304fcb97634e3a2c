// The phases and life-cycle hooks of `Motion`.
#include "motion/motion.hpp"

namespace wits {
namespace {

Build buildFrom(const EntitySpec& spec, const Identity& identity) {
    const auto* body = spec.find<component::Body>();
    Build build{.radius = spec.radius(), .height = spec.height(), .player = spec.isPlayer(), .dead = spec.dead};
    build.hash = static_cast<std::uint32_t>(hashCombine(identity.entity.id, 0));
    if (body != nullptr) {
        build.speed = body->speed;
        build.movedBy = body->movedBy;
    }
    if (spec.brain) {
        const Preset& preset = *spec.brain->preset;
        build.speed = preset.move.walk;
        build.turnRate = radians(preset.move.turnRate);
        build.faceRate = radians(preset.character.viewTurnRate);
        build.costs = preset.move.costs;
        build.linksByHost = spec.brain->actedBy == Agency::host;
    }
    if (body != nullptr && body->turnRate) build.faceRate = build.turnRate = radians(*body->turnRate);
    if (identity.remote) build.movedBy = Agency::host;
    return build;
}

} // namespace

void Motion::run(Phase phase) {
    if (phase == Phase::route) sim_.counts.pathSearches += routing.serve();
    if (phase == Phase::move) move();
}

void Motion::rebuild(EntitySpec& spec) {
    if (spec.hasBody()) {
        walkers.ensure(spec.slot).build = buildFrom(spec, sim_.entities.identity(spec.slot));
        return;
    }
    routing.withdraw(spec.slot);
    if (walkers.remove(spec.slot)) sim_.entities.pose(spec.slot).velocity = {};
}

void Motion::onDeath(Slot slot) {
    stop(slot);
    finishLeap(slot);
}

void Motion::onSleepChanged(Slot slot) {
    stop(slot);
    ground(slot);
    sim_.entities.pose(slot).velocity = {};
}

} // namespace wits
