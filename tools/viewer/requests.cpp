// The handlers of the page's requests.
#include "viewer/requests.hpp"

#include "brain/fighting/ability_system.hpp"
#include "core/schema.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "viewer/packing.hpp"
#include "viewer/view.hpp"
#include "world/world_inspector.hpp"

namespace wits {

void describe(Fields& f, DebugView::Style& style) {
    describeChoice(f, style, {"full", "minimal", "cones"});
}

} // namespace wits

namespace wits::viewer {

void describe(Fields& f, Pace& pace) {
    describeChoice(f, pace, {"sneak", "walk", "run"});
}

void describe(Fields& f, View::Panel& panel) {
    describeChoice(f, panel, {"inspect", "why", "tune", "story", "profile"});
}

void describe(Fields& f, Viewport& viewport) {
    f.need("centre", viewport.centre, "The world position at the centre of the viewport");
    f.need("half", viewport.half, "Half the size of the viewport, in metres");
    f.add("storey", viewport.storey, "The floor height of the storey to show", between(-worldExtent, worldExtent));
    f.require(viewport.half.x > 0.01F && viewport.half.z > 0.01F, "half",
              "must be more than a centimetre along x and z");
}

namespace {

/// The arguments of every request. Each handler reads only those that it needs.
struct RequestArgs {
    View view;
    Entity entity;
    Vec3 point;
    Pace pace = Pace::walk;
    std::string text;
    bool on = false;
    double speed = 1;
    std::int64_t step = 0;
    Json settings;
};

void describe(Fields& f, RequestArgs& args) {
    const auto addEntity = [&](std::string_view key, Entity& entity) {
        std::int64_t id = 0;
        f.add(key, id, "An entity's id", atLeast(0));
        entity = {static_cast<std::uint64_t>(id)};
    };
    addEntity("entity", args.entity);
    addEntity("target", args.view.target);
    args.view.selected = args.entity;
    f.add("window", args.view.viewport, "The viewport");
    f.add("style", args.view.style, "The style of the debug view");
    f.add("panel", args.view.panel, "The open panel");
    f.add("point", args.point, "A position or a direction");
    f.add("pace", args.pace, "The player's pace");
    f.add("text", args.text, "A name, a line of speech or a search term");
    f.add("on", args.on, "Whether to turn the setting on");
    f.add("speed", args.speed, "The playback speed, as a multiple of real time", between(0.01, 16));
    f.add("step", args.step, "The step to seek to, or the index of an ability", atLeast(0));
    f.add("settings", args.settings, "Changes to a preset");
    f.ignoreOtherKeys();
}

using Reply = Result<Json>;

Reply replyTo(const Result<>& result) {
    return result ? Reply(Json()) : result.diagnostics();
}

/// Returns a preset's values with every key, including the defaults.
Result<Json> valuesOfPreset(const World& world, const std::string& name) {
    const Result<Json> merged = world::WorldInspector(world).mergedPreset(name);
    Preset preset;
    Diagnostics problems = merged.diagnostics();
    return merged && readFields(*merged, preset, problems) ? Reply(writeFields(preset)) : problems;
}

Reply presetOf(Game& game, const RequestArgs& args) {
    const world::WorldInspector inspector(*game.world);
    const brain::Brain* brain = inspector.brain(inspector.entities().find(args.entity));
    if (brain == nullptr) return Json();
    const std::string name(brain->resolved->name.text());
    Reply values = valuesOfPreset(*game.world, name);
    if (!values) return values;
    Json names = Json::array();
    for (const std::string_view each : inspector.presetNames()) names.push(each);
    return Json::object({{"name", name},
                         {"names", std::move(names)},
                         {"values", *values},
                         {"original", game.originalPresets.contains(name) ? game.originalPresets[name] : *values},
                         {"own", brain->resolved->settings}});
}

Reply tunePreset(Game& game, const RequestArgs& args) {
    Reply before = valuesOfPreset(*game.world, args.text);
    if (!before) return before;
    const TimedCommand change{TunePreset{args.text, args.settings}};
    if (Diagnostics problems = checkFields(change); problems.errors() > 0) return problems;
    game.originalPresets.try_emplace(args.text, *before);
    return replyTo(game.edit(change));
}

/// Sends commands on behalf of the player. Fails if there is no living player.
Reply sendAsPlayer(Game& game, const std::vector<Command>& commands) {
    if (!game.world->body(game.controller.player)) return makeError("there is no player yet: walk to bring one in");
    if (game.world->bearing(game.controller.player).dead) return makeError("the player is dead");
    for (const Command& command : commands) game.command(command);
    return Json();
}

/// Gives a point from the top-down page a height: the ground's on a grid, or else the player's.
Vec3 withGroundHeight(const Game& game, Vec3 point) {
    const world::WorldInspector inspector(*game.world);
    const level::LevelGeometry& ground = inspector.level().grounds().under(point).geometry;
    return {point.x,
            ground.hasGrid() ? ground.heightAt(point)
                             : game.world->body(game.controller.player).value_or(Body{}).position.y,
            point.z};
}

Reply steer(Game& game, const RequestArgs& args) {
    game.controller.direction = flat(args.point);
    game.controller.pace = args.pace;
    if (game.controller.direction == Vec3{} || game.world->body(game.controller.player) || game.peers) return Json();
    game.controller.player = PlayerController::firstPlayerOf(*game.world);
    if (!game.controller.player) game.command(PlayerController::spawnCommand(*game.world, args.view.viewport.centre));
    return Json();
}

Reply shoot(Game& game, const RequestArgs& args) {
    const Vec3 target = withGroundHeight(game, args.point);
    return sendAsPlayer(game, {Shoot{game.controller.player, raised(target, 1.2F)}});
}

/// Uses the player's ability number `step` on the character nearest to the pointer, or else on the ground there.
Reply useAbility(Game& game, const RequestArgs& args) {
    const Entity player = game.controller.player;
    const world::WorldInspector inspector(*game.world);
    const std::span<const Ability> abilities = inspector.abilities().abilitiesOf(inspector.entities().find(player));
    if (args.step >= std::ssize(abilities)) return makeError("the player has no such ability");
    UseAbility command{
        player, abilities[static_cast<std::size_t>(args.step)].name, {}, withGroundHeight(game, args.point)};
    float nearest = 2;
    for (const Body& body : game.world->bodies()) {
        const float distance = groundDistance(body.position, args.point);
        const Bearing bearing = distance < nearest ? game.world->bearing(body.entity) : Bearing{};
        if (!bearing.health || bearing.dead) continue;
        nearest = distance;
        command.target = body.entity;
        command.position.reset();
    }
    return sendAsPlayer(game, {command});
}

Reply playAs(Game& game, const RequestArgs& args) {
    if (game.peers) return makeError("in a shared world, --player says who you are");
    if (!game.world->bearing(args.entity).player) return makeError("only a node with a player component can be played");
    game.controller.player = args.entity;
    return Json();
}

Reply setBreakpoint(Game& game, const RequestArgs& args) {
    const Symbol state = args.text;
    std::erase_if(game.breakpoints,
                  [&](const Game::Breakpoint& each) { return each.entity == args.entity && each.state == state; });
    if (args.on) game.breakpoints.push_back({args.entity, state});
    return Json();
}

Reply setPaused(Game& game, const RequestArgs& args) {
    game.paused = args.on;
    game.pauseReason.clear();
    return Json();
}

Reply stepOnce(Game& game, const RequestArgs& /*words*/) {
    game.paused = true;
    game.pauseReason.clear();
    const Diagnostics problems = game.advance();
    return problems.errors() == 0 ? Reply(Json()) : problems;
}

enum class Access : std::uint8_t { read, write, timeControl };

struct Handler {
    std::string_view name;
    Access access;
    Reply (*reply)(Game&, const RequestArgs&);
};

// clang-format off
constexpr std::array<Handler, 25> handlers{{
    {"frame", Access::read, [](Game& g, const RequestArgs& a) -> Reply { return frameOf(g, a.view); }},
    {"ground", Access::read, [](Game& g, const RequestArgs& a) -> Reply { return groundOf(*g.world, a.view.viewport.storey); }},
    {"fixtures", Access::read, [](Game& g, const RequestArgs&) -> Reply { return fixturesOf(*g.world); }},
    {"light", Access::read, [](Game& g, const RequestArgs& a) -> Reply { return lightMapOf(*g.world, a.view.viewport); }},
    {"marks", Access::read, [](Game& g, const RequestArgs& a) -> Reply { return timelineMarkersOf(g, a.entity); }},
    {"roster", Access::read, [](Game& g, const RequestArgs& a) -> Reply { return characterListOf(*g.world, a.text, a.point); }},
    {"graph", Access::read, [](Game& g, const RequestArgs& a) -> Reply { return graphOf(*g.world, a.entity); }},
    {"preset", Access::read, presetOf},
    {"schema", Access::read, [](Game&, const RequestArgs&) -> Reply { return SchemaWriter().schemaOf<Preset>(); }},
    {"steer", Access::write, steer},
    {"shoot", Access::write, shoot},
    {"ability", Access::write, useAbility},
    {"throw", Access::write, [](Game& g, const RequestArgs& a) { return sendAsPlayer(g, {Throw{g.controller.player, withGroundHeight(g, a.point)}}); }},
    {"say", Access::write, [](Game& g, const RequestArgs& a) { return sendAsPlayer(g, {Say{g.controller.player, a.text}}); }},
    {"use", Access::write, [](Game& g, const RequestArgs&) { return sendAsPlayer(g, g.controller.interactable(*g.world).value_or(Interactable{}).commands); }},
    {"playAs", Access::write, playAs},
    {"setPreset", Access::write, [](Game& g, const RequestArgs& a) { return replyTo(g.edit({SetPreset{a.entity, a.text}})); }},
    {"tune", Access::write, tunePreset},
    {"dismiss", Access::write, [](Game& g, const RequestArgs& a) -> Reply { g.fileErrors.dismiss(a.text); return Json(); }},
    {"pause", Access::timeControl, setPaused},
    {"step", Access::timeControl, stepOnce},
    {"speed", Access::timeControl, [](Game& g, const RequestArgs& a) -> Reply { g.speed = a.speed; return Json(); }},
    {"seek", Access::timeControl, [](Game& g, const RequestArgs& a) { return replyTo(g.seek(a.step)); }},
    {"takeOver", Access::timeControl, [](Game& g, const RequestArgs& a) { g.branchHistory(); return setPaused(g, a); }},
    {"breakpoint", Access::timeControl, setBreakpoint},
}};
// clang-format on

} // namespace

Result<Json> handleRequest(Game& game, std::string_view name, const Json& body) {
    const auto handler = std::ranges::find(handlers, name, &Handler::name); // NOLINT(*-qualified-auto): not portable.
    if (handler == handlers.end()) return makeError("there is no request called " + inQuotes(name));
    if (game.peers && handler->access == Access::timeControl)
        return makeError("a shared world cannot be paused or rewound");
    RequestArgs args;
    if (Diagnostics problems; !readFields(body, args, problems)) return problems;
    if (game.peers && name == "frame") game.peers->setDebugView(args.view.style || args.entity);
    if (handler->access != Access::read) ++game.version;
    return handler->reply(game, args);
}

} // namespace wits::viewer
