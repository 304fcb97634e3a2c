// What happens to a brain from outside: a new preset, death, a respawn, and word from the host.
#include "brain/brains.hpp"

namespace wits {

void Brains::setProfile(Slot slot, std::shared_ptr<const Profile> profile) {
    Brain& brain = *brains.find(slot);
    MindParts parts = mindOf(brain, Channel::brain);
    brain.runner.abort(parts.tick);
    if (!brain.ownTeam) around_.sim.entities.identity(slot).team = profile->preset.team;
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

void Brains::setHome(Slot slot) {
    if (Character* own = characters.find(slot)) own->home = around_.sim.entities.position(slot);
    const senses::Sensor* sensor = around_.senses.sensors.find(slot);
    if (sensor != nullptr && sensor->territory.leash != nullptr) around_.sim.systems.markDirty(slot);
}

void Brains::setLeader(Brain& brain, Entity leader) {
    brain.leader = leader;
    mayHaveFollowers_ = true;
}

void Brains::learnOfAttack(Slot slot, Entity by, Symbol source) {
    const SimContext& sim = around_.sim;
    const Slot attacker = sim.entities.find(by);
    if (attacker == noSlot || attacker == slot || around_.combat.hazards.has(attacker)) return;
    around_.senses.addStimulus(slot, attacker,
                          {.position = sim.entities.position(attacker),
                           .source = source,
                           .time = sim.now(),
                           .seenAt = sim.now(),
                           .strength = 1,
                           .attacker = true});
}

void Brains::alertFollowers(std::span<const combat::CombatSystem::Outcome> outcomes) {
    if (!mayHaveFollowers_) return;
    const Entities& entities = around_.sim.entities;
    for (const Brain& brain : brains.live()) {
        const Slot leader = brain.leader ? entities.resolve(brain.leader) : noSlot;
        if (leader == noSlot ||
            length(entities.position(leader) - entities.position(brain.slot)) > brain.profile->preset.memory.share)
            continue;
        for (const combat::CombatSystem::Outcome& outcome : outcomes) {
            if (outcome.entity != entities.id(leader) || outcome.kind != combat::CombatSystem::Outcome::Kind::hurt) continue;
            const Slot attacker = entities.find(outcome.by);
            if (attacker != noSlot && around_.sim.relation(brain.slot, attacker) != Relation::friendly)
                learnOfAttack(brain.slot, outcome.by, "told");
        }
    }
}

void Brains::restart(Brain& brain) {
    around_.sim.systems.markDirty(brain.slot);
    Character& own = character(brain.slot);
    brain.runner = Runner(brain.behavior(), own.blackboard);
    brain.namedState = {};
    own.phase = 0;
    if (!isDead(brain.slot) && (brain.runner.state() || brain.script())) changeState(brain, brain.runner.state());
}

void Brains::onActivity(Slot slot, Activity activity) {
    if (activity.asleep || activity.remote || !brains.isDormant(slot)) return;
    // The time that the entity was dormant for is not part of its next tick.
    for (const Channel channel : channels) {
        if (Thinker* found = thinker(slot, channel)) found->lastThink = around_.sim.now();
    }
}

void Brains::onDespawn(Slot slot) {
    for (const Channel channel : channels) remove(slot, channel);
}

void Brains::onDeath(Slot slot) {
    for (const Channel channel : channels) {
        Thinker* found = thinker(slot, channel);
        if (found == nullptr) continue;
        MindParts parts = mindOf(*found, channel);
        found->runner.abort(parts.tick);
        parts.cancelAction(giverOf(Channel::link));
    }
    if (Brain* brain = brains.find(slot)) changeState(*brain, "dead");
}

void Brains::onRespawn(Slot slot) {
    Brain* brain = brains.find(slot);
    around_.senses.setActive(slot, brain == nullptr || brain->active);
    around_.senses.forget(slot, {});
    Character& own = character(slot);
    own = {.slot = slot, .home = own.home, .homeYaw = own.homeYaw, .clockLead = own.clockLead, .shots = own.shots};
    for (const Channel channel : channels) {
        Thinker* found = thinker(slot, channel);
        if (found == nullptr) continue;
        found->runner = Runner(Behavior(found->runner.behavior()), character(slot).blackboard);
        found->lastThink = around_.sim.now();
    }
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
    const motion::NavAgent* agent = around_.motion.agents.find(brain.slot);
    MindParts parts = mindOf(brain, Channel::link);
    if (agent == nullptr || !agent->onLink) {
        parts.cancelAction(parts.giver());
    } else if (parts.mind.request("link") != Status::running) {
        around_.motion.finishLink(brain.slot);
    }
}

} // namespace wits
