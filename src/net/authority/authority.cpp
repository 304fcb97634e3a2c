#include "net/authority/authority.hpp"

#include "net/commands/reliable_commands.hpp"
#include "net/replication/replication.hpp"

#include <fmt/format.h>

namespace wits::net {

void Authority::trackScene(std::span<const Entity> entities, bool createsRoom) {
    context_.globalEntry().instantiated = true;
    for (const Entity entity : entities) {
        context_.entities[entity] = {.entity = entity, .instantiated = true};
        if (!createsRoom) world_.setAuthority(world_.find(entity), 0, true);
    }
}

NetEntity& Authority::track(Slot slot) {
    const Entity entity = world_.idOf(slot);
    const auto [found, isNew] = context_.entities.try_emplace(entity);
    NetEntity& entry = found->second;
    if (!isNew) return entry;
    entry = {.entity = entity, .instantiated = true, .local = AuthorityState{}, .source = peers_.self()};
    replication_.startRevision(entry);
    reconcile(entry);
    return entry;
}

Rejection Authority::setOwner(Slot slot, PeerId owner) {
    if (owner != 0 && !peers_.present(owner)) return fmt::format("there is no peer {} in this room", owner);
    transfer(track(slot), owner);
    return {};
}

void Authority::transfer(NetEntity& entry, PeerId owner) {
    if (owner == entry.ownership.owner) return;
    reportOwner(entry, owner);
    entry.ownership = {entry.ownership.epoch + 1, peers_.self(), owner};
    entry.mismatches = 0;
}

void Authority::reportOwner(const NetEntity& entry, PeerId owner) {
    if (owner == entry.ownership.owner || !peers_.ready || context_.slotOf(entry) == noSlot) return;
    world_.reportOwnerChange(context_.slotOf(entry), owner);
}

void Authority::reconcile(NetEntity& entry) {
    const Slot slot = context_.slotOf(entry);
    if (entry.entity && slot == noSlot) return;
    const PeerId authority = peers_.authorityFor(entry.ownership);
    const bool belongsHere = peers_.ready && authority == peers_.self();
    if (belongsHere && !entry.local && !replication_.isCatchingUp(entry)) acquire(entry);
    if (!belongsHere && entry.local) release(entry);
    if (entry.entity) world_.setAuthority(slot, authority, !entry.local);
}

void Authority::acquire(NetEntity& entry) {
    if (entry.entity) replication_.resumeFromCheckpoint(entry);
    entry.local.emplace();
    entry.source = peers_.self();
    entry.motion.reset();
}

void Authority::release(NetEntity& entry) {
    const Slot slot = context_.slotOf(entry);
    replication_.sendHandover(entry);
    const AuthorityState last = *std::exchange(entry.local, std::nullopt);
    nextManifest_ = std::min(nextManifest_, world_.now() + Duration::seconds(0.25));
    if (slot == noSlot) return;

    if (world_.hasAgent(slot)) entry.motion = last.motion;
    entry.motionSource = 0;
    world_.setAuthority(slot, peers_.authorityFor(entry.ownership), true);
    if (last.structure) world_.showVisualState(slot, last.visual);
    world_.clearPerception(slot);
}

void Authority::reviewAll() {
    std::set<Entity> unknown;
    for (const auto& [id, peer] : peers_.all) {
        for (const auto& [entity, baseline] : peer.baselines) {
            if (!context_.entities.contains(entity)) unknown.insert(entity);
        }
    }
    for (auto& [entity, entry] : context_.entities) {
        const bool stale =
            entry.checkpoint && (!entry.instantiated || entry.revision != entry.checkpoint->header.revision);
        if (stale && !entry.local && !entry.despawnedAt) replication_.loadReplica(entry);
        acceptBestCheckpoint(entity);
    }
    for (const Entity entity : unknown) acceptBestCheckpoint(entity);
}

void Authority::resetTo(const Manifest& manifest) {
    for (auto next = context_.entities.begin(); next != context_.entities.end();) {
        NetEntity& entry = next->second;
        const auto listed = manifest.find(entry.entity);
        if (entry.entity && (listed == manifest.end() || entry.despawnedAt)) {
            despawnLocally(entry);
            next = context_.entities.erase(next);
            continue;
        }
        if (listed != manifest.end() && listed->second != entry.ownership) {
            if (entry.local) release(entry);
            entry.ownership = listed->second;
            entry.checkpoint = nullptr;
        }
        ++next;
    }
}

void Authority::takeOverAll() {
    for (auto& [entity, entry] : context_.entities) {
        if (context_.slotOf(entry) == noSlot) continue;
        if (!entry.local) replication_.resumeFromCheckpoint(entry);
        world_.setAuthority(context_.slotOf(entry), 0, false);
    }
}

void Authority::acceptBestCheckpoint(Entity entity) {
    // A change of ownership changes which peer is believed, so repeat until the ownership is stable.
    for (bool changed = true; changed;) {
        const NetEntity* before = context_.find(entity);
        const Ownership ownership = before != nullptr ? before->ownership : Ownership{};
        for (const auto& [id, peer] : peers_.all) {
            const auto baseline = peer.baselines.find(entity);
            if (baseline != peer.baselines.end() && baseline->second.checkpoint)
                tryAccept(baseline->second.checkpoint, id, false);
        }
        const NetEntity* after = context_.find(entity);
        changed = after != nullptr && after->ownership != ownership;
    }
    if (NetEntity* entry = context_.find(entity)) reconcile(*entry);
}

void Authority::onRelayedCheckpoint(const CheckpointRef& checkpoint, Peer& sender) {
    const Checkpoint::Header& header = checkpoint->header;
    if (tryAccept(checkpoint, sender.id, true)) {
        acceptBestCheckpoint(header.entity);
    } else if (const NetEntity* entry = context_.find(header.entity)) {
        if (entry->despawnedAt || entry->ownership.newerThan(header.ownership)) sendCorrection(sender, *entry);
    }
}

bool Authority::believes(const NetEntity& entry, const CheckpointRef& checkpoint, PeerId sender, bool relayed) const {
    const Ownership& claimed = checkpoint->header.ownership;
    const bool fromAuthority = sender == peers_.authorityFor(entry.ownership);
    if (entry.despawnedAt) return false;
    // A guest that could jump to the last possible epoch would keep the entity forever.
    constexpr std::uint64_t maxEpochJump = 1'000;
    if (claimed.newerThan(entry.ownership))
        return context_.trusts(sender) || (fromAuthority && claimed.epoch - entry.ownership.epoch <= maxEpochJump);
    if (claimed != entry.ownership || entry.local) return false;
    if (!entry.checkpoint && context_.trusts(sender)) return true;
    return fromAuthority && !relayed && (checkpoint != entry.checkpoint || sender != entry.source);
}

bool Authority::tryAccept(const CheckpointRef& checkpoint, PeerId sender, bool relayed) {
    const Checkpoint::Header& header = checkpoint->header;
    if (context_.find(header.entity) == nullptr) {
        if (!context_.trusts(sender)) return false;
        context_.entities[header.entity].entity = header.entity;
    }
    NetEntity& entry = context_.entities[header.entity];
    if (!believes(entry, checkpoint, sender, relayed)) return false;
    if (context_.mustStayPlainPlayer(sender, context_.slotOf(entry)) &&
        !replication_.validate(*checkpoint).isPlainPlayer)
        return false;

    if (entry.local) release(entry);
    reportOwner(entry, header.ownership.owner);
    // A peer discards commands for an entity that it does not simulate, so they must be sent again.
    if (header.ownership != entry.ownership || sender != entry.source) entry.outbox.sentTo = 0;
    if (std::exchange(entry.ownership, header.ownership) != header.ownership) entry.mismatches = 0;
    commands_.acceptAcks(entry, header.acks);
    entry.checkpoint = checkpoint;
    const bool newSource = std::exchange(entry.source, relayed ? 0 : sender) != sender;
    // A debug view shows the brain's nodes and blackboard, which only a checkpoint carries.
    const bool isWatched = entry.entity && replication_.debugViewOpen();
    if (!entry.instantiated || entry.revision != header.revision || isWatched) replication_.loadReplica(entry);
    if (newSource) replication_.showBaseline(entry);
    return true;
}

} // namespace wits::net
