// Which entities there are. A runner announces what it runs, and whoever knows better corrects it; that mends whatever
// was missed while a connection was down.
#include "net/session.hpp"

namespace wits::net {
namespace {

constexpr Duration rollInterval = Duration::seconds(2);
/// Longer than a letter is kept, so that no spawn is done again.
constexpr Duration graveLasts = Duration::seconds(120);
constexpr Duration playerWaitsForItsPeer = Duration::seconds(60);
/// More announcements than can cross with a change that is on its way.
constexpr int mostDisputes = 3;

WireWriter graveOf(const Record& record) {
    WireWriter out;
    writeMarks(out.entity(record.entity), record.marks);
    return out;
}

/// A player that was spawned for a peer goes when that peer has.
bool isAbandoned(const Session& session, const Record& record) {
    const auto gone = session.missing.find(record.title.owner);
    return gone != session.missing.end() && session.now() >= gone->second + playerWaitsForItsPeer &&
           peerThatMade(record.entity) == record.title.owner && isPlayer(session.world, record.entity);
}

/// Where guests are not believed, they cannot correct each other. One that stays at odds asks for the host's word.
void noteDispute(Session& session, int& disputes) {
    Peer* host = session.peers.find(session.peers.host());
    disputes = std::min(disputes, mostDisputes) + 1;
    if (host == nullptr || session.rights.amongFriends() || disputes <= mostDisputes ||
        session.now() < session.nextAsking)
        return;
    session.peers.send(*host, MessageType::ask);
    session.nextAsking = session.now() + rollInterval + rollInterval;
    disputes = 0;
}

std::map<Entity, Ownership> readRoll(WireReader& in) {
    std::map<Entity, Ownership> titles;
    Entity entity;
    for (std::size_t left = in.length(); left > 0 && !in.failed(); --left) {
        entity.id += in.count();
        titles[entity] = readTitle(in);
    }
    return titles;
}

} // namespace

void takeCensus(Session& session) {
    Entities& entities = session.world.sim.entities;
    std::size_t known = 0;
    for (auto& [entity, record] : session.records) {
        if (!entity || !record.placed || record.buriedAt) continue;
        if (entities.find(entity) != noSlot) {
            ++known;
        } else {
            buryEverywhere(session, record);
        }
    }
    for (Slot slot = 0; known != entities.count() && slot < entities.slots(); ++slot) {
        if (entities.id(slot)) recordOf(session, slot);
    }
}

void bury(Session& session, Record& record) {
    if (const Slot slot = session.slotOf(record); slot != noSlot) {
        const Hush hush(session.world);
        world::despawn(session.world, slot);
    }
    record.buriedAt = session.now();
    record.running.reset();
    record.latest = nullptr;
    returnLetters(session, record);
    session.unsettled = true;
}

void buryEverywhere(Session& session, Record& record) {
    bury(session, record);
    session.peers.broadcast(MessageType::grave, graveOf(record));
}

void hearGrave(Reading& reading) {
    Session& session = reading.session;
    const Entity entity = reading.in.entity();
    const AckTable marks = readMarks(reading.in);
    reading.in.require(static_cast<bool>(entity));
    const Record* known = session.find(entity);
    const bool fromRunner = known != nullptr && session.peers.rightful(known->title) == reading.peer.id;
    if (reading.in.failed() || !(fromRunner || session.trusts(reading.peer.id))) return;
    Record& record = session.records[entity];
    record.entity = entity;
    for (const auto& [peer, number] : marks) record.marks[peer] = std::max(record.marks[peer], number);
    if (!record.buriedAt) bury(session, record);
}

void correct(Session& session, Peer& peer, const Record& record) {
    if (!peer.served) return;
    if (record.buriedAt) {
        session.peers.send(peer, MessageType::grave, graveOf(record));
    } else if (!record.running && record.latest) {
        sendWhole(session, peer, MessageType::copy, record.latest);
    }
}

void callRoll(Session& session) {
    if (session.now() < session.nextRoll) return;
    session.nextRoll = session.now() + rollInterval;
    std::erase_if(session.records, [&](const auto& each) {
        return each.second.buriedAt && session.now() > *each.second.buriedAt + graveLasts;
    });

    WireWriter list;
    std::size_t count = 0;
    Entity before;
    for (auto& [entity, record] : session.records) {
        if (record.running && isAbandoned(session, record)) buryEverywhere(session, record);
        if (!record.running) continue;
        writeTitle(list.count(entity.id - std::exchange(before, entity).id), record.title);
        ++count;
    }
    session.peers.broadcast(MessageType::roll,
                            WireWriter().time(session.now() + session.timelineLead).count(count).raw(list.bytes));
}

void hearRoll(Reading& reading) {
    Session& session = reading.session;
    Peer& peer = reading.peer;
    const Duration roomTime = reading.in.time();
    const std::map<Entity, Ownership> titles = readRoll(reading.in);
    peer.strain += static_cast<double>(session.records.size());
    if (reading.in.failed()) return;
    peer.forgetAllBut(titles);
    if (!session.peers.ready || !peer.ready) return;
    if (peer.id == session.peers.host()) session.timelineLead = roomTime - session.now();

    for (auto& [entity, record] : session.records) {
        const auto listed = titles.find(entity);
        const bool isWrong = listed != titles.end()
                                 ? record.buriedAt || record.title.newerThan(listed->second)
                                 : !record.buriedAt && session.peers.rightful(record.title) == peer.id;
        if (isWrong) {
            correct(session, peer, record);
            noteDispute(session, record.disputes);
        } else if (listed != titles.end()) {
            record.disputes = 0;
        }
    }
    if (std::ranges::all_of(titles, [&](const auto& each) { return session.records.contains(each.first); })) {
        peer.strangeRolls = 0;
    } else if (session.peers.host() != session.self()) {
        noteDispute(session, peer.strangeRolls);
    } else if (!session.rights.amongFriends() && ++peer.strangeRolls > mostDisputes) {
        peer.strangeRolls = 0;
        oweWelcome(session, peer);
    }
}

} // namespace wits::net
