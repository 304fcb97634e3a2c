#include "net/session.hpp"

namespace wits {

Session::Session(World& world, Transport& transport, const RoomOptions& options,
                 const std::optional<net::Rights>& hostRights)
    : context_(world, transport, hostRights.value_or(net::Rights{})),
      membership_(context_, authority_, replication_, commands_),
      authority_(context_, membership_, replication_, commands_), replication_(context_, authority_, commands_),
      commands_(context_, membership_, authority_, replication_) {
    context_.world.setHook(this);
    commands_.takeTimeline();
    const std::uint64_t sceneHash = context_.world.hashScene(commands_.serializeTimeline());
    std::optional<net::PlayerRequest> player;
    if (!options.player.empty()) {
        player = net::PlayerRequest{world.find(options.player)};
    } else if (options.spawnPlayerAt) {
        player = net::PlayerRequest{{}, options.spawnPlayerAt};
    }
    authority_.trackScene(world.entities(), hostRights.has_value());
    membership_.start(sceneHash, player, hostRights.has_value());
    context_.world.invalidateBodies();
}

Session::~Session() {
    context_.world.runUnlessDamaged([this] { // The state of a damaged world must not reach the other peers.
        replication_.sendFinalCheckpoints();
        membership_.sayGoodbye();
        authority_.takeOverAll();
        commands_.returnToWorld();
    });
    context_.world.invalidateBodies();
    context_.world.setHook(nullptr);
}

void Session::open(Duration dt) {
    context_.stepLength = dt;
    context_.news.clear();
    replication_.beginStep();
    receiveAll();
    membership_.update();
    if (std::exchange(context_.needsReview, false)) authority_.reviewAll();
    replication_.moveReplicas();
    if (context_.peers.ready) commands_.executeDue();
}

void Session::close() {
    // Just under a thirtieth of a second, however fast the world steps.
    constexpr Duration sendInterval = Duration::seconds(0.03);
    replication_.sendEffects();
    authority_.scanEntities();
    replication_.sendHitsAndSounds();
    replication_.sendReports();
    if (context_.stepLength > Duration{} && context_.world.now() < nextSend_) return;
    nextSend_ = context_.world.now() + sendInterval;
    if (context_.peers.ready) sendUpdates();
    context_.peers.flush();
}

void Session::sendUpdates() {
    if (!context_.peers.all.empty()) {
        replication_.sendChanges();
        membership_.serveNewPeers();
        replication_.sendPerception();
    }
    authority_.sendManifestIfDue();
    commands_.sendPending();
}

} // namespace wits
