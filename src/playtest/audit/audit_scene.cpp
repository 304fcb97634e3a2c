#include "playtest/audit/audit_scene.hpp"

#include "core/exceptions.hpp"
#include "model/field_tables.hpp"
#include "playtest/npcs.hpp"
#include "playtest/runs.hpp"

namespace wits::playtest {
namespace {

/// Returns whether a command makes one of `players` do something, or does something to it.
bool concerns(const World& world, const Command& command, std::span<const Entity> players) {
    const EntityRef* subject = subjectOf(command);
    return subject != nullptr &&
           std::ranges::count(players, subject->entity ? subject->entity : world.find(subject->name)) > 0;
}

/// Returns the player that a bot will control. It is spawned if the scene has none.
Entity preparePlayer(World& world, std::span<const Entity> players, const GroundSurvey* ground) {
    Entity player = players.empty() ? Entity{} : players.front();
    if (!player) {
        const Vec3 position = ground != nullptr ? ground->points().front() : Vec3{};
        player = world
                     .send(Spawn{{.name = world.find("Player") ? "" : "Player",
                                  .transform = {position},
                                  .components = {component::Player{}}}})
                     .entity;
    } else if (const Body body = world.body(player).value_or(Body{}); body.radius > 0) {
        world.send(SetComponent{player, component::Body{.radius = body.radius, .height = body.height}});
    }
    world.send(SetComponent{player, Health{.most = 1e6F, .regen = 1e5F}});
    return player;
}

} // namespace

Result<AuditScene> AuditScene::make(const Scene& scene, const WorldOptions& options) {
    AuditScene made(scene, options);
    made.timeline_ = std::exchange(made.scene_.timeline, {});
    const Result<World> first = makeFirstWorld(made.scene_, options);
    if (!first) return first.diagnostics();
    made.players_ = playersIn(*first);
    if (world::WorldInspector(*first).hasNavigation()) {
        const float radius = made.hasPlayer() ? first->body(made.players_.front())->radius : 0.4F;
        made.ground_.emplace(made.makeWorldWithOpenDoors(), radius);
    }
    return {std::move(made), first.diagnostics()};
}

World AuditScene::makeWorld(std::uint64_t seed, Control control) const {
    Result<World> made = makeWorldWithSeed(scene_, options_, seed);
    if (!made) throwOutOfMemory(); // `make` has shown that the scene is valid.
    World& world = *made;
    const std::size_t leftAlone = control == Control::botAlone
                                      ? players_.size()
                                      : std::min<std::size_t>(players_.size(), control == Control::bot ? 1 : 0);
    if (control != Control::scene) {
        const Entity bot = preparePlayer(world, players_, ground());
        for (const Entity player : std::span(players_).first(leftAlone)) {
            if (player != bot) world.send(SetComponent{player, component::Perceivable{.visible = false}});
        }
        stepOrThrow(world, {});
    }
    for (const TimedCommand& timed : timeline_) {
        if (!concerns(world, timed.command, std::span(players_).first(leftAlone))) world.schedule(timed);
    }
    return std::move(world);
}

World AuditScene::makeWorldWithOpenDoors() const {
    World world = makeWorld(firstSeed(), Control::scene);
    const world::WorldInspector inspector(world);
    for (const level::Obstacle& obstacle : inspector.level().obstacles()) {
        const level::DoorRules* rules = inspector.level().doorRules().find(obstacle.slot);
        if (obstacle.isDoor && (rules == nullptr || !rules->locked))
            world.send(SetDoor{inspector.entities().id(obstacle.slot)});
    }
    stepOrThrow(world, {});
    return world;
}

Entity botIn(const World& world) {
    return playersIn(world).front();
}

void stepAsGame(World& world) {
    const world::WorldInspector inspector(world);
    for (const Event& event : world.events()) {
        if (event.type == EventType::actionRequested) world.send(FinishAction{event.ticket()});
        if (event.type == EventType::hit && event.amount() > 0)
            world.send(Damage{event.entity, event.amount(), event.by(), event.damageType()});
        if (event.type == EventType::hit && event.amount() < 0)
            world.send(Heal{event.entity, -event.amount(), event.by()});
    }
    for (Slot slot = 0; slot < inspector.entities().slots(); ++slot) {
        const motion::NavAgent* agent = inspector.agent(slot);
        if (agent == nullptr || agent->params.movedBy != Agency::host || agent->params.dead) continue;
        const Pose& pose = inspector.entities().pose(slot);
        if (agent->wantedVelocity == Vec3{} && !isNpc(inspector, slot)) continue;
        world.send(SetPose{inspector.entities().id(slot), pose.position + agent->wantedVelocity * toSeconds(auditStep),
                           agent->wantedYaw});
    }
    stepOrThrow(world, auditStep);
}

} // namespace wits::playtest
