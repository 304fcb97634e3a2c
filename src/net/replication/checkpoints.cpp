// Schedules, sends and receives checkpoints.
#include "core/random.hpp"
#include "core/text.hpp"
#include "net/authority/authority.hpp"
#include "net/replication/replication.hpp"

#include <fmt/format.h>

namespace wits::net {
namespace {

/// The rate cost of a checkpoint that fails to load, after which the validation world has to be rebuilt.
constexpr double failedValidationCost = 10 * Peer::packetCost;

/// Reads a checkpoint as a delta from the baseline that the message names. Returns null if it is malformed.
CheckpointRef readCheckpointMessage(MessageContext& message) {
    Peer& peer = message.sender;
    CheckpointRef base = peer.lastCheckpointReceived;
    if (message.in.flag()) {
        const auto baseline = peer.baselines.find(message.in.entity());
        base = baseline != peer.baselines.end() ? baseline->second.checkpoint : nullptr;
    }
    peer.lastCheckpointReceived = readCheckpoint(message.in, base);
    if (peer.lastCheckpointReceived)
        peer.rateCost += static_cast<double>(peer.lastCheckpointReceived->bytes.size()) / 8;
    return peer.lastCheckpointReceived;
}

} // namespace

/// Returns one second in a small room and up to ten in a large one, which keeps the bandwidth about constant.
Duration Replication::checkpointInterval() const {
    return Duration::seconds(static_cast<double>(std::clamp<std::size_t>(context_.entities.size() / 100, 1, 10)));
}

void Replication::startRevision(NetEntity& entry) {
    // Including the peer id keeps the revisions of different peers distinct.
    entry.revision = ++revisionCount_ * (highestPeer + 1) + static_cast<std::uint64_t>(peers_.self());
    entry.local->checkpointDue = {};
}

void Replication::scheduleCheckpointSoon(NetEntity& entry) {
    AuthorityState& local = *entry.local;
    if (!local.lastSent) return;
    const Duration soonest = local.lastSent->header.savedAt + Duration{checkpointInterval().flicks / 4};
    local.checkpointDue = std::min(local.checkpointDue, soonest);
}

CheckpointRef Replication::capture(const NetEntity& entry) {
    Checkpoint::Header header{entry.entity, entry.ownership, entry.acks, entry.revision, world_.now()};
    if (!entry.entity) return makeCheckpoint(std::move(header), world_.globalState().save());
    const Slot slot = context_.slotOf(entry);
    const Identity& identity = world_.identity(slot);
    header.name = identity.name;
    header.parent = identity.parent;
    header.hasChildren = identity.hasChildren;
    return makeCheckpoint(std::move(header), world_.saveEntity(slot));
}

void Replication::sendCheckpoint(NetEntity& entry) {
    AuthorityState& local = *entry.local;
    const bool active = world_.isSimulated(context_.slotOf(entry)) && !local.priority.asleep;
    local.checkpointDue =
        active ? world_.clock().nextStaggeredTick(checkpointInterval(), hashCombine(entry.entity.id, 0)) : never;
    const CheckpointRef checkpoint = capture(entry);
    if (checkpoint->bytes.size() > maxCheckpointBytes) {
        const std::string what = entry.entity ? inQuotes(checkpoint->header.name) : "What the room has in common";
        context_.news.push_back(fmt::format("{} has grown too large to share", what));
        return;
    }

    WireWriter delta;
    if (local.lastSent) writeCheckpoint(delta.flag(true).entity(entry.entity), *checkpoint, local.lastSent);
    for (auto& [id, peer] : peers_.all) {
        if (!peer.subscribed) continue;
        if (local.lastSent) {
            peers_.send(peer, MessageType::checkpoint, delta);
            peer.lastCheckpointSent = checkpoint;
        } else {
            sendWithoutBaseline(peer, MessageType::checkpoint, checkpoint);
        }
    }
    entry.checkpoint = local.lastSent = checkpoint;
}

void Replication::sendWithoutBaseline(Peer& peer, MessageType type, const CheckpointRef& checkpoint) {
    WireWriter out;
    writeCheckpoint(out.flag(false), *checkpoint, std::exchange(peer.lastCheckpointSent, checkpoint));
    peers_.send(peer, type, out);
}

void Replication::sendFinalCheckpoints() {
    if (peers_.all.empty()) return;
    for (auto& [entity, entry] : context_.entities) {
        if (entry.local && world_.isSimulated(context_.slotOf(entry))) sendCheckpoint(entry);
    }
}

ReceivedBaseline& Replication::baselineFor(MessageContext& message, Entity entity) {
    constexpr std::size_t maxUnknownEntities = 20'000;
    Peer& peer = message.sender;
    message.in.require(peer.baselines.size() <= context_.entities.size() + maxUnknownEntities ||
                       peer.id == peers_.host());
    return peer.baselines[entity];
}

/// The memory that a guest's baselines may take is limited in proportion to the number of entities.
void Replication::storeBaseline(MessageContext& message, const CheckpointRef& checkpoint) {
    constexpr std::size_t baseBytes = std::size_t{64} << 20U;
    constexpr std::size_t bytesPerEntity = std::size_t{64} << 10U;
    Peer& peer = message.sender;
    const CheckpointRef old = std::exchange(baselineFor(message, checkpoint->header.entity).checkpoint, checkpoint);
    peer.baselineBytes += checkpoint->bytes.size() - (old ? old->bytes.size() : 0);
    message.in.require(peer.baselineBytes <= baseBytes + bytesPerEntity * context_.entities.size() ||
                       peer.id == peers_.host());
}

void Replication::receiveCheckpoint(MessageContext& message) {
    const CheckpointRef checkpoint = readCheckpointMessage(message);
    if (!checkpoint) return;
    // Validate now, while the sender can be blamed. Most checkpoints are loaded only if their authority disappears.
    const world::ValidationResult result = validate(*checkpoint);
    if (!result.loads && checkpoint->header.entity) message.sender.rateCost += failedValidationCost;
    message.in.require(!result.malformed);
    if (!message.in.failed()) storeBaseline(message, checkpoint);
    if (!message.in.failed()) authority_.acceptBestCheckpoint(checkpoint->header.entity);
}

void Replication::receiveRelayedCheckpoint(MessageContext& message) {
    const CheckpointRef checkpoint = readCheckpointMessage(message);
    if (!checkpoint) return;
    // The sender is not kicked for a malformed one, since it may have been unable to validate what it relays.
    if (validate(*checkpoint).malformed) {
        message.sender.rateCost += failedValidationCost;
    } else {
        authority_.onRelayedCheckpoint(checkpoint, message.sender);
    }
}

} // namespace wits::net
