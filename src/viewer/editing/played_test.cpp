#include "viewer/editing/played_test.hpp"

#include "model/field_tables.hpp"
#include "viewer/editing/json_values.hpp"
#include "viewer/packing.hpp"
#include "viewer/recorded_commands.hpp"
#include "world/world_access.hpp"

#include <set>

namespace wits::viewer {
namespace {

/// Returns a command as a person would write it: with names for entities, short numbers and no empty keys.
Json tidied(const World& world, const Json& json) {
    if (json.is(Json::Type::number)) return rounded(json.number());
    Json tidy = json.is(Json::Type::array) ? Json::array() : (json.is(Json::Type::object) ? Json::object() : json);
    for (const Json& item : json.items()) tidy.push(tidied(world, item));
    for (const auto& [key, value, place] : json.members()) {
        const bool isEntity = (key == "entity" || key == "by" || key == "target") && value.is(Json::Type::integer);
        const std::string_view name = isEntity ? world.name({static_cast<std::uint64_t>(value.integer())}) : "";
        if (!value.is(Json::Type::null)) tidy.set(key, name.empty() ? tidied(world, value) : name);
    }
    return tidy;
}

/// Returns the commands of the player, and each change of an NPC's preset. Other edits are in the files by now.
std::vector<Json> commandsOf(const Game& game) {
    std::vector<Json> commands;
    for (const RecordedCommand& each : recordedCommands(game.recorder()->save())) {
        if (each.step >= game.step() || !each.timed.file.empty() ||
            std::holds_alternative<DefinePreset>(each.timed.command))
            continue;
        // A command applies in the first step that begins at or after its time, so the time is rounded down.
        Json& command =
            commands.emplace_back(Json::object({{"at", std::floor(each.elapsed.inSeconds() * 1000) / 1000}}));
        command.merge(withKey(tidied(*game.world, writeFields(each.timed)), "at", std::nullopt));
    }
    return commands;
}

/// Collects an expectation for the first event of each kind that a designer would call an outcome.
class Outcomes {
public:
    /// `seconds` is the length of the test.
    explicit Outcomes(double seconds) : seconds_(seconds) {}

    void observe(const World& world, const Event& event) {
        constexpr std::size_t maxCount = 30;
        const bool names = event.type == EventType::spotted || event.type == EventType::noticed;
        const bool changesState = event.type == EventType::stateChanged && world.bearing(event.entity).alert > 0;
        if (!names && !changesState && event.type != EventType::died) return;
        if (names && event.type == EventType::spotted && !world.bearing(event.who()).player) return;
        isSpotted = isSpotted || event.type == EventType::spotted;
        Json match = Json::object({{"event", nameOf(event.type)}, {"entity", world.name(event.entity)}});
        if (names && !world.name(event.who()).empty()) match.set("who", world.name(event.who()));
        if (changesState) match.set("to", event.to().text());
        if (world.name(event.entity).empty() || list.items().size() >= maxCount || !seen_.insert(match.dump()).second)
            return;
        if (const double before = std::ceil(world.now().inSeconds() + 0.5); before < seconds_)
            match.set("before", before);
        list.push(std::move(match));
    }

    Json list = Json::array();
    bool isSpotted = false;

private:
    double seconds_;
    std::set<std::string> seen_;
};

} // namespace

Result<Json> testOfPlay(const Game& game, const Scene& scene, const Registry& registry) {
    if (game.mode != Game::Mode::local || game.steps().first > 0)
        return makeError("the start of this run is not recorded");
    if (game.step() == 0) return makeError("play the scene first, and then save what happened as a test");
    Result<World> world = makeWorld(scene, {.registry = registry});
    if (!world) return world.diagnostics();
    world::hooksOf(*world).replaying = true; // Scripts then write no durable memory.
    std::map<std::uint64_t, Json> byTicket;
    for (const Json& json : commandsOf(game)) {
        Result<TimedCommand> command = readCommand(json, registry);
        if (!command) return command.diagnostics();
        byTicket[world->schedule(*std::move(command)).number] = json;
    }
    // Whole seconds are a whole number of steps.
    const auto seconds = static_cast<std::int64_t>(std::ceil(game.world->now().inSeconds()));
    Outcomes outcomes(static_cast<double>(seconds));
    while (world->now() < Duration::seconds(static_cast<double>(seconds)) && world->step(liveStep)) {
        for (const Event& event : world->events()) {
            if (event.type == EventType::rejected) byTicket.erase(event.ticket()); // It would fail the test.
            outcomes.observe(*world, event);
        }
    }
    const std::string player(game.world->name(game.controller.player));
    if (!player.empty() && !outcomes.isSpotted)
        outcomes.list.push(Json::object({{"never", Json::object({{"event", "spotted"}, {"who", player}})}}));
    if (outcomes.list.items().empty()) return makeError("nothing has happened yet that a test could expect");
    Json commands = Json::array();
    for (auto& [ticket, json] : byTicket) commands.push(std::move(json));
    return Json::object({{"seconds", seconds}, {"expect", outcomes.list}, {"commands", commands}});
}

} // namespace wits::viewer
