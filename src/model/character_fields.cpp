// The field tables of what moves and thinks.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "model/component_fields.hpp"

namespace wits {
namespace {

template <class Mover>
void addPace(Fields& f, Mover& mover) {
    f.add("speed", mover.speed, "How fast it goes", aSpeed);
    f.add("repathInterval", mover.repathInterval, "The least time between two searches for a route", aTime);
    f.add("waypointRadius", mover.waypointRadius, "How close to a corner it turns for the next", aDistance);
}

} // namespace

void addRole(Fields& f, Symbol& role, std::string_view help) {
    f.add("role", role, help);
    for (const std::string_view builtIn : {"melee", "ranged", "healer"}) {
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
    f.need("points", spline.points, "The points that it passes through");
    f.add("closed", spline.closed, "Whether it loops");
    f.add("mode", spline.mode, "Its shape between points");
    f.require(spline.points.size() >= 2 || f.failed(), "points", "must hold at least two points");
}

void describe(Fields& f, Route& route) {
    if (f.input() != nullptr) route = {};
    if (f.input() != nullptr ? !f.input()->is(Json::Type::object) : !route.spline) {
        describe(f, route.stops);
        return;
    }
    f.need("spline", route.spline, "The curve to walk");
    f.add("spacing", route.spacing, "How closely the curve is sampled", between(0.1, 1'000, "m"));
    f.add("pause", route.pause, "Whether it stops at the placed points");
}

void describe(Fields& f, component::Body& body) {
    f.add("radius", body.radius, "How wide it is", aRadius);
    f.add("height", body.height, "How tall it is", aRadius);
    f.add("speed", body.speed, "How fast it walks, unless a behaviour says", aSpeed);
    f.add("turnRate", body.turnRate, "How fast it turns", above(0, "degrees a second"));
    f.add("movedBy", body.movedBy, "Who moves it");
}

void describe(Fields& f, component::Player& player) {
    f.add("team", player.team, "The side that it is on");
    f.add("tags", player.tags, "What others sense it as");
}

void describe(Fields& f, component::Patrol::Style& style) {
    describeChoice(f, style, {"loop", "pingPong", "once"});
}

void describe(Fields& f, component::Patrol& patrol) {
    f.add("stops", patrol.stops, "Where it walks, in order");
    f.add("style", patrol.style, "What it does after the last stop");
    f.add("dwellSeconds", patrol.dwellSeconds, "How long it stands at each stop", aTime);
    addPace(f, patrol);
}

void describe(Fields& f, component::Chase& chase) {
    f.add("target", chase.target, "Whom it runs after; with nobody it waits");
    addPace(f, chase);
}

void describe(Fields& f, component::Flee& flee) {
    f.add("threat", flee.threat, "Whom it runs from");
    f.add("panicRadius", flee.panicRadius,
          "It starts to run when the threat is this close along the ground, on any storey", aDistance);
    f.add("safeRadius", flee.safeRadius, "It stops when the threat is this far", aDistance);
    f.add("fleeDistance", flee.fleeDistance, "How far ahead it picks a place to run to", above(0, "m", aDistance.most));
    addPace(f, flee);
    f.require(flee.safeRadius > flee.panicRadius, "safeRadius", "must be more than \"panicRadius\"");
}

void describe(Fields& f, component::Logic& logic) {
    f.need("asset", logic.asset, "The tree or machine to run", naming(Names::logic));
    f.add("seed", logic.seed, "For its random choices; by default from its handle");
    f.add("enabled", logic.enabled, "Whether it runs");
    f.require(!logic.asset.empty() || f.failed(), "asset", "must not be empty");
}

void describe(Fields& f, component::Brain& brain) {
    f.add("preset", brain.preset, "What kind of character it is; by default a guard, unless it has a script",
          naming(Names::preset));
    addPresetChanges(f, "settings", brain.settings, "Changes to the preset for this one character");
    f.require(brain.settings.find("base") == nullptr, "settings", R"(cannot have a "base": name that as its "preset")");
    f.add("team", brain.team, "The side that it is on; by default the preset's");
    f.add("route", brain.route, "The round that it walks");
    f.add("tags", brain.tags, "What others sense it as, beside the preset's bodyTags");
    f.add("active", brain.active, "Whether it senses and thinks");
    f.add("seed", brain.seed, "For its random choices; by default from its handle");
    f.add("group", brain.group, "Those that it moves and shares with");
    f.add("leader", brain.leader, "Whom it follows");
    f.add("addHealth", brain.addHealth, "Whether it gets its preset's health");
    f.add("actedBy", brain.actedBy, "Who carries out its attacks, named actions and links");
    f.add("leash", brain.leash, "Its territory; by default the preset's");
    f.add("leashCenter", brain.leashCenter, "The middle of that; by default its home");
    f.add("squad", brain.squad, "The squad that it belongs to", naming(Names::squad));
    addRole(f, brain.role, "melee, ranged, healer or a game's own; by default from what its brain can do");
    f.add("script", brain.script, "The id of a Lua brain to run in place of the preset's", naming(Names::script));
    f.add("sleeps", brain.sleeps, "Whether it stops while no player is near; by default only a script does");
}

void describe(Fields& f, component::Squad& squad) {
    f.add("tactic", squad.tactic, "encircle, none or one that the game has registered", naming(Names::tactic));
    f.add("radius", squad.radius, "Of the ring; 0 for within the members' reach", aDistance);
    f.add("maxAttackers", squad.maxAttackers, "How many may attack one target at a time; 0 for all", atLeast(0));
    f.add("recruitRadius", squad.recruitRadius, "A friend with no squad joins this near a member; 0 for never",
          aDistance);
    f.add("mergeRadius", squad.mergeRadius, "It merges with a friendly squad this near; 0 for never", aDistance);
}

void describe(Fields& f, component::Spawner& spawner) {
    f.need("count", spawner.count, "How many to place", between(0, limits::entities, "entities"));
    // Whoever reads the scene's own components has no business with these.
    auto onOtherTag = std::exchange(FieldPass::of(f).onOtherTag, {});
    f.add("components", spawner.components, "What each gets");
    FieldPass::of(f).onOtherTag = std::move(onOtherTag);
    f.add("radius", spawner.radius, "How far from this node; by default anywhere on the level", aDistance);
    f.add("routeStops", spawner.routeStops, "How many stops each one's seeded route has", between(0, 256));
    f.add("routeRadius", spawner.routeRadius, "How far those lie from where it starts", aDistance);
    for (const Component& each : spawner.components) {
        f.require(!std::holds_alternative<component::Spawner>(each.kind), "components", "cannot hold another spawner");
    }
}

void describe(Fields& f, component::Settings::Scripts& scripts) {
    f.add("sectorIdleGraceSeconds", scripts.sectorIdleGraceSeconds,
          "How long a sector stays awake after a player leaves", above(0, "s", 1e9));
    f.add("minTickMilliseconds", scripts.minTickMilliseconds, "The shortest delay between two thinks",
          atLeast(1, "ms"));
    f.add("maxTickMilliseconds", scripts.maxTickMilliseconds, "The longest", atLeast(1, "ms"));
    f.add("maxBrainsPerLoop", scripts.maxBrainsPerLoop, "The most brains that wake in one step", atLeast(1));
    f.add("maxEventsPerBrainWake", scripts.maxEventsPerBrainWake, "The most events that one wake delivers", atLeast(1));
    f.add("maxMailboxEvents", scripts.maxMailboxEvents, "The most events that wait for one brain", atLeast(1));
    f.add("instructionBudget", scripts.instructionBudget, "For loading a file, and for each hook", atLeast(1));
    f.add("memoryBudgetMiB", scripts.memoryBudgetMiB, "For all scripts in a world", between(1, 1 << 20, "MiB"));
    f.require(scripts.minTickMilliseconds <= scripts.maxTickMilliseconds, "minTickMilliseconds",
              R"(must not be more than "maxTickMilliseconds")");
    f.require(scripts.maxMailboxEvents >= scripts.maxEventsPerBrainWake, "maxMailboxEvents",
              R"(must not be less than "maxEventsPerBrainWake")");
}

void describe(Fields& f, component::Settings::Detail& detail) {
    f.add("distance", detail.distance,
          "How far from every player a character looks and thinks half as often; 0 for never", aDistance);
    f.add("slowest", detail.slowest, "The most by which those rates are divided, as that distance doubles",
          between(1, 64));
}

void describe(Fields& f, component::Settings& settings) {
    f.add("senseRate", settings.senseRate, "How often a brain looks", between(0.01, 10'000, "Hz"));
    f.add("thinkRate", settings.thinkRate, "How often a brain thinks", between(0.01, 10'000, "Hz"));
    f.add("quietSpeed", settings.quietSpeed, "A player no faster than this makes no footsteps", atLeast(0, "m/s"));
    f.add("runSpeed", settings.runSpeed, "A player this fast is running", atLeast(0, "m/s"));
    f.add("walkNoise", settings.walkNoise, "How far a walking step carries", aDistance);
    f.add("runNoise", settings.runNoise, "How far a running step carries", aDistance);
    f.add("footstepInterval", settings.footstepInterval, "The time between two footsteps", aTime);
    f.add("noiseLife", settings.noiseLife, "How long a noise stays in view", aTime);
    f.add("maxLooksPerStep", settings.maxLooksPerStep, "The most looks in one step; 0 for no cap", atLeast(0));
    f.add("routeBudget", settings.routeBudget, "The units of route search that one step may spend", atLeast(1));
    f.add("noiseBudget", settings.noiseBudget, "The same, for carrying noises round corners", atLeast(0));
    f.add("detail", settings.detail, "Detail levels");
    f.add("friendlyFire", settings.friendlyFire, "Whether friends can hurt each other");
    f.add("actionTimeout", settings.actionTimeout, "How long the host has to finish an action", above(0, "s"));
    f.add("maxRemoteDamage", settings.maxRemoteDamage, "The most that one hit or heal from another peer counts for",
          anAmount);
    f.add("scripts", settings.scripts, "Sleep, and the scheduling and budgets of Lua brains");
}

} // namespace wits
