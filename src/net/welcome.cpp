// Bringing a peer up to date. Each peer sends it all that runs there; the host adds a list of everything, and copies of
// what others run.
#include "net/session.hpp"

namespace wits::net {
namespace {

void serve(Session& session, Peer& peer) {
    peer.served = true;
    tellViews(session, peer);
    for (const auto& [entity, record] : session.records) {
        if (record.running && record.running->sent)
            sendWhole(session, peer, MessageType::checkpoint, record.running->sent);
    }
}

void welcome(Session& session, Peer& peer) {
    WireWriter list;
    list.count(session.rights.commands).time(session.now() + session.timelineLead);
    for (const auto& [entity, record] : session.records) {
        if (!record.buriedAt) writeTitle(list.flag(true).entity(entity), record.title);
    }
    session.peers.send(peer, MessageType::welcome, list.flag(false));
    for (const auto& [entity, record] : session.records) {
        if (!record.buriedAt) correct(session, peer, record);
    }
    WireWriter others;
    others.count(session.peers.all.size());
    for (const auto& [id, other] : session.peers.all) others.peer(id);
    session.peers.send(peer, MessageType::welcomed, others);
}

/// Gives up whatever this peer has believed or done that the host does not know of.
void submitTo(Session& session, const std::map<Entity, Ownership>& titles) {
    for (auto next = session.records.begin(); next != session.records.end();) {
        Record& record = next->second;
        const auto listed = titles.find(record.entity);
        if (record.entity && (listed == titles.end() || record.buriedAt)) {
            bury(session, record);
            next = session.records.erase(next);
            continue;
        }
        if (listed != titles.end() && listed->second != record.title) {
            if (record.running) standDown(session, record);
            record.title = listed->second;
            record.latest = nullptr;
        }
        ++next;
    }
    const std::optional<Seat>& seat = session.seat;
    if (session.peers.ready && seat && seat->spawnAt && !titles.contains(seat->player))
        post(session, session.commonsRecord(), {.content = *seat});
}

} // namespace

void serveNewcomers(Session& session) {
    for (auto& [id, peer] : session.peers.all) {
        if (peer.greeted && !peer.served) serve(session, peer);
        if (peer.served && session.peers.host() == session.self() && std::exchange(peer.wantsWelcome, false))
            welcome(session, peer);
    }
}

void hearWelcome(Reading& reading) {
    Session& session = reading.session;
    WireReader& in = reading.in;
    const Rights rights{in.count()};
    const Duration roomTime = in.time();
    std::map<Entity, Ownership> titles;
    while (in.flag()) {
        const Entity entity = in.entity();
        titles[entity] = readTitle(in);
    }
    if (in.failed() || reading.peer.id != session.peers.host()) return;
    session.rights = rights;
    session.timelineLead = roomTime - session.now();
    if (!session.peers.ready || !rights.amongFriends()) submitTo(session, titles);
    session.unsettled = true;
}

void hearWelcomed(Reading& reading) {
    Session& session = reading.session;
    Session::Awaited awaited;
    for (std::size_t left = reading.in.length(); left > 0; --left) awaited.peers.insert(reading.in.peer());
    awaited.peers.erase(session.self());
    if (!session.peers.ready && reading.peer.id == session.peers.host()) session.awaited = std::move(awaited);
}

void enterWhenMet(Session& session) {
    Session::Awaited& awaited = *session.awaited;
    std::erase_if(awaited.peers,
                  [&](PeerId id) { return session.peers.find(id) != nullptr && session.peers.find(id)->greeted; });
    awaited.patience -= session.secondsPassed();
    if ((!awaited.peers.empty() && awaited.patience > 0) || !session.rejection.empty()) return;
    session.awaited.reset();
    reviewAll(session);
    becomeReady(session);
}

void becomeReady(Session& session) {
    session.peers.ready = true;
    for (auto& [id, peer] : session.peers.all) session.peers.send(peer, MessageType::ready);
    noteMembers(session);
    if (!session.seat) return;
    Seat& seat = *session.seat;
    if (seat.spawnAt) seat.player = session.world.sim.entities.reserve();
    if (Record* record = session.find(seat.spawnAt ? Entity{} : seat.player); record != nullptr && !record->buriedAt) {
        post(session, *record, {.content = seat});
    } else {
        session.leaving = "its player has been despawned";
    }
}

} // namespace wits::net
