// Who runs what.
#include "net/session.hpp"

namespace wits::net {
namespace {

void reportOwner(Session& session, const Record& record, PeerId owner) {
    if (owner == record.title.owner || !session.peers.ready || session.slotOf(record) == noSlot) return;
    session.world.sim.report(EventType::ownerChanged, session.slotOf(record),
                             {.ticket = static_cast<std::uint64_t>(owner)});
}

void takeOver(Session& session, Record& record) {
    if (record.entity) resume(session, record);
    record.running.emplace();
    record.source = session.self();
    record.course.reset();
}

bool deservesBelief(const Session& session, const Record& record, const CheckpointRef& checkpoint, PeerId sender,
                    bool isCopy) {
    const Ownership& title = checkpoint->heading.title;
    const bool fromRunner = sender == session.peers.rightful(record.title);
    if (record.buriedAt) return false;
    // A guest that could leap to the last epoch would have the entity for good.
    constexpr std::uint64_t longestLeap = 1'000;
    if (title.newerThan(record.title))
        return session.trusts(sender) || (fromRunner && title.epoch - record.title.epoch <= longestLeap);
    if (title != record.title || record.running) return false;
    if (!record.latest && session.trusts(sender)) return true;
    return fromRunner && !isCopy && (checkpoint != record.latest || sender != record.source);
}

} // namespace

Record& recordOf(Session& session, Slot slot) {
    const Entity entity = session.world.sim.entities.id(slot);
    const auto [found, isNew] = session.records.try_emplace(entity);
    Record& record = found->second;
    if (!isNew) return record;
    record = {.entity = entity, .placed = true, .running = Running{}, .source = session.self()};
    revise(session, record);
    reconcile(session, record);
    return record;
}

bool consider(Session& session, const CheckpointRef& checkpoint, PeerId sender, bool isCopy) {
    const Checkpoint::Header& heading = checkpoint->heading;
    if (session.find(heading.entity) == nullptr) {
        if (!session.trusts(sender)) return false;
        session.records[heading.entity].entity = heading.entity;
    }
    Record& record = session.records[heading.entity];
    if (!deservesBelief(session, record, checkpoint, sender, isCopy)) return false;
    if (keepsPlain(session, sender, session.slotOf(record)) && !tryOut(session, *checkpoint).isPlainPlayer)
        return false;

    if (record.running) standDown(session, record);
    reportOwner(session, record, heading.title.owner);
    // Letters that were sent while it was elsewhere have been thrown away.
    if (heading.title != record.title || sender != record.source) record.outbox.sentTo = 0;
    if (std::exchange(record.title, heading.title) != heading.title) record.disputes = 0;
    record.marks = heading.marks;
    // Or it could be marked as having taken in letters that have yet to be written.
    if (record.markOf(session.self()) > session.lastLetter) record.marks[session.self()] = session.lastLetter;
    record.latest = checkpoint;
    const bool newSource = std::exchange(record.source, isCopy ? 0 : sender) != sender;
    if (!record.placed || record.revision != heading.revision) loadReplica(session, record);
    if (newSource) showHeard(session, record);
    return true;
}

void follow(Session& session, Entity entity) {
    // A new title makes another peer's word the one to take.
    for (bool more = true; more;) {
        const Record* before = session.find(entity);
        const Ownership title = before != nullptr ? before->title : Ownership{};
        for (const auto& [id, peer] : session.peers.all) {
            const auto heard = peer.heard.find(entity);
            if (heard != peer.heard.end() && heard->second.checkpoint)
                consider(session, heard->second.checkpoint, id, false);
        }
        const Record* after = session.find(entity);
        more = after != nullptr && after->title != title;
    }
    if (Record* record = session.find(entity)) reconcile(session, *record);
}

void reconcile(Session& session, Record& record) {
    const Slot slot = session.slotOf(record);
    if (record.entity && slot == noSlot) return;
    const PeerId runner = session.peers.rightful(record.title);
    const bool runsHere = session.peers.ready && runner == session.self();
    if (runsHere && !record.running && !isCatchingUp(session, record)) takeOver(session, record);
    if (!runsHere && record.running) standDown(session, record);
    if (record.entity) world::setAuthority(session.world, slot, runner, !record.running);
}

void standDown(Session& session, Record& record) {
    const Slot slot = session.slotOf(record);
    shareEffects(session);
    if (slot != noSlot) tellLastView(session, record);
    if (slot != noSlot || !record.entity) checkpoint(session, record);
    const Running last = *std::exchange(record.running, std::nullopt);
    session.nextRoll = std::min(session.nextRoll, session.now() + Duration::seconds(0.25));
    if (slot == noSlot) return;

    if (session.world.motion.agents.has(slot)) record.course = last.course;
    record.guide = 0;
    world::setAuthority(session.world, slot, session.peers.rightful(record.title), true);
    if (last.shape) showLook(session.world, slot, last.look);
    if (senses::Sensor* sensor = session.world.senses.sensors.find(slot)) sensor->spots.clear();
}

void reviewAll(Session& session) {
    std::set<Entity> unknown;
    for (const auto& [id, peer] : session.peers.all) {
        for (const auto& [entity, heard] : peer.heard) {
            if (!session.records.contains(entity)) unknown.insert(entity);
        }
    }
    for (auto& [entity, record] : session.records) {
        const bool behind = record.latest && (!record.placed || record.revision != record.latest->heading.revision);
        if (behind && !record.running && !record.buriedAt) loadReplica(session, record);
        follow(session, entity);
    }
    for (const Entity entity : unknown) follow(session, entity);
}

void giveTo(Session& session, Record& record, PeerId owner) {
    if (owner == record.title.owner) return;
    reportOwner(session, record, owner);
    record.title = {record.title.epoch + 1, session.self(), owner};
    record.disputes = 0;
}

} // namespace wits::net
