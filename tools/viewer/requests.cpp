#include "viewer/requests.hpp"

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

void describe(Fields& f, Window& window) {
    f.need("centre", window.centre, "The middle of the screen");
    f.need("half", window.half, "From there to a corner");
    f.add("storey", window.storey, "The height of the floor", between(-worldExtent, worldExtent));
    f.require(window.half.x > 0.01F && window.half.z > 0.01F, "half", "must be more than a centimetre along x and z");
}

namespace {

/// The keys of all requests. Each reads those that it needs.
struct Words {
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

void describe(Fields& f, Words& words) {
    const auto addEntity = [&](std::string_view key, Entity& entity) {
        std::int64_t id = 0;
        f.add(key, id, "An entity's id", atLeast(0));
        entity = {static_cast<std::uint64_t>(id)};
    };
    addEntity("entity", words.entity);
    addEntity("target", words.view.target);
    words.view.selected = words.entity;
    f.add("window", words.view.window, "What is on screen");
    f.add("style", words.view.style, "Of the debug view");
    f.add("panel", words.view.panel, "The one that is open");
    f.add("point", words.point, "A place or a direction");
    f.add("pace", words.pace, "How the player moves");
    f.add("text", words.text, "A name, or what is said or searched for");
    f.add("on", words.on, "Whether it is to be so");
    f.add("speed", words.speed, "Of time", between(0.01, 16));
    f.add("step", words.step, "Of the history", atLeast(0));
    f.add("settings", words.settings, "Changes to a preset");
    f.ignoreOtherKeys();
}

using Reply = Result<Json>;

Reply replyTo(const Result<>& result) {
    return result ? Reply(Json()) : result.diagnostics();
}

/// With every key.
Result<Json> valuesOfPreset(const World& world, const std::string& name) {
    const Result<Json> merged = world::WorldInspector(world).mergedPreset(name);
    Preset preset;
    Diagnostics problems = merged.diagnostics();
    return merged && readFields(*merged, preset, problems) ? Reply(writeFields(preset)) : problems;
}

Reply presetOf(Game& game, const Words& words) {
    const world::WorldInspector inspector(*game.world);
    const brain::Brain* brain = inspector.brain(inspector.entities().find(words.entity));
    if (brain == nullptr) return Json();
    const std::string name(brain->resolved->name.text());
    Reply values = valuesOfPreset(*game.world, name);
    if (!values) return values;
    Json names = Json::array();
    for (const std::string_view each : inspector.presetNames()) names.push(each);
    return Json::object({{"name", name},
                         {"names", std::move(names)},
                         {"values", *values},
                         {"untuned", game.untuned.contains(name) ? game.untuned[name] : *values},
                         {"own", brain->resolved->settings}});
}

Reply tunePreset(Game& game, const Words& words) {
    Reply before = valuesOfPreset(*game.world, words.text);
    if (!before) return before;
    const TimedCommand change{TunePreset{words.text, words.settings}};
    if (Diagnostics problems = checkFields(change); problems.errors() > 0) return problems;
    game.untuned.try_emplace(words.text, *before);
    return replyTo(game.edit(change));
}

/// Gives commands for the player, if there is one.
Reply asPlayer(Game& game, const std::vector<Command>& commands) {
    if (!game.world->body(game.controller.player)) return makeError("there is no player yet: walk to bring one in");
    if (game.world->bearing(game.controller.player).dead) return makeError("the player is dead");
    for (const Command& command : commands) game.command(command);
    return Json();
}

/// The page sees from above, so it gives no height.
Vec3 onTheGround(const Game& game, Vec3 point) {
    const world::WorldInspector inspector(*game.world);
    const level::LevelGeometry& ground = inspector.level().geometry();
    return {point.x,
            ground.hasGrid() ? ground.heightAt(point)
                             : game.world->body(game.controller.player).value_or(Body{}).position.y,
            point.z};
}

Reply steer(Game& game, const Words& words) {
    game.controller.direction = flat(words.point);
    game.controller.pace = words.pace;
    if (game.controller.direction == Vec3{} || game.world->body(game.controller.player) || game.peers) return Json();
    game.controller.player = PlayerController::firstPlayerOf(*game.world);
    if (!game.controller.player) game.command(PlayerController::newPlayer(*game.world, words.view.window.centre));
    return Json();
}

Reply shoot(Game& game, const Words& words) {
    const Vec3 place = onTheGround(game, words.point);
    return asPlayer(game, {Shoot{game.controller.player, raised(place, 1.2F)}});
}

Reply playAs(Game& game, const Words& words) {
    if (game.peers) return makeError("in a shared world, --player says who you are");
    if (!game.world->bearing(words.entity).player)
        return makeError("only a node with a player component can be played");
    game.controller.player = words.entity;
    return Json();
}

Reply setBreakpoint(Game& game, const Words& words) {
    const Symbol state = words.text;
    std::erase_if(game.breakpoints,
                  [&](const Game::Breakpoint& each) { return each.entity == words.entity && each.state == state; });
    if (words.on) game.breakpoints.push_back({words.entity, state});
    return Json();
}

Reply setPaused(Game& game, const Words& words) {
    game.paused = words.on;
    game.pausedFor.clear();
    return Json();
}

Reply stepOnce(Game& game, const Words& /*words*/) {
    game.paused = true;
    game.pausedFor.clear();
    const Diagnostics problems = game.advance();
    return problems.errors() == 0 ? Reply(Json()) : problems;
}

enum class Effect : std::uint8_t { reads, changes, changesTime };

struct Handler {
    std::string_view name;
    Effect effect;
    Reply (*reply)(Game&, const Words&);
};

// clang-format off
constexpr std::array<Handler, 24> handlers{{
    {"frame", Effect::reads, [](Game& g, const Words& w) -> Reply { return frameOf(g, w.view); }},
    {"ground", Effect::reads, [](Game& g, const Words& w) -> Reply { return groundOf(*g.world, w.view.window.storey); }},
    {"fixtures", Effect::reads, [](Game& g, const Words&) -> Reply { return fixturesOf(*g.world); }},
    {"light", Effect::reads, [](Game& g, const Words& w) -> Reply { return lightOf(*g.world, w.view.window); }},
    {"marks", Effect::reads, [](Game& g, const Words& w) -> Reply { return marksOf(g, w.entity); }},
    {"roster", Effect::reads, [](Game& g, const Words& w) -> Reply { return rosterOf(*g.world, w.text, w.point); }},
    {"graph", Effect::reads, [](Game& g, const Words& w) -> Reply { return graphOf(*g.world, w.entity); }},
    {"preset", Effect::reads, presetOf},
    {"schema", Effect::reads, [](Game&, const Words&) -> Reply { return SchemaWriter().schemaOf<Preset>(); }},
    {"steer", Effect::changes, steer},
    {"shoot", Effect::changes, shoot},
    {"throw", Effect::changes, [](Game& g, const Words& w) { return asPlayer(g, {Throw{g.controller.player, onTheGround(g, w.point)}}); }},
    {"say", Effect::changes, [](Game& g, const Words& w) { return asPlayer(g, {Say{g.controller.player, w.text}}); }},
    {"use", Effect::changes, [](Game& g, const Words&) { return asPlayer(g, g.controller.usable(*g.world).value_or(Usable{}).commands); }},
    {"playAs", Effect::changes, playAs},
    {"setPreset", Effect::changes, [](Game& g, const Words& w) { return replyTo(g.edit({SetPreset{w.entity, w.text}})); }},
    {"tune", Effect::changes, tunePreset},
    {"dismiss", Effect::changes, [](Game& g, const Words& w) -> Reply { g.problems.dismiss(w.text); return Json(); }},
    {"pause", Effect::changesTime, setPaused},
    {"step", Effect::changesTime, stepOnce},
    {"speed", Effect::changesTime, [](Game& g, const Words& w) -> Reply { g.speed = w.speed; return Json(); }},
    {"seek", Effect::changesTime, [](Game& g, const Words& w) { return replyTo(g.seek(w.step)); }},
    {"takeOver", Effect::changesTime, [](Game& g, const Words& w) { g.takeOver(); return setPaused(g, w); }},
    {"breakpoint", Effect::changesTime, setBreakpoint},
}};
// clang-format on

} // namespace

Result<Json> answer(Game& game, std::string_view name, const Json& body) {
    const auto* handler = std::ranges::find(handlers, name, &Handler::name);
    if (handler == handlers.end()) return makeError("there is no request called " + inQuotes(name));
    if (game.peers && handler->effect == Effect::changesTime)
        return makeError("a shared world cannot be paused or rewound");
    Words words;
    if (Diagnostics problems; !readFields(body, words, problems)) return problems;
    if (game.peers && name == "frame") game.peers->setDebugView(words.view.style || words.entity);
    if (handler->effect != Effect::reads) ++game.version;
    return handler->reply(game, words);
}

} // namespace wits::viewer
