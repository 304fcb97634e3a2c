// Keeps the peers in agreement on which entities exist. Each peer regularly broadcasts a manifest of the entities that
// it simulates, and any peer with newer information replies with a correction (anti-entropy).
#include "net/authority/authority.hpp"
#include "net/commands/reliable_commands.hpp"
#include "net/membership/membership.hpp"
#include "net/replication/replication.hpp"

namespace wits::net {
namespace {

constexpr Duration manifestInterval = Duration::seconds(2);
/// Longer than an acknowledged command is kept, so that a resent spawn cannot bring the entity back.
constexpr Duration tombstoneLifetime = Duration::seconds(120);
constexpr Duration abandonedPlayerTimeout = Duration::seconds(60);
/// A few manifests can be wrong just because they crossed with a change in flight.
constexpr int maxMismatches = 3;

WireWriter encodeTombstone(const NetEntity& entry) {
    WireWriter out;
    writeAcks(out.entity(entry.entity), entry.acks);
    return out;
}

Manifest readManifest(WireReader& in) {
    Manifest manifest;
    Entity entity;
    for (std::size_t left = in.length(); left > 0 && !in.failed(); --left) {
        entity.id += in.varint();
        manifest[entity] = readOwnership(in);
    }
    return manifest;
}

} // namespace

void Authority::scanEntities() {
    std::size_t tracked = 0;
    for (auto& [entity, entry] : context_.entities) {
        if (!entity || !entry.instantiated || entry.despawnedAt) continue;
        if (world_.find(entity) != noSlot) {
            ++tracked;
        } else {
            despawnEverywhere(entry);
        }
    }
    for (Slot slot = 0; tracked != world_.entityCount() && slot < world_.slotCount(); ++slot) {
        if (world_.idOf(slot)) track(slot);
    }
}

void Authority::despawnLocally(NetEntity& entry) {
    if (const Slot slot = context_.slotOf(entry); slot != noSlot) world_.despawnSilently(slot);
    entry.despawnedAt = world_.now();
    entry.local.reset();
    entry.checkpoint = nullptr;
    commands_.rejectUnacknowledged(entry);
    context_.needsReview = true;
}

void Authority::despawnEverywhere(NetEntity& entry) {
    despawnLocally(entry);
    peers_.broadcast(MessageType::tombstone, encodeTombstone(entry));
}

void Authority::receiveTombstone(MessageContext& message) {
    const Entity entity = message.in.entity();
    const AckTable acks = readAcks(message.in);
    message.in.require(static_cast<bool>(entity));
    const NetEntity* known = context_.find(entity);
    const bool fromAuthority = known != nullptr && peers_.authorityFor(known->ownership) == message.sender.id;
    if (message.in.failed() || !(fromAuthority || context_.trusts(message.sender.id))) return;
    NetEntity& entry = context_.entities[entity];
    entry.entity = entity;
    for (const auto& [peer, sequence] : acks) entry.acks[peer] = std::max(entry.acks[peer], sequence);
    if (!entry.despawnedAt) despawnLocally(entry);
}

void Authority::sendCorrection(Peer& peer, const NetEntity& entry) {
    if (!peer.subscribed) return;
    if (entry.despawnedAt) {
        peers_.send(peer, MessageType::tombstone, encodeTombstone(entry));
    } else if (!entry.local && entry.checkpoint) {
        replication_.sendWithoutBaseline(peer, MessageType::relayedCheckpoint, entry.checkpoint);
    }
}

/// Returns whether the entity is a player that was spawned for a peer that has since gone.
bool Authority::isAbandonedPlayer(const NetEntity& entry) const {
    const PeerId owner = entry.ownership.owner;
    return membership_.hasBeenGoneFor(owner, abandonedPlayerTimeout) && creatorOf(entry.entity) == owner &&
           world_.isPlayer(entry.entity);
}

void Authority::sendManifestIfDue() {
    if (world_.now() < nextManifest_) return;
    nextManifest_ = world_.now() + manifestInterval;
    std::erase_if(context_.entities, [&](const auto& each) {
        return each.second.despawnedAt && world_.now() > *each.second.despawnedAt + tombstoneLifetime;
    });

    WireWriter list;
    std::size_t count = 0;
    Entity previous;
    for (auto& [entity, entry] : context_.entities) {
        if (entry.local && isAbandonedPlayer(entry)) despawnEverywhere(entry);
        if (!entry.local) continue;
        writeOwnership(list.varint(entity.id - std::exchange(previous, entity).id), entry.ownership);
        ++count;
    }
    peers_.broadcast(MessageType::manifest, WireWriter().time(context_.roomTime()).varint(count).raw(list.bytes));
}

void Authority::receiveManifest(MessageContext& message) {
    Peer& peer = message.sender;
    const Duration roomTime = message.in.time();
    const Manifest manifest = readManifest(message.in);
    peer.rateCost += static_cast<double>(context_.entities.size());
    if (message.in.failed()) return;
    peer.pruneBaselines(manifest);
    if (!peers_.ready || !peer.ready) return;
    if (peer.id == peers_.host()) context_.roomTimeOffset = roomTime - world_.now();

    for (auto& [entity, entry] : context_.entities) {
        const auto listed = manifest.find(entity);
        const bool isWrong = listed != manifest.end()
                                 ? entry.despawnedAt || entry.ownership.newerThan(listed->second)
                                 : !entry.despawnedAt && peers_.authorityFor(entry.ownership) == peer.id;
        if (isWrong) {
            sendCorrection(peer, entry);
            countMismatch(entry.mismatches);
        } else if (listed != manifest.end()) {
            entry.mismatches = 0;
        }
    }
    if (std::ranges::all_of(manifest, [&](const auto& each) { return context_.entities.contains(each.first); })) {
        peer.unknownManifests = 0;
    } else if (peers_.host() != peers_.self()) {
        countMismatch(peer.unknownManifests);
    } else if (!context_.rights.guestsAreTrusted() && ++peer.unknownManifests > maxMismatches) {
        peer.unknownManifests = 0;
        membership_.scheduleWelcome(peer);
    }
}

/// Untrusted guests cannot correct each other, so a guest that keeps disagreeing asks the host for a new welcome.
void Authority::countMismatch(int& mismatches) {
    Peer* host = peers_.find(peers_.host());
    mismatches = std::min(mismatches, maxMismatches) + 1;
    if (host == nullptr || context_.rights.guestsAreTrusted() || mismatches <= maxMismatches ||
        world_.now() < nextWelcomeRequest_)
        return;
    peers_.send(*host, MessageType::welcomeRequest);
    nextWelcomeRequest_ = world_.now() + manifestInterval + manifestInterval;
    mismatches = 0;
}

} // namespace wits::net
