#include "net/session.hpp"

#include <fmt/format.h>

namespace wits {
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

Session::Session(World& shared, Transport& transport, const RoomOptions& options, std::optional<Rights> founding)
    : facade(shared), world(WorldState::of(shared)), peers(transport, shared), rights(founding.value_or(Rights{})) {
    world.hooks.net = this;
    takeTimeline(*this);
    sceneHash = hashScene(*this);
    if (!options.player.empty()) {
        seat = Seat{shared.find(options.player)};
    } else if (options.spawnPlayerAt) {
        seat = Seat{{}, options.spawnPlayerAt};
    }

    commonsRecord().placed = true;
    for (const Entity entity : shared.entities()) {
        records[entity] = {.entity = entity, .placed = true};
        if (!founding) world::setAuthority(world, world.sim.entities.find(entity), 0, true);
    }
    drawIdsFromOwnRange(*this);
    if (founding) becomeReady(*this);
    world.bodyView.reset();
}

Session::~Session() {
    world::unlessDamaged(world, [&] { // The state of a damaged world must not reach the other peers.
        for (auto& [entity, record] : records) {
            if (record.running && !peers.all.empty() && changesByItself(world, slotOf(record)))
                checkpoint(*this, record);
        }
        for (auto& [id, peer] : peers.all) peers.send(peer, Item::farewell);
        peers.flush();

        for (auto& [entity, record] : records) {
            if (slotOf(record) == noSlot) continue;
            if (!record.running) resume(*this, record);
            world::setAuthority(world, slotOf(record), 0, false);
        }
        giveBackTimeline(*this);
        for (auto& [pending, from] : held) world.queue.push(std::move(pending));
        return true;
    });
    world.bodyView.reset();
    world.hooks.net = nullptr;
}

Record* Session::find(Entity entity) {
    const auto found = records.find(entity);
    return found != records.end() ? &found->second : nullptr;
}

void Session::open(Duration dt) {
    stepLength = dt;
    eventsShared = 0;
    news.clear();
    hearAll(*this);
    if (awaited) enterWhenMet(*this);
    if (!leaving.empty()) shutOut(*this, std::exchange(leaving, {}));
    if (std::exchange(unsettled, false)) reviewAll(*this);
    moveReplicas(*this);
    if (!peers.ready) return;
    deliverOwnLetters(*this);
    runTimeline(*this);
    releaseHeld(*this);
}

void Session::close() {
    shareEffects(*this);
    takeCensus(*this);
    shareHitsAndNoises(*this);
    if (stepLength > Duration{} && now() < nextPublishing) return;
    nextPublishing = now() + publishingInterval;
    if (peers.ready) publish(*this);
    peers.flush();
}

bool Session::take(const world::PendingCommand& pending, Entity from) {
    // The game's word on where a body is comes every step and is soon out of date, so it waits for nothing.
    if (const auto* pose = std::get_if<SetPose>(&pending.timed.command); pose != nullptr && peers.ready) {
        const Slot slot = world.sim.entities.resolve(pose->entity);
        if (world.motion.agents.has(slot) && recordOf(*this, slot).running) return false;
    }
    held.emplace_back(pending, from);
    if (peers.ready) releaseHeld(*this);
    return true;
}

Rejection Session::setOwner(Slot slot, int peer) {
    if (peer != 0 && !peers.present(peer)) return fmt::format("there is no peer {} in this room", peer);
    giveTo(*this, recordOf(*this, slot), peer);
    return {};
}

} // namespace wits
