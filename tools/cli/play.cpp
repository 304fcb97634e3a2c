// `wits play`.
#include "attachment.hpp"
#include "browser.hpp"
#include "clashes.hpp"
#include "core/text.hpp"
#include "interrupts.hpp"
#include "recording.hpp"
#include "session.hpp"
#include "terminal.hpp"
#include "viewer/serving.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

using viewer::Game;
using MadeGame = Result<std::unique_ptr<Game>>;

class Peers final : public viewer::NetPeers {
public:
    Peers(std::unique_ptr<Attachment> sharing, World& world) : sharing_(std::move(sharing)), world_(world) {}

    Diagnostics step(Duration dt) override {
        Diagnostics problems = sharing_->beforeStep();
        world_.step(dt);
        problems.add(sharing_->afterStep());
        return problems;
    }
    [[nodiscard]] Entity player() const override { return sharing_->player(); }
    void setDebugView(bool open) override { sharing_->setDebugView(open); }

private:
    std::unique_ptr<Attachment> sharing_;
    World& world_;
};

MadeGame gameOfScene(const PlayCall& call, const Registry& registry) {
    const Result<Scene> scene = readScene(call.scene, registry);
    if (!scene) return scene.diagnostics();
    Result<World> made = makeWorld(*scene, {.seed = call.seed, .registry = registry});
    if (!made) return made.diagnostics();
    auto world = std::make_unique<World>(*std::move(made));
    std::unique_ptr<viewer::NetPeers> company;
    if (call.shared.withOthers()) {
        Attached sharing = share(call.shared, *scene, *world, viewer::PlayerController::startIn(*world));
        if (!sharing) return sharing.diagnostics();
        company = std::make_unique<Peers>(*std::move(sharing), *world);
    }
    auto game = std::make_unique<Game>(std::move(world), *scene, registry, std::move(company));
    game->paused = call.paused;
    if (!game->peers && !call.shared.player.empty()) {
        game->controller.player = game->world->find(call.shared.player);
        if (!game->world->bearing(game->controller.player).player)
            return makeError("this scene has no player called " + inQuotes(call.shared.player), scene->file);
    }
    return {std::move(game), scene.diagnostics()};
}

MadeGame gameOfRecording(const PlayCall& call, const Registry& registry) {
    Result<Replay> opened = readRecording(call.replay, registry, viewer::historyBytes);
    if (!opened) return opened.diagnostics();
    auto game = std::make_unique<Game>(*std::move(opened));
    // Once through, for the marks on the timeline and the snapshots to seek from.
    Diagnostics problems = playThrough(*game->recorder, [&] {
        game->eventLog.note(*game->world, game->step());
        return true;
    });
    problems.add(game->seek(0).diagnostics());
    if (problems.errors() > 0) return problems.placed(call.replay, {});
    game->paused = call.paused;
    return game;
}

/// Or nothing.
std::string misuseIn(const PlayCall& call) {
    if (call.scene.empty() && call.replay.empty()) return "give a SCENE, or a recording with --replay";
    if (call.shared.withOthers() && (!call.replay.empty() || !call.record.empty() || call.paused))
        return "a shared world cannot be paused, recorded or replayed";
    return clashIn({{"--record", call.record}}, {{"--memory", call.shared.memory}});
}

void announce(const PlayCall& call, const Game& game, const std::string& address) {
    printLine(fmt::format("Playing {} at {}", printable(game.title), address));
    const bool opened = call.noOpen || openInBrowser(address);
    printLine(opened ? "Press Ctrl+C to stop." : "Open that address in a browser. Press Ctrl+C to stop.");
    static_cast<void>(std::fflush(stdout));
}

int playGame(const PlayCall& call) {
    if (const std::string why = misuseIn(call); !why.empty()) return misuse(why);
    const Result<Registry> registry = programRegistry(call.shared.memory);
    if (!report(registry.diagnostics())) return badInput;
    const scene::ReadLog inputs;
    MadeGame game = call.replay.empty() ? gameOfScene(call, *registry) : gameOfRecording(call, *registry);
    if (!report(game.diagnostics())) return badInput;
    // A recording may replace the one that it continues.
    if (const std::string clash = clashIn({{"--record", call.record}}, inputs); !clash.empty() && call.replay.empty())
        return misuse(clash);
    if (!call.record.empty() && !report(scene::checkWritable(call.record).diagnostics())) return badInput;
    const Result<std::unique_ptr<viewer::Server>> server = viewer::Server::open(call.port);
    if (!report(server.diagnostics())) return badInput;

    viewer::Serving serving{*std::move(game), call.debug, {}, interrupted};
    if (call.replay.empty() && !call.shared.withOthers())
        serving.restart = [&] { return gameOfScene(call, *registry); };
    catchInterrupts();
    announce(call, *serving.game, (*server)->address());
    const bool ran = report(viewer::serve(**server, serving));
    const bool saved = call.record.empty() || report(writeRecording(call.record, *serving.game->recorder));
    return flushed(ran && saved ? done : badInput);
}

} // namespace

int play(const PlayCall& call) {
    return withMemoryStatus(playGame(call));
}

} // namespace wits::cli
