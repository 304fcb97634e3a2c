// The handlers of the page's requests.
#include "viewer/requests.hpp"

#include "brain/fighting/ability_system.hpp"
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
    describeChoice(f, panel, {"inspect", "why", "tune", "story", "profile", "edit"});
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
    f.ignoreOtherKeys();
}

using Reply = Result<Json>;

Reply replyTo(const Result<>& result) {
    return result ? Reply(Json()) : result.diagnostics();
}

Reply swapPreset(Game& game, const RequestArgs& args) {
    if (const Result<Json> known = world::WorldInspector(game.liveWorld()).mergedPreset(args.text); !known)
        return known;
    return replyTo(game.edit({SetPreset{args.entity, args.text}}));
}

/// Returns the recording so far, or the earlier run whose number is `step`.
Reply recordingOf(Game& game, const RequestArgs& args) {
    for (const Game::EarlierRun& run : game.earlierRuns) {
        if (std::cmp_equal(run.number, args.step)) return packed(run.recording);
    }
    if (args.step != 0) return makeError("that run is no longer kept");
    return game.recorder() != nullptr ? Reply(packed(game.recorder()->save()))
                                      : makeError("this world is not recorded");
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
    if (game.controller.direction == Vec3{} || game.world->body(game.controller.player) ||
        game.mode != Game::Mode::local)
        return Json();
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
    if (game.mode == Game::Mode::shared) return makeError("in a shared world, --player says who you are");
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
    game.setPaused(args.on);
    return Json();
}

Reply stepOnce(Game& game, const RequestArgs& /*args*/) {
    game.setPaused(true);
    const Diagnostics problems = game.advance();
    return problems.errors() == 0 ? Reply(Json()) : problems;
}

enum class Access : std::uint8_t { read, write, play, timeControl };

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
    {"height", Access::read, [](Game& g, const RequestArgs& a) -> Reply { return rounded(withGroundHeight(g, a.point).y); }},
    {"find", Access::read, [](Game& g, const RequestArgs& a) -> Reply { return Json(g.world->find(a.text).id); }},
    {"recording", Access::read, recordingOf},
    {"steer", Access::play, steer},
    {"shoot", Access::play, shoot},
    {"ability", Access::play, useAbility},
    {"throw", Access::play, [](Game& g, const RequestArgs& a) { return sendAsPlayer(g, {Throw{g.controller.player, withGroundHeight(g, a.point)}}); }},
    {"say", Access::play, [](Game& g, const RequestArgs& a) { return sendAsPlayer(g, {Say{g.controller.player, a.text}}); }},
    {"use", Access::play, [](Game& g, const RequestArgs&) { return sendAsPlayer(g, g.controller.interactable(*g.world).value_or(Interactable{}).commands); }},
    {"playAs", Access::play, playAs},
    {"setPreset", Access::write, swapPreset},
    {"dismiss", Access::write, [](Game& g, const RequestArgs& a) -> Reply { g.fileErrors.dismiss(a.text); return Json(); }},
    {"pause", Access::timeControl, setPaused},
    {"step", Access::timeControl, stepOnce},
    {"speed", Access::timeControl, [](Game& g, const RequestArgs& a) -> Reply { g.speed = a.speed; return Json(); }},
    {"seek", Access::timeControl, [](Game& g, const RequestArgs& a) { return replyTo(g.seek(a.step)); }},
    {"takeOver", Access::timeControl, [](Game& g, const RequestArgs& a) { g.playOn(); return setPaused(g, a); }},
    {"breakpoint", Access::timeControl, setBreakpoint},
}};
// clang-format on

} // namespace

Result<Json> handleRequest(Game& game, std::string_view name, const Json& body) {
    const auto handler = std::ranges::find(handlers, name, &Handler::name); // NOLINT(*-qualified-auto): not portable.
    if (handler == handlers.end()) return makeError("there is no request called " + inQuotes(name));
    if (game.mode == Game::Mode::shared && handler->access == Access::timeControl)
        return makeError("a shared world cannot be paused or rewound");
    if (!game.hasKeyboardPlayer() && handler->access == Access::play)
        return makeError("only the game itself can move this player");
    RequestArgs args;
    if (Diagnostics problems; !readFields(body, args, problems)) return problems;
    if (name == "frame") game.setDebugView(args.view.style || args.entity);
    if (handler->access != Access::read) ++game.version;
    return handler->reply(game, args);
}

} // namespace wits::viewer
