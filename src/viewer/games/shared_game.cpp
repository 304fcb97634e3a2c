#include "viewer/games/shared_game.hpp"

#include "core/exceptions.hpp"
#include "world/world_access.hpp"

namespace wits::viewer {

SharedGame::SharedGame(std::unique_ptr<World> owned, Scene source, std::unique_ptr<NetPeers> peers, bool hasNewPlayer)
    : Game(Mode::shared, {}, std::move(source)), owned_(std::move(owned)), peers_(std::move(peers)) {
    world = owned_.get();
    world::hooksOf(*world).observer = this;
    controller.player = peers_->player();
    if (const std::optional<Vec3> place = hasNewPlayer ? controller.freePlaceNearby(*world) : std::nullopt)
        world->send(Teleport{controller.player, place});
}

void SharedGame::startRecording() {
    recorder_.emplace(*world, scene->navigation, RecorderOptions{title});
    setDebugView(true);
}

Diagnostics SharedGame::advance() {
    const std::span<const TimedCommand> timeline = scene ? scene->timeline : std::span<const TimedCommand>();
    if (std::optional<Command> move = controller.move(*world, liveStep, timeline)) world->send(std::move(*move));
    if (Diagnostics problems = peers_->step(liveStep); problems.errors() > 0) return problems;
    if (world->damaged()) throwOutOfMemory(); // main reports it.
    controller.player = peers_->player();
    profile.record(world->stats());
    eventLog.addStatesOfReplicas(*world, step());
    for (const std::string& line : peers_->news()) notify(line);
    for (const Event& event : world->events()) {
        if (event.type == EventType::rejected && event.file().empty()) notify(std::string(event.message()));
    }
    return {};
}

Result<> SharedGame::edit(const TimedCommand& change) {
    world->schedule(change);
    return Done{};
}

} // namespace wits::viewer
