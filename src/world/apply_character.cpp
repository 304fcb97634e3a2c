#include "core/text.hpp"
#include "world/applier.hpp"

namespace wits {
namespace {

/// Shots and throws leave from this far above the feet, and are aimed there.
constexpr float handHeight = 1.2F;

Vec3 aimedPoint(const Entities& entities, const Aim& aim) {
    return aim.entity ? entities.position(entities.resolve(aim.entity)) : aim.point;
}

} // namespace

Refusal CharacterApplier::operator()(const SetLight& command) const {
    Lights::Lamp* lamp = world.senses.lights.lamps.find(slot);
    if (lamp != nullptr) lamp->on = command.on;
    return unless(lamp != nullptr, "it is not a light");
}

Refusal CharacterApplier::operator()(const Shoot& command) const {
    constexpr float range = 200;
    if (Refusal refusal = unlessPresent(command.toward.entity)) return refusal;
    if (world.motion.buildOf(slot).dead) return "it is dead";
    const Vec3 feet = entities.position(slot);
    Vec3 aimed = aimedPoint(entities, command.toward);
    if (command.toward.entity || std::abs(aimed.y - feet.y) < 0.3F) aimed = raised(aimed, handHeight);
    const Vec3 direction = unit(aimed - raised(feet, handHeight));
    if (direction == Vec3{}) return "it is aimed at where it stands";

    world.stage.report(EventType::acted, slot,
                       {.other = entityOf(command.toward.entity), .position = aimed, .name = "shoot"});
    world.combat.fire({entities.id(slot), entities.team(slot), raised(feet, handHeight), direction, 0, range,
                       command.damage, "physical"});
    world.senses.makeNoise(namedSound("gunshot", feet, world.stage.party(slot)));
    return {};
}

Refusal CharacterApplier::operator()(const Throw& command) const {
    constexpr float speed = 15;
    if (Refusal refusal = unlessPresent(command.toward.entity)) return refusal;
    if (world.motion.buildOf(slot).dead) return "it is dead";
    // It is lobbed, so it clears what is in the way.
    const Vec3 landing = aimedPoint(entities, command.toward);
    const Duration flight = Duration::seconds(std::min(1.F, length(landing - entities.position(slot)) / speed));
    world.stage.report(EventType::acted, slot, {.position = landing, .name = "throw"});
    world.queue.push(world.queue.admit({Noise{landing, command.kind}, world.stage.now() + flight}, entities));
    return {};
}

Refusal CharacterApplier::unlessSensing(const EntityRef& who) const {
    return world.senses.sensors.has(slot) ? unlessPresent(who) : "it has no brain or perceiver";
}

Refusal CharacterApplier::operator()(const Stimulus& command) const {
    if (Refusal refusal = unlessSensing(command.who)) return refusal;
    world.senses.inform(slot, entities.resolve(command.who),
                        {.position = command.position,
                         .source = command.source,
                         .time = world.stage.now(),
                         .seenAt = longAgo,
                         .strength = command.strength});
    return {};
}

Refusal CharacterApplier::operator()(const Alert& command) const {
    if (Refusal refusal = unlessSensing(command.who)) return refusal;
    const Duration now = world.stage.now();
    const Vec3 position = command.position ? *command.position : entities.position(entities.resolve(command.who));
    world.senses.inform(slot, entities.resolve(command.who),
                        {.position = position,
                         .source = "told",
                         .time = now,
                         .seenAt = command.who ? now : longAgo,
                         .strength = 1,
                         .alarming = true});
    return {};
}

Refusal CharacterApplier::operator()(const Forget& command) const {
    // Someone who is gone may still be remembered, by handle.
    if (Refusal refusal = unlessSensing(command.who.entity ? EntityRef() : command.who)) return refusal;
    world.senses.forget(slot, command.who.entity ? command.who.entity : entityOf(command.who));
    return {};
}

Refusal CharacterApplier::operator()(const FinishAction& command) const {
    return unless(world.brains.finishAction(command.ticket, command.succeeded),
                  "no action with that ticket is under way");
}

Refusal CharacterApplier::operator()(const Say& command) const {
    world.stage.report(EventType::said, slot,
                       {.position = entities.position(slot),
                        .name = command.speechType,
                        .data = std::make_shared<const Json>(command.text)});
    return {};
}

Refusal CharacterApplier::changeHealth(const EntityRef& by, float amount, Symbol type) const {
    if (Refusal refusal = unlessPresent(by)) return refusal;
    const Vitals* vitals = world.combat.vitals.find(slot);
    if (vitals == nullptr || vitals->dead) return vitals == nullptr ? "it has no health" : "it is dead";
    world.combat.apply(slot, entityOf(by), amount, type, true);
    takeOutcomes(world);
    return {};
}

Refusal CharacterApplier::operator()(const Damage& command) const {
    return changeHealth(command.by, command.amount, command.damageType);
}

Refusal CharacterApplier::operator()(const Heal& command) const {
    return changeHealth(command.by, -command.amount, command.damageType);
}

Refusal CharacterApplier::operator()(const SetPreset& command) const {
    const Brain* brain = world.brains.brains.find(slot);
    if (brain == nullptr) return "it has no brain";
    const auto profile = world.brains.presets.profile(command.preset, brain->profile->settings);
    if (!profile) return refusalFrom(profile.diagnostics());
    world.brains.setProfile(slot, *profile);
    outfit(world, slot);
    return {};
}

Refusal CharacterApplier::operator()(const SetLeader& command) const {
    if (Refusal refusal = unlessPresent(command.leader)) return refusal;
    Brain* brain = world.brains.brains.find(slot);
    if (brain != nullptr) brain->leader = entityOf(command.leader);
    world.brains.mayHaveFollowers = true;
    return unless(brain != nullptr, "it has no brain");
}

Refusal CharacterApplier::operator()(const SetRelation& command) const {
    for (const EntityRef* side : {&command.from, &command.to}) {
        if (side->name.empty() && entities.resolve(*side) == noSlot) return nobodyCalled(*side);
    }
    const auto partyOf = [&](const EntityRef& side) {
        return entities.resolve(side) != noSlot ? Relations::Party{entityOf(side), {}}
                                                : Relations::Party{{}, side.name};
    };
    world.stage.relations.set(partyOf(command.from), partyOf(command.to), command.relation);
    if (command.mutual) world.stage.relations.set(partyOf(command.to), partyOf(command.from), command.relation);
    return {};
}

Refusal CharacterApplier::operator()(const SetScript& command) const {
    if (!world.brains.brains.has(slot)) return "it has no brain";
    if (Refusal refusal = command.script ? refusalFrom(world.brains.library.script(command.script)) : Refusal())
        return refusal;
    world.brains.setScript(slot, command.script);
    outfit(world, slot);
    return {};
}

Refusal CharacterApplier::operator()(const JoinSquad& command) const {
    if (!world.brains.brains.has(slot)) return "it has no brain";
    world.squads.join(slot, command.squad, command.role ? command.role : world.squads.ownRole(slot));
    return {};
}

Refusal CharacterApplier::operator()(const LeaveSquad& /*command*/) const {
    return unless(world.squads.leave(slot), "it is in no squad");
}

Refusal CharacterApplier::operator()(const MergeSquads& command) const {
    if (world.squads.merge(command.squad, command.into)) return {};
    return "there is nobody in a squad called " + inQuotes(command.squad.text());
}

Refusal CharacterApplier::operator()(const SetOwner& command) const {
    return world.wiring.link != nullptr ? world.wiring.link->setOwner(slot, command.peer)
                                        : "this world is not shared with any peer";
}

Refusal CharacterApplier::redefined(const std::string& name, bool replaces, const Diagnostics& problems) const {
    const auto error = std::ranges::find(problems, Severity::error, &Diagnostic::severity);
    if (error != problems.end() && isScript(name) && error->place.line > 0) {
        reject(world, {{.file = error->file, .line = error->place.line}, pending.ticket}, {}, error->message);
        return {};
    }
    if (error != problems.end()) return error->message;
    refresh(world);
    if (replaces && world.stage.clock.steps > 0) {
        const Json about = Json::object({{"message", name},
                                         {"file", pending.timed.file.empty() ? name : pending.timed.file},
                                         {"line", pending.timed.line}});
        world.stage.events.emplace_back(
            EventType::reloaded, Entity{},
            detail::EventDetails{.ticket = pending.ticket.number, .data = std::make_shared<const Json>(about)});
    }
    return {};
}

Refusal CharacterApplier::operator()(const Define& command) const {
    const bool replaces = world.brains.library.knows(command.name);
    world.brains.library.scriptSettings = world.stage.settings.scripts;
    return redefined(command.name, replaces,
                     world.brains.library.define(command.name, {command.document, command.name}));
}

Refusal CharacterApplier::operator()(const DefinePreset& command) const {
    const bool replaces = world.brains.presets.knows(command.name);
    return redefined(command.name, replaces, world.brains.presets.define(command.name, command.settings));
}

Refusal CharacterApplier::operator()(const TunePreset& command) const {
    return redefined(command.name, false, world.brains.presets.tune(command.name, command.settings));
}

void refresh(WorldState& world) {
    world.brains.refresh();
    world.makeups.refresh();
    if (world.scripts) world.scripts->refresh();
    for (Slot each = 0; each < world.stage.entities.slots(); ++each) outfit(world, each);
}

} // namespace wits
