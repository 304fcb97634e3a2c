#include "viewer/pilot.hpp"

#include "world/world_inspector.hpp"

namespace wits::viewer {
namespace {

constexpr float armsReach = 2.5F;

/// Each pace lies well inside the band of speeds that makes its kind of footstep.
float speedOf(Pace pace, const component::Settings& settings) {
    if (pace == Pace::sneak) return settings.quietSpeed * 0.9F;
    return pace == Pace::walk ? (settings.quietSpeed + settings.runSpeed) / 2 : settings.runSpeed * 1.4F;
}

/// Where a push from `body`'s place ends.
Vec3 pushed(const World& world, const Body& body, Vec3 push) {
    const world::WorldInspector inspector(world);
    const Vec3 wanted = body.position + push;
    if (!inspector.hasNavigation()) return wanted;
    // A scene may place a player anywhere, but sliding starts from walkable ground.
    const std::optional<Vec3> start = inspector.snap(body.position, body.radius);
    return start ? inspector.moveAlongSurface(*start, *start + push, body.radius) : wanted;
}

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

Vec3 PlayerController::startIn(const World& world) {
    const std::optional<Body> first = world.body(firstPlayerOf(world));
    const Vec3 place =
        first ? pushed(world, *first, {1.5F, 0, 0}) : world::WorldInspector(world).level().geometry().bounds().centre();
    return newPlayer(world, place).node.transform.position;
}

Spawn PlayerController::newPlayer(const World& world, Vec3 place) {
    if (const world::WorldInspector inspector(world); inspector.hasNavigation()) {
        Random random(1);
        const std::optional<Vec3> near = inspector.snap(place, 0.4F);
        place = near ? *near : inspector.randomPoint(random, 0.4F).value_or(place);
    }
    return {{.name = world.find("Player") ? "" : "Player", .transform = {place}, .components = {component::Player{}}}};
}

bool PlayerController::wantsToMove(const World& world) const {
    return direction != Vec3{} && world.body(player) && !world.bearing(player).dead;
}

std::optional<Command> PlayerController::move(const World& world, Duration dt, std::span<const TimedCommand> timeline) {
    const Body body = world.body(player).value_or(Body{});
    if (wantsToMove(world)) {
        if (std::exchange(steered_, player) != player) steeredSince_ = world.now();
        const float stride = speedOf(pace, world::WorldInspector(world).settings()) * toSeconds(dt);
        return SetPose{player, pushed(world, body, normalized(direction) * stride), yawOf(direction)};
    }
    if (!body.entity || steered_ != player) return std::nullopt;
    // A teleport ends any walk.
    if (body.velocity != Vec3{} || isScriptedToWalk(world, player, timeline)) return Teleport{player, body.position};
    return std::nullopt;
}

void PlayerController::rewindTo(Duration time) {
    if (time <= steeredSince_) steered_ = {};
}

std::optional<Usable> PlayerController::usable(const World& world) const {
    const std::optional<Body> body = world.body(player);
    if (!body || world.bearing(player).dead) return std::nullopt;
    const world::WorldInspector inspector(world);
    std::optional<Usable> nearest;
    float least = armsReach;
    const auto isNearer = [&](Vec3 place, float size) {
        const float distance = groundDistance(place, body->position) - size;
        const float above = place.y - body->position.y;
        if (distance >= least || above < -0.5F || above > 4) return false;
        least = distance;
        return true;
    };
    for (const level::Obstacle& door : inspector.level().obstacles()) {
        if (!door.isDoor || !isNearer(door.box.centre, length(flat(door.box.half)) / 2)) continue;
        const Entity entity = inspector.entities().id(door.slot);
        nearest = {entity,
                   door.open ? "Shut" : "Open",
                   {SetDoor{entity, !door.open}, Noise{body->position, "door", {}, player}}};
    }
    for (const level::LightSystem::Source& lamp : inspector.lights().sources) {
        if (lamp.glow || lamp.type < component::Light::Type::point ||
            !isNearer(inspector.entities().position(lamp.slot), 0))
            continue;
        const Entity entity = inspector.entities().id(lamp.slot);
        nearest = {entity, lamp.on ? "Put out" : "Light", {SetLight{entity, !lamp.on}}};
    }
    return nearest;
}

} // namespace wits::viewer
