// Applying a command. Most commands belong to one system. The world itself applies those that span several.
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "world/state.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

/// Shots and throws leave from this far above the feet, and are aimed there.
constexpr float handHeight = 1.2F;

Vec3 aimedPoint(const Entities& entities, const Aim& aim) {
    return aim.entity ? entities.position(entities.resolve(aim.entity)) : aim.point;
}

struct WorldCommands {
    WorldState& world;
    const CommandCall& call;
    Slot slot = call.slot;
    Entities& entities = call.entities;

    Refusal operator()(const Spawn& command) const { return spawn(world, command, call.ticket); }

    Refusal operator()(const Despawn& /*command*/) const {
        despawn(world, slot);
        return {};
    }

    Refusal operator()(const SetComponent& command) const {
        if (command.component.kind.index() == 0) return "it names no known component";
        if (Refusal refusal = validateComponent(world, command.component)) return refusal;
        const Pose& pose = entities.pose(slot);
        attachComponent(world,
                        {slot, command.component, AffineTransform::of(pose.position, {0, pose.yaw, 0}, {1, 1, 1}), call.ticket});
        return {};
    }

    Refusal operator()(const RemoveComponent& command) const {
        if (world.stage.systems.detach(slot, componentNamed(command.component))) return {};
        return fmt::format("it has no {} component to remove", inQuotes(command.component));
    }

    Refusal operator()(const Teleport& command) const {
        const Pose before = entities.pose(slot);
        settle(world);
        if (command.to) world.motion.teleport(slot, *command.to);
        world.motion.ground(slot);
        world.motion.unbury(slot);
        return finishPlacing(before, command.yaw);
    }

    Refusal operator()(const SetPose& command) const {
        const Pose before = entities.pose(slot);
        if (command.to) world.motion.pose(slot, *command.to);
        if (command.to) world.motion.ground(slot);
        return finishPlacing(before, command.yaw);
    }

    [[nodiscard]] Refusal finishPlacing(const Pose& before, std::optional<float> yaw) const {
        Pose& pose = entities.pose(slot);
        if (yaw) pose.yaw = wrapAngle(*yaw);
        world.level.move(slot, pose.position - before.position, pose.yaw - before.yaw);
        return {};
    }

    Refusal operator()(const Walk& command) const {
        const Walker* walker = world.motion.walkers.find(slot);
        if (walker == nullptr) return "it has no body to walk with";
        if (walker->build.dead) return "it is dead";
        if (const Brain* brain = world.brains.brains.find(slot); brain != nullptr && brain->active)
            return "its brain decides where it goes";
        if (!world.ways) return "this world has no navigation to walk on";
        settle(world);
        world.motion.stop(slot);
        world.motion.moveTo(slot, command.to, {.speed = command.speed.value_or(walker->build.speed), .arriveRadius = 0},
                            commanded);
        return {};
    }

    Refusal operator()(const Shoot& command) const {
        constexpr float range = 200;
        if (Refusal refusal = call.requireExists(command.toward.entity)) return refusal;
        if (world.motion.buildOf(slot).dead) return "it is dead";
        const Vec3 feet = entities.position(slot);
        Vec3 aimed = aimedPoint(entities, command.toward);
        if (command.toward.entity || std::abs(aimed.y - feet.y) < 0.3F) aimed = raised(aimed, handHeight);
        const Vec3 direction = normalized(aimed - raised(feet, handHeight));
        if (direction == Vec3{}) return "it is aimed at where it stands";

        world.stage.report(EventType::acted, slot,
                           {.other = call.entityOf(command.toward.entity), .position = aimed, .name = "shoot"});
        world.combat.fire({entities.id(slot), entities.team(slot), raised(feet, handHeight), direction, 0, range,
                           command.damage, "physical"});
        world.senses.makeNoise(namedSound("gunshot", feet, world.stage.party(slot)));
        return {};
    }

    Refusal operator()(const Throw& command) const {
        constexpr float speed = 15;
        if (Refusal refusal = call.requireExists(command.toward.entity)) return refusal;
        if (world.motion.buildOf(slot).dead) return "it is dead";
        // A throw is lobbed, so it clears any obstacle.
        const Vec3 landing = aimedPoint(entities, command.toward);
        const Duration flight = Duration::seconds(std::min(1.F, length(landing - entities.position(slot)) / speed));
        world.stage.report(EventType::acted, slot, {.position = landing, .name = "throw"});
        world.queue.push(world.queue.admit({Noise{landing, command.kind}, world.stage.now() + flight}));
        return {};
    }

    Refusal operator()(const Say& command) const {
        world.stage.report(EventType::said, slot,
                           {.position = entities.position(slot),
                            .name = command.speechType,
                            .data = std::make_shared<const Json>(command.text)});
        return {};
    }

    Refusal operator()(const SetRelation& command) const {
        for (const EntityRef* side : {&command.from, &command.to}) {
            if (side->name.empty() && entities.resolve(*side) == noSlot) return noSuchEntity(*side);
        }
        const auto partyOf = [&](const EntityRef& side) {
            return entities.resolve(side) != noSlot ? Relations::Party{call.entityOf(side), {}}
                                                    : Relations::Party{{}, side.name};
        };
        world.stage.relations.set(partyOf(command.from), partyOf(command.to), command.relation);
        if (command.mutual) world.stage.relations.set(partyOf(command.to), partyOf(command.from), command.relation);
        return {};
    }

    Refusal operator()(const SetOwner& command) const {
        return world.wiring.link != nullptr ? world.wiring.link->setOwner(slot, command.peer)
                                            : "this world is not shared with any peer";
    }
};

void placeNewcomers(WorldState& world) {
    for (const Slot slot : world.newcomers) {
        world.motion.ground(slot);
        world.motion.unbury(slot);
        if (world.sleep.isAsleep(slot)) world.stage.systems.updateActivity(slot, true);
        world.brains.setHome(slot);
    }
    world.newcomers.clear();
    world.stage.systems.rebuildDirty();
}

} // namespace

void apply(WorldState& world, const Pending& pending) {
    if (!pending.problem.empty()) {
        reject(world, pending, {}, pending.problem);
        return;
    }
    const Command& command = pending.timed.command;
    if (!std::holds_alternative<Spawn>(command) && !(world.newcomers.empty() && world.crowds.empty())) settle(world);

    Entities& entities = world.stage.entities;
    CommandCall call{pending.timed, pending.ticket, entities};
    if (const EntityRef* subject = subjectOf(command)) {
        call.slot = entities.resolve(*subject);
        if (call.slot == noSlot) call.finish(noSuchEntity(*subject));
    }
    // A custom command that came from a snapshot or a peer has not been validated against this world's registry.
    if (!call.handled && call.customCommand() != nullptr) {
        if (Refusal refusal = refusalFrom(checkFields(command, &world.stage.extensions)))
            call.finish(std::move(refusal));
    }
    if (!call.handled) call.dispatch(WorldCommands{world, call});
    world.stage.systems.apply(call);
    if (!call.handled) call.finish("no system applies " + inQuotes(nameOf(command)));

    world.stage.systems.rebuildDirty();
    takeOutcomes(world);
    world.sleep.recheck(call.slot);
    if (call.refusal) reject(world, pending, call.slot != noSlot ? entities.id(call.slot) : Entity{}, *call.refusal);
}

void reject(WorldState& world, const Pending& pending, Entity entity, const std::string& why) {
    world.stage.reportMessage(EventType::rejected, entity, pending.ticket, why, pending.timed.file, pending.timed.line);
}

void settle(WorldState& world) {
    // A spawner's entities may include walls or other spawners, so repeat until nothing is left.
    for (bool more = true; more;) {
        if (const auto changed = world.level.settle(); !changed.empty() && world.ways) {
            world.ways->update(changed);
            world.motion.adapt(changed);
        }
        placeNewcomers(world);
        more = !world.crowds.empty();
        for (const WorldState::Crowd& crowd : std::exchange(world.crowds, {})) {
            if (const Refusal refusal = spawnCrowd(world, crowd)) {
                reject(world, {.ticket = crowd.ticket}, world.stage.entities.id(crowd.slot), *refusal);
            }
        }
    }
}

} // namespace wits
