#include "net/session.hpp"

#include <fmt/format.h>

namespace wits::net {
namespace {

/// Just under a thirtieth of a second, however fast the world steps.
constexpr Duration publishingInterval = Duration::seconds(0.03);

void publish(Session& session) {
    if (!session.peers.all.empty()) {
        for (auto& [entity, record] : session.records) {
            if (record.running) observe(session, record);
        }
        for (auto& [id, peer] : session.peers.all) {
            if (peer.served) tellViews(session, peer);
        }
        for (auto& [entity, record] : session.records) {
            if (record.running) checkpointIfDue(session, record);
        }
        serveNewcomers(session);
        shareSpots(session);
    }
    callRoll(session);
    sendLetters(session);
}

} // namespace

Hush::~Hush() {
    world_.sim.events.erase(world_.sim.events.begin() + events_, world_.sim.events.end());
    world_.services.commands.erase(world_.services.commands.begin() + intents_, world_.services.commands.end());
}

} // namespace wits::net

namespace wits {

Session::Session(World& shared, Transport& transport, const RoomOptions& options, std::optional<net::Rights> founding)
    : facade(shared), world(WorldState::of(shared)), peers(transport, shared),
      rights(founding.value_or(net::Rights{})) {
    world.hooks.net = this;
    net::takeTimeline(*this);
    sceneHash = net::hashScene(*this);
    if (!options.player.empty()) {
        seat = net::Seat{shared.find(options.player)};
    } else if (options.spawnPlayerAt) {
        seat = net::Seat{{}, options.spawnPlayerAt};
    }

    commonsRecord().placed = true;
    for (const Entity entity : shared.entities()) {
        records[entity] = {.entity = entity, .placed = true};
        if (!founding) world::setAuthority(world, world.sim.entities.find(entity), 0, true);
    }
    net::drawIdsFromOwnRange(*this);
    if (founding) net::becomeReady(*this);
    world.bodyView.reset();
}

Session::~Session() {
    world::unlessDamaged(world, [&] { // The state of a damaged world must not reach the other peers.
        for (auto& [entity, record] : records) {
            if (record.running && !peers.all.empty() && net::changesByItself(world, slotOf(record)))
                net::checkpoint(*this, record);
        }
        for (auto& [id, peer] : peers.all) peers.send(peer, net::MessageType::farewell);
        peers.flush();

        for (auto& [entity, record] : records) {
            if (slotOf(record) == noSlot) continue;
            if (!record.running) net::resume(*this, record);
            world::setAuthority(world, slotOf(record), 0, false);
        }
        net::giveBackTimeline(*this);
        for (auto& [pending, from] : held) world.queue.push(std::move(pending));
        return true;
    });
    world.bodyView.reset();
    world.hooks.net = nullptr;
}

net::Record* Session::find(Entity entity) {
    const auto found = records.find(entity);
    return found != records.end() ? &found->second : nullptr;
}

void Session::open(Duration dt) {
    stepLength = dt;
    eventsShared = 0;
    news.clear();
    net::hearAll(*this);
    if (awaited) net::enterWhenMet(*this);
    if (!leaving.empty()) net::shutOut(*this, std::exchange(leaving, {}));
    if (std::exchange(unsettled, false)) net::reviewAll(*this);
    net::moveReplicas(*this);
    if (!peers.ready) return;
    net::deliverOwnLetters(*this);
    net::runTimeline(*this);
    net::releaseHeld(*this);
}

void Session::close() {
    net::shareEffects(*this);
    net::takeCensus(*this);
    net::shareHitsAndNoises(*this);
    if (stepLength > Duration{} && now() < nextPublishing) return;
    nextPublishing = now() + net::publishingInterval;
    if (peers.ready) net::publish(*this);
    peers.flush();
}

bool Session::take(const world::PendingCommand& pending, Entity from) {
    // The game's word on where a body is comes every step and is soon out of date, so it waits for nothing.
    if (const auto* pose = std::get_if<SetPose>(&pending.timed.command); pose != nullptr && peers.ready) {
        const Slot slot = world.sim.entities.resolve(pose->entity);
        if (world.motion.agents.has(slot) && net::recordOf(*this, slot).running) return false;
    }
    held.emplace_back(pending, from);
    if (peers.ready) net::releaseHeld(*this);
    return true;
}

Rejection Session::setOwner(Slot slot, int peer) {
    if (peer != 0 && !peers.present(peer)) return fmt::format("there is no peer {} in this room", peer);
    net::giveTo(*this, net::recordOf(*this, slot), peer);
    return {};
}

} // namespace wits
