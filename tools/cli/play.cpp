// `wits play`.
#include "browser.hpp"
#include "core/text.hpp"
#include "debugger/server.hpp"
#include "interrupts.hpp"
#include "path_conflicts.hpp"
#include "recording.hpp"
#include "registry.hpp"
#include "run_plugin.hpp"
#include "scene/native_path.hpp"
#include "terminal.hpp"
#include "viewer/games/local_game.hpp"
#include "viewer/games/recorded_game.hpp"
#include "viewer/games/shared_game.hpp"
#include "viewer/main_loop.hpp"

#include <fmt/format.h>

#include <random>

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
    [[nodiscard]] std::span<const std::string> news() const override { return plugin_->news(); }
    [[nodiscard]] Entity player() const override { return plugin_->player(); }
    void setDebugView(bool open) override { plugin_->setDebugView(open); }

private:
    std::unique_ptr<RunPlugin> plugin_;
    World& world_;
};

/// Returns the only scene of a folder that has no project file, and any other path as it is.
Result<std::string> scenePathOf(const std::string& path) {
    if (!scene::isFolder(path) || scene::projectFileIn(path)) return path;
    std::vector<std::string> scenes = scene::filesUnder(path);
    std::erase_if(scenes, [](const std::string& file) { return !scene::hasSuffix(file, ".scene.json"); });
    if (scenes.size() < 2) return scenes.empty() ? path : scenes.front();
    return makeError(fmt::format("this folder has no project file and {} scenes, so name one, such as {}",
                                 scenes.size(), inQuotes(scenes.front())),
                     path);
}

GameResult loadSceneGame(const PlayArgs& args, const Registry& registry) {
    const Result<std::string> path = scenePathOf(args.scene);
    const Result<Scene> scene = path ? readScene(*path, registry) : path.diagnostics();
    if (!scene) return scene.diagnostics();
    Result<World> created = makeWorld(*scene, {.seed = args.seed, .registry = registry});
    if (!created) return created.diagnostics();
    auto world = std::make_unique<World>(*std::move(created));
    const std::string& player = args.common.player;
    if (args.common.isMultiplayer()) {
        PluginResult plugin =
            makeMultiplayerPlugin(args.common, *scene, *world, viewer::PlayerController::spawnPointIn(*world));
        if (!plugin) return plugin.diagnostics();
        auto peers = std::make_unique<PluginPeers>(*std::move(plugin), *world);
        auto game = std::make_unique<viewer::SharedGame>(std::move(world), *scene, std::move(peers), player.empty());
        if (!args.record.empty()) game->startRecording();
        return {std::move(game), scene.diagnostics()};
    }
    auto game = std::make_unique<viewer::LocalGame>(std::move(world), *scene);
    game->paused = args.paused;
    if (!player.empty()) {
        game->controller.player = game->world->find(player);
        if (!game->world->bearing(game->controller.player).player)
            return makeError("this scene has no player called " + inQuotes(player), scene->file);
    }
    return {std::move(game), scene.diagnostics()};
}

/// Plays a recording once, to collect the timeline's markers and the snapshots that seeks start from.
GameResult replayedGame(std::span<const std::byte> file, const Registry& registry) {
    Result<Replay> opened = openRecording(file, {.registry = registry}, viewer::maxHistoryBytes);
    if (!opened) return opened.diagnostics();
    auto game = std::make_unique<viewer::LocalGame>(*std::move(opened));
    ProgressBar progress("Replaying");
    const Result<> played = game->playThrough([&] {
        const auto [first, shown, last] = game->steps();
        progress.show(static_cast<double>(shown - first) /
                      static_cast<double>(std::max<std::uint64_t>(last - first, 1)));
    });
    return played ? GameResult(std::move(game)) : played.diagnostics();
}

GameResult loadRecordedGame(const PlayArgs& args, const Registry& registry) {
    const Result<std::string> file = scene::readFile(args.replay, scene::maxSavedFileBytes);
    if (!file) return file.diagnostics();
    const std::span<const std::byte> bytes = std::as_bytes(std::span(*file));
    Result<replay::Recording> recording = replay::readRecording(bytes);
    if (!recording) return recording.diagnostics().placed(args.replay, {});
    const Bookmark bookmark = recording->header.bookmark;
    GameResult game = recording->track.empty() ? replayedGame(bytes, registry)
                                               : viewer::RecordedGame::open(*std::move(recording), registry);
    const Result<> opened = game ? (*game)->openAt(bookmark, args.paused) : game.diagnostics();
    if (!opened) return opened.diagnostics().placed(args.replay, {});
    return game;
}

/// Returns what is wrong with the arguments, or an empty string.
std::string validateArgs(const PlayArgs& args) {
    if (args.scene.empty() && args.replay.empty()) return "give a SCENE, or a recording with --replay";
    if (args.common.isMultiplayer() && (!args.replay.empty() || args.paused))
        return "a shared world cannot be paused or replayed";
    return findPathConflict({{"--record", args.record}}, {{"--memory", args.common.memory}});
}

void announce(const PlayArgs& args, const Game& game, const std::string& address) {
    printLine(fmt::format("Playing {} at {}", printable(game.title), address));
    const bool opened = args.noOpen || openInBrowser(address);
    printLine(opened ? "Press Ctrl+C to stop." : "Open that address in a browser. Press Ctrl+C to stop.");
    static_cast<void>(std::fflush(stdout));
}

Diagnostics serve(debugger::Server& server, viewer::MainLoop& loop) {
    Diagnostics problems;
    while (problems.errors() == 0 && !interrupted()) problems = loop.update(server.take(loop.nextUpdate()));
    return problems;
}

/// Writes the recording to `path`, and each run that a restart ended to a new file beside it.
Diagnostics writeRuns(const std::string& path, const Game& game) {
    Diagnostics problems = writeRecording(path, *game.recorder());
    const std::size_t extension = path.size() - (scene::hasSuffix(path, ".recording") ? 10 : 0);
    int number = 0;
    for (const Game::EarlierRun& run : game.earlierRuns) {
        if (!run.restarted) continue;
        std::string file = path;
        while (scene::isFile(file) && problems.errors() == 0)
            file = std::string(path).insert(extension, fmt::format("-{}", ++number));
        if (file == path) break; // The path is a pipe or a device, or cannot be written.
        problems.add(scene::writeFile(file, {reinterpret_cast<const char*>(run.recording.data()), run.recording.size()})
                         .diagnostics());
        printLine("The run before a restart is in " + printable(file));
    }
    return problems;
}

/// Copies the files with unsaved changes to a new temporary folder, since there is nobody left to ask about them.
Diagnostics keepUnsavedFiles(const viewer::Workspace& workspace) {
    const std::string temporary = scene::toUtf8(std::filesystem::temp_directory_path());
    const std::string folder = scene::joinPath(temporary, fmt::format("wits-unsaved-{:08x}", std::random_device()()));
    const std::map<std::string, std::string> texts = workspace.unsavedFiles();
    Diagnostics problems;
    for (const std::string& file : workspace.changedFiles()) {
        const std::string copy = scene::joinPath(folder, scene::joinPath({}, "/" + file).substr(1));
        Result<> kept = scene::makeFolders(scene::folderOf(copy));
        if (kept) kept = scene::writeFile(copy, texts.at(scene::absolutePath(workspace.fullPath(file))));
        if (kept)
            printLine(fmt::format("The unsaved changes to {} are in {}", printable(file), printable(copy)), stderr);
        problems.add(kept.diagnostics());
    }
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
    if (!args.record.empty() && (*game)->recorder() == nullptr)
        return usageError("--record cannot continue a recording that needs the game's own code or other peers");
    if (!args.record.empty() && !report(scene::checkWritable(args.record).diagnostics())) return exitBadInput;
    const Result<std::unique_ptr<debugger::Server>> server = debugger::Server::open(args.port);
    if (!report(server.diagnostics())) return exitBadInput;

    viewer::LoopContext context{.game = *std::move(game), .debugStyle = args.debug, .levelFiles = inputs.levelFiles()};
    if (args.replay.empty() && !args.common.isMultiplayer())
        context.restart = [&] { return loadSceneGame(args, *registry); };
    catchInterrupts();
    viewer::MainLoop loop(std::move(context));
    announce(args, loop.game(), (*server)->address());
    const bool ran = report(serve(**server, loop));
    report(keepUnsavedFiles(loop.editor().workspace()));
    const bool saved = args.record.empty() || report(writeRuns(args.record, loop.game()));
    return flushOutput(ran && saved ? exitSuccess : exitBadInput);
}

} // namespace

int play(const PlayArgs& args) {
    return withMemoryStatus(playGame(args));
}

} // namespace wits::cli
