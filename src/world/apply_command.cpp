// Applies commands. Most commands belong to one system. The world itself applies those that span several.
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::world {
namespace {

Vec3 aimedPoint(const Entities& entities, const Aim& aim) {
    return aim.entity ? entities.position(entities.resolve(aim.entity)) : aim.point;
}

/// The handlers of the commands that the world applies itself. See `CommandCall::dispatch`.
struct WorldCommands {
    WorldState& world;
    const CommandCall& call;
    Slot slot = call.slot;
    Entities& entities = call.entities;

    Rejection operator()(const Spawn& command) const { return spawn(world, command, call.ticket); }

    Rejection operator()(const Despawn& /*command*/) const {
        despawn(world, slot);
        return {};
    }

    Rejection operator()(const SetComponent& command) const {
        if (command.component.kind.index() == 0) return "it names no known component";
        if (Rejection rejection = validateComponent(world, command.component)) return rejection;
        const Pose& pose = entities.pose(slot);
        if (isA<component::LevelChunk>(command.component) && pose.yaw != 0) return std::string(chunkIsTurned);
        attachComponent(world, {slot, command.component,
                                AffineTransform::of(pose.position, {0, pose.yaw, 0}, {1, 1, 1}), call.ticket});
        return {};
    }

    Rejection operator()(const RemoveComponent& command) const {
        if (world.sim.systems.detach(slot, componentNamed(command.component))) return {};
        return fmt::format("it has no {} component to remove", inQuotes(command.component));
    }

    Rejection operator()(const Teleport& command) const {
        const Pose before = entities.pose(slot);
        flushPending(world);
        if (command.to) world.motion.teleport(slot, *command.to);
        world.motion.snapToGround(slot);
        world.motion.liftAboveTerrain(slot);
        checkStranded(world, slot);
        return finishPlacing(before, command.yaw);
    }

    Rejection operator()(const SetPose& command) const {
        const Pose before = entities.pose(slot);
        if (command.to) world.motion.setPose(slot, *command.to);
        if (command.to) world.motion.snapToGround(slot);
        return finishPlacing(before, command.yaw);
    }

    /// Turns an entity that has been moved, and makes its part of the level, such as an obstacle, follow it.
    [[nodiscard]] Rejection finishPlacing(const Pose& before, std::optional<float> yaw) const {
        Pose& pose = entities.pose(slot);
        if (yaw) pose.yaw = wrapAngle(*yaw);
        world.level.move(slot, pose.position - before.position, pose.yaw - before.yaw);
        world.lights.onMoved(slot);
        world.chunks.move(slot, pose.position - before.position);
        return {};
    }

    Rejection operator()(const Walk& command) const {
        const motion::NavAgent* agent = world.motion.agents.find(slot);
        if (agent == nullptr) return "it has no body to walk with";
        if (agent->params.dead) return "it is dead";
        if (const brain::Brain* brain = world.brains.brains.find(slot); brain != nullptr && brain->active)
            return "its brain decides where it goes";
        flushPending(world);
        if (!world.nav.hasGround()) return "this world has no navigation to walk on";
        world.motion.stop(slot);
        world.motion.moveTo(slot, command.to, {.speed = command.speed.value_or(agent->params.speed), .arriveRadius = 0},
                            motion::walkCommand);
        return {};
    }

    Rejection operator()(const Shoot& command) const {
        constexpr float range = 200;
        if (Rejection rejection = call.requireExists(command.toward.entity)) return rejection;
        if (world.motion.paramsOf(slot).dead) return "it is dead";
        const Vec3 feet = entities.position(slot);
        Vec3 aimed = aimedPoint(entities, command.toward);
        const Vec3 muzzle = raised(feet, world.combat.shapeOf(slot).chest());
        if (command.toward.entity) {
            const combat::BodyShape body = world.combat.shapeOf(entities.resolve(command.toward.entity));
            aimed = raised(aimed, combat::exposedHeight(world.level, muzzle, aimed, body).value_or(body.chest()));
        } else if (std::abs(aimed.y - feet.y) < 0.3F) {
            aimed = raised(aimed, muzzle.y - feet.y);
        }
        const Vec3 direction = normalized(aimed - muzzle);
        if (direction == Vec3{}) return "it is aimed at where it stands";

        world.sim.report(EventType::acted, slot,
                         {.other = call.entityOf(command.toward.entity), .position = aimed, .name = "shoot"});
        world.combat.queueProjectile(
            {entities.id(slot), entities.team(slot), muzzle, direction, 0, range, command.damage, "physical"});
        world.senses.makeNoise(senses::namedSound("gunshot", feet, world.sim.relationKey(slot)));
        return {};
    }

    Rejection operator()(const Throw& command) const {
        constexpr float speed = 15;
        if (Rejection rejection = call.requireExists(command.toward.entity)) return rejection;
        if (world.motion.paramsOf(slot).dead) return "it is dead";
        // A throw is lobbed, so it clears any obstacle.
        const Vec3 landing = aimedPoint(entities, command.toward);
        const Duration flight = Duration::seconds(std::min(1.F, length(landing - entities.position(slot)) / speed));
        world.sim.report(EventType::acted, slot, {.position = landing, .name = "throw"});
        world.queue.push(world.queue.admit({Noise{landing, command.kind}, world.sim.now() + flight}));
        return {};
    }

    Rejection operator()(const Say& command) const {
        world.sim.report(EventType::said, slot,
                         {.position = entities.position(slot),
                          .name = command.speechType,
                          .data = std::make_shared<const Json>(command.text)});
        return {};
    }

    Rejection operator()(const SetRelation& command) const {
        for (const EntityRef* side : {&command.from, &command.to}) {
            if (side->name.empty() && entities.resolve(*side) == noSlot) return noSuchEntity(*side);
        }
        const auto keyOf = [&](const EntityRef& side) {
            return entities.resolve(side) != noSlot ? Relations::Key{call.entityOf(side), {}}
                                                    : Relations::Key{{}, side.name};
        };
        world.sim.relations.set(keyOf(command.from), keyOf(command.to), command.relation);
        if (command.mutual) world.sim.relations.set(keyOf(command.to), keyOf(command.from), command.relation);
        return {};
    }

    Rejection operator()(const SetCells& command) const {
        flushPending(world);
        Rejection rejection =
            world.level.editGrounds().setCells(command.from, command.to.value_or(command.from), command.open);
        flushPending(world);
        return rejection;
    }

    Rejection operator()(const SetOwner& command) const {
        return world.hooks.net != nullptr ? world.hooks.net->setOwner(slot, command.peer)
                                          : "this world is not shared with any peer";
    }
};

/// Puts newly spawned agents on the ground, and makes that position their home.
void placeNewAgents(WorldState& world) {
    for (const Slot slot : world.unplacedAgents) {
        world.motion.snapToGround(slot);
        world.motion.liftAboveTerrain(slot);
        checkStranded(world, slot);
        if (world.dormancy.isAsleep(slot)) world.sim.systems.updateActivity(slot, true);
        world.brains.setHome(slot);
    }
    // A query labels the level's connected regions. While the level loads, that costs the first frame nothing.
    if (!world.unplacedAgents.empty() && !world.bakes.defers && !world.onHostGround && world.nav.hasGround()) {
        const Slot slot = world.unplacedAgents.back();
        const Vec3 position = world.sim.entities.position(slot);
        static_cast<void>(world.nav.isReachable(position, position, world.motion.paramsOf(slot)));
    }
    world.unplacedAgents.clear();
    world.sim.systems.rebuildDirty();
}

} // namespace

void applyCommand(WorldState& world, const PendingCommand& pending) {
    if (!pending.problem.empty()) {
        rejectCommand(world, pending, {}, pending.problem);
        return;
    }
    const Command& command = pending.timed.command;
    if (!std::holds_alternative<Spawn>(command) && !(world.unplacedAgents.empty() && world.pendingSpawners.empty()))
        flushPending(world);

    Entities& entities = world.sim.entities;
    CommandCall call{pending.timed, pending.ticket, entities};
    if (const EntityRef* subject = subjectOf(command)) {
        call.slot = entities.resolve(*subject);
        if (call.slot == noSlot) call.finish(noSuchEntity(*subject));
    }
    // A custom command that came from a snapshot or a peer has not been validated against this world's registry.
    if (!call.handled && call.customCommand() != nullptr) {
        if (Rejection rejection = rejectionFrom(checkFields(command, &world.sim.extensions)))
            call.finish(std::move(rejection));
    }
    if (!call.handled) call.dispatch(WorldCommands{world, call});
    world.sim.systems.apply(call);
    if (!call.handled) call.finish("no system applies " + inQuotes(nameOf(command)));

    world.sim.systems.rebuildDirty();
    applyCombatOutcomes(world);
    world.dormancy.recheck(call.slot);
    if (call.rejection)
        rejectCommand(world, pending, call.slot != noSlot ? entities.id(call.slot) : Entity{}, *call.rejection);
}

void rejectCommand(WorldState& world, const PendingCommand& pending, Entity entity, const std::string& why) {
    world.sim.reportMessage(EventType::rejected, entity, pending.ticket, why, pending.timed.file, pending.timed.line);
}

void flushPending(WorldState& world) {
    // A spawner's entities may include walls or other spawners, so repeat until nothing is left.
    for (bool more = true; more;) {
        applyLevelChanges(world);
        placeNewAgents(world);
        more = !world.pendingSpawners.empty();
        for (const WorldState::PendingSpawner& spawner : std::exchange(world.pendingSpawners, {})) {
            if (const Rejection rejection = runSpawner(world, spawner)) {
                rejectCommand(world, {.ticket = spawner.ticket}, world.sim.entities.id(spawner.slot), *rejection);
            }
        }
    }
}

} // namespace wits::world
