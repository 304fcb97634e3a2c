// Sending and receiving whole entities.
#include "core/random.hpp"
#include "core/text.hpp"
#include "net/session.hpp"

#include <fmt/format.h>

namespace wits::net {
namespace {

/// Once a second in a small room, and less often in a large one, so that the cost stays about level.
Duration checkpointInterval(const Session& session) {
    return Duration::seconds(static_cast<double>(std::clamp<std::size_t>(session.records.size() / 100, 1, 10)));
}

CheckpointRef pack(Session& session, const Record& record) {
    Checkpoint::Header heading{record.entity, record.title, record.marks, record.revision, session.now()};
    if (!record.entity) return makeCheckpoint(std::move(heading), session.commons.pack());
    const Slot slot = session.slotOf(record);
    const Identity& identity = session.world.sim.entities.identity(slot);
    heading.name = identity.name;
    heading.parent = identity.parent;
    heading.hasChildren = identity.hasChildren;
    Archive archive(Archive::Purpose::wire);
    session.world.serialize(archive, slot);
    return makeCheckpoint(std::move(heading), archive.bytes());
}

/// Null if it is malformed.
CheckpointRef readWhole(Reading& reading) {
    Peer& peer = reading.peer;
    CheckpointRef base = peer.lastHeard;
    if (reading.in.flag()) {
        const auto heard = peer.heard.find(reading.in.entity());
        base = heard != peer.heard.end() ? heard->second.checkpoint : nullptr;
    }
    peer.lastHeard = readCheckpoint(reading.in, base);
    if (peer.lastHeard) peer.strain += static_cast<double>(peer.lastHeard->bytes.size()) / 8;
    return peer.lastHeard;
}

/// What a peer may have this one hold for it is in line with the size of the room.
void keep(Reading& reading, const CheckpointRef& checkpoint) {
    constexpr std::size_t mostBytes = std::size_t{64} << 20U;
    constexpr std::size_t bytesForEachEntity = std::size_t{64} << 10U;
    Peer& peer = reading.peer;
    const CheckpointRef old = std::exchange(heardOf(reading, checkpoint->heading.entity).checkpoint, checkpoint);
    peer.bytesKept += checkpoint->bytes.size() - (old ? old->bytes.size() : 0);
    reading.in.require(peer.bytesKept <= mostBytes + bytesForEachEntity * reading.session.records.size() ||
                       peer.id == reading.session.peers.host());
}

} // namespace

bool changesByItself(const WorldState& world, Slot slot) {
    return world.sim.systems.isSimulated(slot);
}

void revise(Session& session, Record& record) {
    record.revision = ++session.lastRevision * (highestPeer + 1) + static_cast<std::uint64_t>(session.self());
    record.running->checkpointDue = {};
}

void checkpointSoon(Session& session, Record& record) {
    Running& running = *record.running;
    if (!running.sent) return;
    const Duration soonest = running.sent->heading.savedAt + Duration{checkpointInterval(session).flicks / 4};
    running.checkpointDue = std::min(running.checkpointDue, soonest);
}

void checkpointIfDue(Session& session, Record& record) {
    if (session.now() >= record.running->checkpointDue) checkpoint(session, record);
}

void checkpoint(Session& session, Record& record) {
    Running& running = *record.running;
    const bool lively = changesByItself(session.world, session.slotOf(record)) && !running.gist.asleep;
    running.checkpointDue = lively ? session.world.sim.clock.nextStaggeredTick(checkpointInterval(session),
                                                                               hashCombine(record.entity.id, 0))
                                   : never;
    const CheckpointRef fresh = pack(session, record);
    if (fresh->bytes.size() > longestCheckpoint) {
        const std::string what = record.entity ? inQuotes(fresh->heading.name) : "What the room has in common";
        session.news.push_back(fmt::format("{} has grown too large to share", what));
        return;
    }

    WireWriter patch;
    if (running.sent) writeCheckpoint(patch.flag(true).entity(record.entity), *fresh, running.sent);
    for (auto& [id, peer] : session.peers.all) {
        if (!peer.served) continue;
        if (running.sent) {
            session.peers.send(peer, MessageType::checkpoint, patch);
            peer.lastSent = fresh;
        } else {
            sendWhole(session, peer, MessageType::checkpoint, fresh);
        }
    }
    record.latest = running.sent = fresh;
}

void sendWhole(Session& session, Peer& peer, MessageType item, const CheckpointRef& checkpoint) {
    WireWriter out;
    writeCheckpoint(out.flag(false), *checkpoint, std::exchange(peer.lastSent, checkpoint));
    session.peers.send(peer, item, out);
}

void hearCheckpoint(Reading& reading) {
    const CheckpointRef checkpoint = readWhole(reading);
    if (!checkpoint) return;
    // Now, while it is known whose fault it is. Most are loaded only if their runner vanishes.
    const Trial trial = tryOut(reading.session, *checkpoint);
    if (!trial.loads && checkpoint->heading.entity) strainWithTrial(reading.peer);
    reading.in.require(!trial.malformed);
    if (!reading.in.failed()) keep(reading, checkpoint);
    if (!reading.in.failed()) follow(reading.session, checkpoint->heading.entity);
}

void hearCopy(Reading& reading) {
    Session& session = reading.session;
    const CheckpointRef copy = readWhole(reading);
    if (!copy) return;
    // Its sender may have had it from another, and been unable to try it.
    if (tryOut(session, *copy).malformed) {
        strainWithTrial(reading.peer);
        return;
    }
    if (consider(session, copy, reading.peer.id, true)) {
        follow(session, copy->heading.entity);
    } else if (const Record* record = session.find(copy->heading.entity)) {
        if (record->buriedAt || record->title.newerThan(copy->heading.title)) correct(session, reading.peer, *record);
    }
}

} // namespace wits::net
