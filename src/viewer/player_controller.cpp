#include "viewer/player_controller.hpp"

#include "world/world_inspector.hpp"

namespace wits::viewer {
namespace {

constexpr float interactionRange = 2.5F;

/// Returns the speed of a pace, in m/s. Each is well inside the range of speeds that makes that pace's footstep noise.
float speedOf(Pace pace, const component::Settings& settings) {
    if (pace == Pace::sneak) return settings.quietSpeed * 0.9F;
    return pace == Pace::walk ? (settings.quietSpeed + settings.runSpeed) / 2 : settings.runSpeed * 1.4F;
}

/// Returns where `body` ends up if it moves by `offset` and slides along walls.
Vec3 slide(const World& world, const Body& body, Vec3 offset) {
    const world::WorldInspector inspector(world);
    const Vec3 wanted = body.position + offset;
    if (!inspector.hasNavigation()) return wanted;
    // A scene may place a player anywhere, but sliding must start on walkable ground.
    const std::optional<Vec3> start = inspector.snap(body.position, body.radius);
    return start ? inspector.moveAlongSurface(*start, *start + offset, body.radius) : wanted;
}

/// Returns whether no wall stands between `body` and the entity in `slot`, which may touch a wall or the floor.
bool canReach(const level::Level& level, const Body& body, Vec3 position, Slot slot) {
    const Vec3 hand = raised(body.position, 1.2F);
    return level.isClear(hand, position + clampLength(hand - position, 0.2F), Passage::shot, slot);
}

/// Returns whether the scene's timeline has just given the player a `walk` command.
bool isScriptedToWalk(const World& world, Entity player, std::span<const TimedCommand> timeline) {
    return std::ranges::any_of(timeline, [&](const TimedCommand& timed) {
        const auto* walk = std::get_if<Walk>(&timed.command);
        return walk != nullptr && timed.at <= world.now() && timed.at > world.now() - world.stats().dt &&
               (walk->entity.entity ? walk->entity.entity : world.find(walk->entity.name)) == player;
    });
}

} // namespace

Entity PlayerController::firstPlayerOf(const World& world) {
    for (const Entity entity : world.entities()) {
        if (world.bearing(entity).player) return entity;
    }
    return {};
}

Vec3 PlayerController::spawnPointIn(const World& world) {
    const std::optional<Body> first = world.body(firstPlayerOf(world));
    const Vec3 position =
        first ? slide(world, *first, {1.5F, 0, 0}) : world::WorldInspector(world).level().grounds().bounds().centre();
    return spawnCommand(world, position).node.transform.position;
}

Spawn PlayerController::spawnCommand(const World& world, Vec3 position) {
    if (const world::WorldInspector inspector(world); inspector.hasNavigation()) {
        Random random(1);
        const std::optional<Vec3> snapped = inspector.snap(position, 0.4F);
        position = snapped ? *snapped : inspector.randomPoint(random, 0.4F).value_or(position);
    }
    return {
        {.name = world.find("Player") ? "" : "Player", .transform = {position}, .components = {component::Player{}}}};
}

bool PlayerController::wantsToMove(const World& world) const {
    return direction != Vec3{} && world.body(player) && !world.bearing(player).dead;
}

std::optional<Command> PlayerController::move(const World& world, Duration dt, std::span<const TimedCommand> timeline) {
    const Body body = world.body(player).value_or(Body{});
    if (wantsToMove(world)) {
        if (std::exchange(steered_, player) != player) steeredSince_ = world.now();
        const float stride = speedOf(pace, world::WorldInspector(world).settings()) * toSeconds(dt);
        return SetPose{player, slide(world, body, normalized(direction) * stride), yawOf(direction)};
    }
    if (!body.entity || steered_ != player) return std::nullopt;
    // A teleport ends any walk.
    if (body.velocity != Vec3{} || isScriptedToWalk(world, player, timeline)) return Teleport{player, body.position};
    return std::nullopt;
}

std::optional<Vec3> PlayerController::freePlaceNearby(const World& world) const {
    const Body self = world.body(player).value_or(Body{});
    const auto isFree = [&](Vec3 place) {
        return std::ranges::none_of(world.bodies(), [&](const Body& other) {
            return other.entity != player && length(other.position - place) < self.radius + other.radius + 0.3F;
        });
    };
    if (!self.entity || isFree(self.position)) return std::nullopt;
    constexpr int directions = 7;
    for (int attempt = 0; attempt < 4 * directions; ++attempt) {
        const int ring = 1 + attempt / directions;
        const float yaw =
            static_cast<float>((attempt + world.bearing(player).runner) % directions) * 2 * pi / directions;
        const Vec3 place = slide(world, self, forward(yaw) * (1.5F * static_cast<float>(ring)));
        if (isFree(place)) return place;
    }
    return std::nullopt;
}

void PlayerController::rewindTo(Duration time) {
    if (time <= steeredSince_) steered_ = {};
}

std::optional<Interactable> PlayerController::interactable(const World& world) const {
    const std::optional<Body> body = world.body(player);
    if (!body || world.bearing(player).dead) return std::nullopt;
    const world::WorldInspector inspector(world);
    std::optional<Interactable> nearest;
    float minDistance = interactionRange;
    const auto isNearer = [&](Vec3 position, float size) {
        const float distance = groundDistance(position, body->position) - size;
        const float above = position.y - body->position.y;
        if (distance >= minDistance || above < -0.5F || above > 4) return false;
        minDistance = distance;
        return true;
    };
    for (const level::Obstacle& door : inspector.level().obstacles()) {
        if (!door.isDoor || !isNearer(door.box.centre, length(flat(door.box.half)) / 2)) continue;
        const Entity entity = inspector.entities().id(door.slot);
        const level::DoorRules* rules = inspector.level().doorRules().find(door.slot);
        nearest = {entity, door.open ? "Shut" : "Open", {SetDoor{entity, !door.open, player}}};
        if (rules != nullptr && rules->locked && !door.open)
            nearest = {entity, "Try the locked", {Noise{body->position, "door", {}, player}}};
    }
    for (const level::LightSystem::Source& lamp : inspector.lights().sources) {
        const Vec3 position = inspector.entities().position(lamp.slot);
        if (lamp.glow || lamp.type < component::Light::Type::point ||
            groundDistance(position, body->position) >= minDistance ||
            !canReach(inspector.level(), *body, position, lamp.slot) || !isNearer(position, 0))
            continue;
        const Entity entity = inspector.entities().id(lamp.slot);
        nearest = {entity, lamp.on ? "Put out" : "Light", {SetLight{entity, !lamp.on, player}}};
    }
    return nearest;
}

} // namespace wits::viewer
