// What happens to a brain from outside: a new preset, death, a respawn, and word from the host.
#include "brain/brains.hpp"

namespace wits {

void Brains::setProfile(Slot slot, std::shared_ptr<const Profile> profile) {
    Brain& brain = *brains.find(slot);
    MindParts parts = mindOf(brain, Channel::brain);
    brain.runner.abort(parts.tick);
    if (!brain.ownTeam) around_.stage.entities.identity(slot).team = profile->preset.team;
    retired_.push_back(std::exchange(brain.profile, std::move(profile)));
    restart(brain);
}

void Brains::setScript(Slot slot, Symbol script) {
    Brain& brain = *brains.find(slot);
    if (std::exchange(brain.ownScript, script) == script) return;
    MindParts parts = mindOf(brain, Channel::brain);
    brain.runner.abort(parts.tick);
    parts.character.home = parts.mind.position();
    parts.character.homeYaw = parts.mind.yaw();
    restart(brain);
}

void Brains::restart(Brain& brain) {
    Character& own = character(brain.slot);
    brain.runner = Runner(brain.behavior(), own.blackboard);
    brain.namedState = {};
    own.phase = 0;
    if (!isDead(brain.slot) && (brain.runner.state() || brain.script())) changeState(brain, brain.runner.state());
}

void Brains::setResting(Slot slot, bool resting) {
    for (const Channel channel : channels) {
        Thinker* found = thinker(slot, channel);
        // Time that it slept through is no part of its next think.
        if (found != nullptr && !resting && brains.rests(slot)) found->lastThink = around_.stage.now();
    }
    const auto rest = [&](auto&... tables) { (tables.setResting(slot, resting), ...); };
    rest(brains, trees, machines, habits.patrollers, habits.chasers, habits.fleers);
}

void Brains::die(Slot slot) {
    for (const Channel channel : channels) {
        Thinker* found = thinker(slot, channel);
        if (found == nullptr) continue;
        MindParts parts = mindOf(*found, channel);
        found->runner.abort(parts.tick);
        parts.cancelAction(giverOf(Channel::link));
    }
    if (Brain* brain = brains.find(slot)) changeState(*brain, "dead");
}

void Brains::revive(Slot slot) {
    Character& own = character(slot);
    own = {.slot = slot, .home = own.home, .homeYaw = own.homeYaw, .clockLead = own.clockLead, .shots = own.shots};
    for (const Channel channel : channels) {
        Thinker* found = thinker(slot, channel);
        if (found == nullptr) continue;
        found->runner = Runner(Behavior(found->runner.behavior()), character(slot).blackboard);
        found->lastThink = around_.stage.now();
    }
    Brain* brain = brains.find(slot);
    if (brain == nullptr) return;
    brain->namedState = {};
    changeState(*brain, brain->runner.state());
}

bool Brains::finishAction(std::uint64_t ticket, bool succeeded) {
    for (Brain& brain : brains) {
        const auto found = std::ranges::find(brain.actions, ticket, &HostAction::ticket);
        if (found == brain.actions.end() || found->result != Status::running) continue;
        found->result = succeeded ? Status::success : Status::failure;
        return true;
    }
    return false;
}

/// A link is crossed however the host answers, or if it never does: a body cannot be left half-way.
void Brains::crossLinks(Brain& brain) {
    const Walker* walker = around_.motion.walkers.find(brain.slot);
    MindParts parts = mindOf(brain, Channel::link);
    if (walker == nullptr || !walker->leaping) {
        parts.cancelAction(parts.giver());
    } else if (parts.mind.request("link") != Status::running) {
        around_.motion.finishLeap(brain.slot);
    }
}

} // namespace wits
