// What each command does.
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "world/applier.hpp"

#include <fmt/format.h>

namespace wits {

std::string nobodyCalled(const EntityRef& ref) {
    if (ref.entity) return fmt::format("entity {} does not exist", ref.entity.id);
    return ref.name.empty() ? "it names no entity" : fmt::format("there is no entity called {}", inQuotes(ref.name));
}

namespace {

struct Applier : CharacterApplier {
    using CharacterApplier::operator();

    Refusal operator()(const Spawn& command) const { return spawn(world, command, pending.ticket); }

    Refusal operator()(const Despawn& /*command*/) const {
        despawn(world, slot);
        return {};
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

    Refusal operator()(const SetComponent& command) const {
        if (command.component.kind.index() == 0) return "it names no known component";
        if (Refusal refusal = vet(world, command.component)) return refusal;
        const Pose& pose = entities.pose(slot);
        attach(world, slot, command.component, Frame::of(pose.position, {0, pose.yaw, 0}, {1, 1, 1}), pending.ticket);
        outfit(world, slot);
        return {};
    }

    Refusal operator()(const RemoveComponent& command) const {
        if (!detach(world, slot, componentNamed(command.component))) {
            return fmt::format("it has no {} component to remove", inQuotes(command.component));
        }
        outfit(world, slot);
        return {};
    }

    Refusal operator()(const Noise& command) const {
        if (Refusal refusal = unlessPresent(command.by)) return refusal;
        Sound sound = namedSound(command.kind, command.position,
                                 command.by ? world.stage.party(entities.resolve(command.by)) : Relations::Party{});
        sound.radius = command.radius.value_or(sound.radius);
        sound.alarming = command.alarming.value_or(sound.alarming);
        world.senses.makeNoise(sound);
        return {};
    }

    Refusal operator()(const Set& command) const {
        if (Refusal refusal = unlessPresent(command.refersTo)) return refusal;
        if (!command.key) return "it names no key";
        const Value value = command.refersTo ? entityOf(command.refersTo) : command.value;
        world.brains.character(slot).blackboard.set(command.key, value, command.lifetime);
        return {};
    }

    Refusal operator()(const SetRoute& command) const {
        return unless(world.brains.setRoute(slot, command.route), "it has no brain or patrol");
    }

    Refusal operator()(const SetTeam& command) const {
        entities.identity(slot).team = command.team;
        if (Brain* brain = world.brains.brains.find(slot)) brain->ownTeam = true;
        return {};
    }

    Refusal operator()(const SetActive& command) const {
        if (world.motion.buildOf(slot).dead) return "it is dead";
        const bool thinks = world.brains.setActive(slot, command.active);
        const bool senses = world.senses.setActive(slot, command.active);
        outfit(world, slot);
        return unless(senses || thinks, "it has no brain, tree, machine or perceiver");
    }

    Refusal operator()(const SetTarget& command) const {
        if (Refusal refusal = unlessPresent(command.target)) return refusal;
        Habits::Chaser* chaser = world.brains.habits.chasers.find(slot);
        Habits::Fleer* fleer = world.brains.habits.fleers.find(slot);
        if (chaser != nullptr) chaser->target = entityOf(command.target);
        if (fleer != nullptr && chaser == nullptr) fleer->threat = entityOf(command.target);
        return unless(chaser != nullptr || fleer != nullptr, "it has no chase or flee component");
    }

    Refusal operator()(const SetDoor& command) const {
        const Obstacle* door = world.level.obstacles().find(slot);
        if (door == nullptr || !door->isDoor) return "it is not a door";
        if (door->open != command.open) world.level.place(Obstacle{slot, door->box, door->blocks, true, command.open});
        return {};
    }

    Refusal operator()(const SetState& command) const {
        if (world.brains.force(slot, command.state, command.reason)) return {};
        return fmt::format("it runs no machine with a state called {}", inQuotes(command.state.text()));
    }
};

void placeNewcomers(WorldState& world) {
    for (const Slot slot : world.newcomers) {
        world.motion.ground(slot);
        world.motion.unbury(slot);
        if (world.brains.sleep.isAsleep(slot)) restOrRun(world, slot);
        if (Character* character = world.brains.characters.find(slot))
            character->home = world.stage.entities.position(slot);
        if (Sensor* sensor = world.senses.sensors.find(slot); sensor != nullptr && sensor->territory.leash != nullptr)
            outfit(world, slot);
    }
    world.newcomers.clear();
}

} // namespace

void apply(WorldState& world, const Pending& pending) {
    if (!pending.problem.empty()) {
        reject(world, pending, {}, pending.problem);
        return;
    }
    const bool spawns = std::holds_alternative<Spawn>(pending.timed.command);
    if (!spawns && !(world.newcomers.empty() && world.crowds.empty())) settle(world);
    std::visit(
        [&](const auto& command) {
            Slot slot = noSlot;
            Refusal refusal;
            if constexpr (requires { command.entity; }) {
                slot = world.stage.entities.resolve(command.entity);
                if (slot == noSlot) refusal = nobodyCalled(command.entity);
            }
            if (!refusal) refusal = Applier{{{world, slot, pending}}}(command);
            if (world.brains.sleep.isAsleep(slot)) {
                world.brains.sleep.stir(slot);
                restOrRun(world, slot);
            }
            if (refusal) reject(world, pending, slot != noSlot ? world.stage.entities.id(slot) : Entity{}, *refusal);
        },
        pending.timed.command);
}

void reject(WorldState& world, const Pending& pending, Entity entity, const std::string& why) {
    auto about = std::make_shared<const Json>(
        Json::object({{"message", why}, {"file", pending.timed.file}, {"line", pending.timed.line}}));
    world.stage.events.emplace_back(EventType::rejected, entity,
                                    detail::EventDetails{.ticket = pending.ticket.number, .data = std::move(about)});
}

void settle(WorldState& world) {
    // A crowd may bring walls of its own, so go round until nothing is left.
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
