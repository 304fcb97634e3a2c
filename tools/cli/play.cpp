// `wits play`.
#include "browser.hpp"
#include "core/text.hpp"
#include "interrupts.hpp"
#include "path_conflicts.hpp"
#include "recording.hpp"
#include "registry.hpp"
#include "run_plugin.hpp"
#include "terminal.hpp"
#include "viewer/main_loop.hpp"
#include "viewer/server/server.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

using viewer::Game;
using GameResult = Result<std::unique_ptr<Game>>;

/// Lets the viewer step a world through the multiplayer plugin.
class PluginPeers final : public viewer::NetPeers {
public:
    PluginPeers(std::unique_ptr<RunPlugin> plugin, World& world) : plugin_(std::move(plugin)), world_(world) {}

    Diagnostics step(Duration dt) override {
        Diagnostics problems = plugin_->beforeStep();
        world_.step(dt);
        problems.add(plugin_->afterStep());
        return problems;
    }
    [[nodiscard]] Entity player() const override { return plugin_->player(); }
    void setDebugView(bool open) override { plugin_->setDebugView(open); }

private:
    std::unique_ptr<RunPlugin> plugin_;
    World& world_;
};

GameResult loadSceneGame(const PlayArgs& args, const Registry& registry) {
    const Result<Scene> scene = readScene(args.scene, registry);
    if (!scene) return scene.diagnostics();
    Result<World> created = makeWorld(*scene, {.seed = args.seed, .registry = registry});
    if (!created) return created.diagnostics();
    auto world = std::make_unique<World>(*std::move(created));
    std::unique_ptr<viewer::NetPeers> peers;
    if (args.common.isMultiplayer()) {
        PluginResult plugin =
            makeMultiplayerPlugin(args.common, *scene, *world, viewer::PlayerController::spawnPointIn(*world));
        if (!plugin) return plugin.diagnostics();
        peers = std::make_unique<PluginPeers>(*std::move(plugin), *world);
    }
    auto game = std::make_unique<Game>(std::move(world), *scene, registry, std::move(peers));
    game->paused = args.paused;
    if (!game->peers && !args.common.player.empty()) {
        game->controller.player = game->world->find(args.common.player);
        if (!game->world->bearing(game->controller.player).player)
            return makeError("this scene has no player called " + inQuotes(args.common.player), scene->file);
    }
    return {std::move(game), scene.diagnostics()};
}

GameResult loadRecordedGame(const PlayArgs& args, const Registry& registry) {
    Result<Replay> opened = readRecording(args.replay, registry, viewer::maxHistoryBytes);
    if (!opened) return opened.diagnostics();
    auto game = std::make_unique<Game>(*std::move(opened));
    // Play the recording once, to collect the timeline's markers and the snapshots that seeks start from.
    Diagnostics problems = playThrough(*game->recorder, [&] {
        game->eventLog.record(*game->world, game->step());
        return true;
    });
    const Bookmark& bookmark = game->recorder->bookmark();
    problems.add(game->seek(bookmark.step).diagnostics());
    if (problems.errors() > 0) return problems.placed(args.replay, {});
    game->paused = args.paused || !bookmark.note.empty() || bookmark.step > 0;
    game->pauseReason = bookmark.note;
    return game;
}

/// Returns what is wrong with the arguments, or an empty string.
std::string validateArgs(const PlayArgs& args) {
    if (args.scene.empty() && args.replay.empty()) return "give a SCENE, or a recording with --replay";
    if (args.common.isMultiplayer() && (!args.replay.empty() || !args.record.empty() || args.paused))
        return "a shared world cannot be paused, recorded or replayed";
    return findPathConflict({{"--record", args.record}}, {{"--memory", args.common.memory}});
}

void announce(const PlayArgs& args, const Game& game, const std::string& address) {
    printLine(fmt::format("Playing {} at {}", printable(game.title), address));
    const bool opened = args.noOpen || openInBrowser(address);
    printLine(opened ? "Press Ctrl+C to stop." : "Open that address in a browser. Press Ctrl+C to stop.");
    static_cast<void>(std::fflush(stdout));
}

Diagnostics serve(viewer::Server& server, viewer::LoopContext& context) {
    viewer::MainLoop loop(context);
    Diagnostics problems;
    while (problems.errors() == 0 && !interrupted()) problems = loop.update(server.take(loop.nextUpdate()));
    return problems;
}

int playGame(const PlayArgs& args) {
    if (const std::string error = validateArgs(args); !error.empty()) return usageError(error);
    const Result<Registry> registry = makeRegistry(args.common.memory);
    if (!report(registry.diagnostics())) return exitBadInput;
    const scene::ReadLog inputs;
    GameResult game = args.replay.empty() ? loadSceneGame(args, *registry) : loadRecordedGame(args, *registry);
    if (!report(game.diagnostics())) return exitBadInput;
    // A recording may replace the one that it continues.
    if (const std::string conflict = findPathConflict({{"--record", args.record}}, inputs);
        !conflict.empty() && args.replay.empty())
        return usageError(conflict);
    if (!args.record.empty() && !report(scene::checkWritable(args.record).diagnostics())) return exitBadInput;
    const Result<std::unique_ptr<viewer::Server>> server = viewer::Server::open(args.port);
    if (!report(server.diagnostics())) return exitBadInput;

    viewer::LoopContext context{.game = *std::move(game), .debugStyle = args.debug, .levelFiles = inputs.levelFiles()};
    if (args.replay.empty() && !args.common.isMultiplayer())
        context.restart = [&] { return loadSceneGame(args, *registry); };
    catchInterrupts();
    announce(args, *context.game, (*server)->address());
    const bool ran = report(serve(**server, context));
    const bool saved = args.record.empty() || report(writeRecording(args.record, *context.game->recorder));
    return flushOutput(ran && saved ? exitSuccess : exitBadInput);
}

} // namespace

int play(const PlayArgs& args) {
    return withMemoryStatus(playGame(args));
}

} // namespace wits::cli
