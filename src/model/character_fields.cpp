// The field tables of bodies, players, behaviours, brains, squads, spawners and the world settings.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/time_of_day.hpp"
#include "model/component_fields.hpp"

namespace wits::inline model {
namespace {

template <class Mover>
void addPathFollowing(Fields& f, Mover& mover) {
    f.add("speed", mover.speed, "The movement speed", speedBounds);
    f.add("repathInterval", mover.repathInterval, "The minimum time between two path searches", timeBounds);
    f.add("waypointRadius", mover.waypointRadius,
          "The distance from a path corner at which the entity turns toward the next", distanceBounds);
}

} // namespace

void addRole(Fields& f, Symbol& role, std::string_view help) {
    f.add("role", role, help);
    for (const std::string_view builtIn : {"melee", "ranged", "healer", "soldier"}) {
        if (f.input() != nullptr && equalIgnoringCase(role.text(), builtIn)) role = builtIn;
    }
}

void describe(Fields& f, Agency& agency) {
    describeChoice(f, agency, {"wits", "host"});
}

void describe(Fields& f, Spline::Mode& mode) {
    describeChoice(f, mode, {"catmullRom", "linear"});
}

void describe(Fields& f, Spline& spline) {
    f.need("points", spline.points, "The control points that the spline passes through");
    f.add("closed", spline.closed, "Whether the spline is a closed loop");
    f.add("mode", spline.mode, "The interpolation between control points");
    f.require(spline.points.size() >= 2 || f.failed(), "points", "must hold at least two points");
}

void describe(Fields& f, Route& route) {
    if (f.input() != nullptr) route = {};
    if (f.input() != nullptr ? !f.input()->is(Json::Type::object) : !route.spline) {
        describe(f, route.stops);
        return;
    }
    f.need("spline", route.spline, "The spline to patrol along");
    f.add("spacing", route.spacing, "The distance between the spline's sample points", between(0.1, 1'000, "m"));
    f.add("pause", route.pause, "Whether the NPC waits at each control point");
}

void describe(Fields& f, component::Body& body) {
    f.add("radius", body.radius, "The radius of the body", radiusBounds);
    f.add("height", body.height, "The entity's height", radiusBounds);
    f.add("speed", body.speed, "The walking speed, unless a behaviour specifies one", speedBounds);
    f.add("turnRate", body.turnRate, "The turn rate", above(0, "degrees a second"));
    f.add("movedBy", body.movedBy, "Whether Wits or the game (host) moves the body");
}

void describe(Fields& f, component::Player& player) {
    f.add("team", player.team, "The team (faction) that the entity belongs to");
    f.add("tags", player.tags, "Tags that NPCs perceive, and that their engagement rules can match");
    addAbilities(f, player.abilities);
}

void describe(Fields& f, component::Patrol::Style& style) {
    describeChoice(f, style, {"loop", "pingPong", "once"});
}

void describe(Fields& f, component::Patrol& patrol) {
    f.add("stops", patrol.stops, "The patrol waypoints, in order");
    f.add("style", patrol.style, "What the entity does after the last waypoint");
    f.add("dwellSeconds", patrol.dwellSeconds, "The wait at each waypoint", timeBounds);
    addPathFollowing(f, patrol);
}

void describe(Fields& f, component::Chase& chase) {
    f.add("target", chase.target, "The entity to chase; with none, the chaser waits");
    addPathFollowing(f, chase);
}

void describe(Fields& f, component::Flee& flee) {
    f.add("threat", flee.threat, "The entity to flee from");
    f.add("panicRadius", flee.panicRadius,
          "Fleeing starts when the threat is within this horizontal distance, on any storey", distanceBounds);
    f.add("safeRadius", flee.safeRadius, "Fleeing stops when the threat is this far away", distanceBounds);
    f.add("fleeDistance", flee.fleeDistance, "How far ahead each flee destination is chosen",
          above(0, "m", distanceBounds.most));
    addPathFollowing(f, flee);
    f.require(flee.safeRadius > flee.panicRadius, "safeRadius", "must be more than \"panicRadius\"");
}

void describe(Fields& f, component::Logic& logic) {
    f.need("asset", logic.asset, "The behaviour tree or state machine to run", naming(Names::logic));
    f.add("seed", logic.seed, "The random seed; by default derived from the entity's id");
    f.add("enabled", logic.enabled, "Whether the behaviour is ticked");
    f.require(!logic.asset.empty() || f.failed(), "asset", "must not be empty");
}

void describe(Fields& f, component::Brain& brain) {
    f.add("preset", brain.preset, "The NPC's preset; by default guard, unless the NPC has a script",
          naming(Names::preset));
    addPresetChanges(f, "settings", brain.settings, "Overrides of the preset for this NPC only");
    f.require(brain.settings.find("base") == nullptr, "settings", R"(cannot have a "base": name that as its "preset")");
    f.add("team", brain.team, "The NPC's team (faction); by default the preset's");
    f.add("route", brain.route, "The patrol route: a list of waypoints, or a spline");
    f.add("tags", brain.tags, "Tags that other NPCs perceive, in addition to the preset's bodyTags");
    f.add("active", brain.active, "Whether perception and decision making are enabled");
    f.add("seed", brain.seed, "The random seed; by default derived from the entity's id");
    f.add("group", brain.group, "The group that the NPC flocks with and shares sightings with");
    f.add("leader", brain.leader, "The entity that the NPC follows");
    f.add("addHealth", brain.addHealth, "Whether the NPC gets the health of its preset");
    f.add("actedBy", brain.actedBy,
          "Whether Wits or the game (host) carries out attacks, named actions and off-mesh links");
    f.add("leash", brain.leash, "The NPC's territory; by default the preset's");
    f.add("leashCenter", brain.leashCenter, "The centre of the territory; by default the NPC's home position");
    f.add("squad", brain.squad, "The squad that the NPC belongs to", naming(Names::squad));
    addRole(f, brain.role,
            "The squad role: melee, ranged, healer or a custom one; by default inferred from the brain's actions");
    f.add("script", brain.script, "The id of a Lua brain to run instead of the preset's brain", naming(Names::script));
    f.add("sleeps", brain.sleeps,
          "Whether the NPC is dormant while no player is near; by default true for Lua brains only");
    f.add("blackboard", brain.blackboard, "The initial values of blackboard keys, which override those of the brain");
}

void describe(Fields& f, component::Spawner& spawner) {
    f.need("count", spawner.count, "The number of entities to spawn", between(0, limits::entities, "entities"));
    // The scene loader's handler for scene-only components must not see a spawner's components.
    auto onOtherTag = std::exchange(FieldPass::of(f).onOtherTag, {});
    f.add("components", spawner.components, "The components of each spawned entity");
    FieldPass::of(f).onOtherTag = std::move(onOtherTag);
    f.add("radius", spawner.radius, "The maximum spawn distance from this node; by default anywhere in the level",
          distanceBounds);
    f.add("routeStops", spawner.routeStops, "The number of waypoints in each entity's seeded random patrol route",
          between(0, 256));
    f.add("routeRadius", spawner.routeRadius,
          "The maximum distance of those waypoints from the entity's spawn position", distanceBounds);
    for (const Component& each : spawner.components) {
        f.require(!std::holds_alternative<component::Spawner>(each.kind), "components", "cannot hold another spawner");
    }
}

void describe(Fields& f, component::Settings::Scripts& scripts) {
    f.add("sectorIdleGraceSeconds", scripts.sectorIdleGraceSeconds,
          "How long a sector stays awake after a player leaves it", above(0, "s", 1e9));
    f.add("minTickMilliseconds", scripts.minTickMilliseconds, "The minimum delay between two AI ticks of a Lua brain",
          atLeast(1, "ms"));
    f.add("maxTickMilliseconds", scripts.maxTickMilliseconds, "The maximum delay between two AI ticks of a Lua brain",
          atLeast(1, "ms"));
    f.add("maxBrainsPerLoop", scripts.maxBrainsPerLoop, "The maximum number of Lua brains that run in one step",
          atLeast(1));
    f.add("maxEventsPerBrainWake", scripts.maxEventsPerBrainWake,
          "The maximum number of events delivered each time that a brain runs", atLeast(1));
    f.add("maxMailboxEvents", scripts.maxMailboxEvents, "The capacity of each brain's event queue", atLeast(1));
    f.add("instructionBudget", scripts.instructionBudget,
          "The maximum number of Lua instructions for loading a file, and for each hook call", atLeast(1));
    f.add("memoryBudgetMiB", scripts.memoryBudgetMiB, "The memory limit for all scripts in a world together",
          between(1, 1 << 20, "MiB"));
    f.add("speechMarks", scripts.speechMarks,
          "Whether a mark at the start of a script's speech makes it a whisper, a yell or an emote");
    f.require(scripts.minTickMilliseconds <= scripts.maxTickMilliseconds, "minTickMilliseconds",
              R"(must not be more than "maxTickMilliseconds")");
    f.require(scripts.maxMailboxEvents >= scripts.maxEventsPerBrainWake, "maxMailboxEvents",
              R"(must not be less than "maxEventsPerBrainWake")");
}

void describe(Fields& f, component::Settings::Detail& detail) {
    f.add("distance", detail.distance,
          "The distance from the nearest player at which perception and AI tick rates halve; 0 disables LOD",
          distanceBounds);
    f.add("slowest", detail.slowest,
          "The maximum divisor of those rates, which halve again each time that the distance doubles", between(1, 64));
}

void describe(Fields& f, component::Settings::Clock& clock) {
    TimeOfDayForm start{clock.start};
    f.add("start", start, "The time of day at which the clock starts");
    f.add("dayLength", clock.dayLength, "How long a day takes; 0 for a clock that only `setClock` moves",
          between(0, 1e9, "s"));
    requireDayLength(f, clock.dayLength);
}

void describe(Fields& f, component::Settings& settings) {
    f.add("senseRate", settings.senseRate, "The rate of each brain's perception updates", between(0.01, 10'000, "Hz"));
    f.add("thinkRate", settings.thinkRate, "The rate of each brain's AI ticks", between(0.01, 10'000, "Hz"));
    f.add("quietSpeed", settings.quietSpeed, "A player at or below this speed makes no footstep noise",
          atLeast(0, "m/s"));
    f.add("runSpeed", settings.runSpeed, "A player at or above this speed counts as running", atLeast(0, "m/s"));
    f.add("walkNoise", settings.walkNoise, "The noise radius of a walking footstep", distanceBounds);
    f.add("runNoise", settings.runNoise, "The noise radius of a running footstep", distanceBounds);
    f.add("footstepInterval", settings.footstepInterval, "The time between two footsteps", timeBounds);
    f.add("noiseLife", settings.noiseLife, "How long a noise stays in the debug view", timeBounds);
    f.add("maxLooksPerStep", settings.maxLooksPerStep,
          "The maximum number of sight updates in one step; 0 for no limit", atLeast(0));
    f.add("routeBudget", settings.routeBudget, "The units of pathfinding work allowed in one step", atLeast(1));
    f.add("noiseBudget", settings.noiseBudget,
          "The units of pathfinding work allowed in one step for propagating noise around corners", atLeast(0));
    f.add("queryBudget", settings.queryBudget, "The units of work that position queries may do in one step",
          atLeast(1));
    f.add("clock", settings.clock, "The time of day, which schedules, needs and lights follow");
    f.add("bakeBudget", settings.bakeBudget, "The navmesh tiles that are baked in one step, for a new size of body",
          between(0.01, 10'000));
    f.add("detail", settings.detail, "AI level of detail (LOD)");
    f.add("friendlyFire", settings.friendlyFire, "Whether friendly entities can damage each other");
    f.add("actionTimeout", settings.actionTimeout, "How long the game has to finish a requested action", above(0, "s"));
    f.add("maxRemoteDamage", settings.maxRemoteDamage, "In multiplayer, the cap on one hit or heal from another peer",
          amountBounds);
    f.add("scripts", settings.scripts, "Dormancy, and the scheduling and resource limits of Lua brains");
}

} // namespace wits::inline model
