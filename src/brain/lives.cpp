// What happens to a brain from outside: a new preset, death, a respawn, and word from the host.
#include "brain/brains.hpp"

namespace wits {

void Brains::setProfile(Slot slot, std::shared_ptr<const Profile> profile) {
    Brain& brain = *brains.find(slot);
    MindParts parts = mindOf(brain, Channel::brain);
    brain.runner.abort(parts.tick);
    brain.runner = Runner(profile->behavior, parts.character.blackboard);
    if (!brain.ownTeam) around_.stage.entities.identity(slot).team = profile->preset.team;
    retired_.push_back(std::exchange(brain.profile, std::move(profile)));
    brain.namedState = {};
    parts.character.phase = 0;
    if (!isDead(slot) && brain.runner.state()) changeState(brain, brain.runner.state());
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
    own = {slot, own.home, own.homeYaw, own.clockLead, {}, {}, {}, {}, own.shots};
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
