// Who takes part in a step.
#include "world/state.hpp"

namespace wits {

void restOrRun(WorldState& world, Slot slot) {
    const bool asleep = world.brains.sleep.isAsleep(slot);
    const bool thinksHere = !asleep && !world.stage.entities.identity(slot).remote;
    world.brains.setResting(slot, !thinksHere);
    world.senses.sensors.setResting(slot, !thinksHere);
    world.senses.subjects.setResting(slot, asleep);
    world.motion.walkers.setResting(slot, asleep);
    world.combat.vitals.setResting(slot, asleep);
    const Brain* brain = world.brains.brains.find(slot);
    if (world.scripts) world.scripts->assign(slot, brain != nullptr ? brain->script() : Symbol(), !asleep);
}

void schedule(WorldState& world) {
    world.stage.viewpoints.clear();
    world.stage.pacing = world.stage.settings.detail.distance > 0;
    if (world.stage.pacing) {
        for (const Subject& subject : world.senses.subjects.live()) {
            if (subject.player) world.stage.viewpoints.push_back(world.stage.entities.position(subject.slot));
        }
    }
    for (const Slot slot : world.brains.sleep.update(world.brains.brains)) {
        if (Sensor* sensor = world.senses.sensors.find(slot)) world.senses.blink(*sensor);
        world.motion.stop(slot);
        world.motion.ground(slot);
        world.stage.entities.pose(slot).velocity = {};
        restOrRun(world, slot);
    }
}

void setRunner(WorldState& world, Slot slot, int peer, bool remote) {
    Identity& identity = world.stage.entities.identity(slot);
    identity.runner = peer;
    if (!remote) world.shown.remove(slot);
    if (std::exchange(identity.remote, remote) == remote) return;
    if (remote) world.motion.stop(slot);
    outfit(world, slot);
}

} // namespace wits
