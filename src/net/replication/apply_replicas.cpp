// Applies received visual state and motion to replicas, and moves them by dead reckoning with error smoothing.
#include "core/geometry.hpp"
#include "net/authority/authority.hpp"
#include "net/replication/replication.hpp"

namespace wits::net {
namespace {

/// The rates at which errors of position and yaw decay, per second.
constexpr float positionCorrectionRate = 16;
constexpr float yawCorrectionRate = 18;
/// The speed limit of a correction grows with the error, between these bounds in metres per second.
constexpr float minCorrectionSpeed = 4;
constexpr float maxCorrectionSpeed = 7;
/// A replica with a larger error than this, in metres, snaps to its position.
constexpr float snapDistance = 16;
/// A new authority waits until its replica is within this many metres of the reported position.
constexpr float maxTakeoverError = 1.5F;

void smoothToward(Pose& pose, Vec3 target, Vec3 velocity, float yaw, float seconds) {
    const Vec3 coasted = pose.position + velocity * seconds;
    const Vec3 error = target - coasted;
    const float distance = length(error);
    const Vec3 correction = clampLength(error * std::min(1.F, positionCorrectionRate * seconds),
                                        std::clamp(3 + distance / 2, minCorrectionSpeed, maxCorrectionSpeed) * seconds);
    pose.position = distance < 0.002F || distance > snapDistance ? target : coasted + correction;
    pose.velocity = velocity;
    const float turn = wrapAngle(yaw - pose.yaw);
    pose.yaw = std::abs(turn) < 0.002F ? yaw : wrapAngle(pose.yaw + turn * std::min(1.F, yawCorrectionRate * seconds));
}

} // namespace

void Replication::acceptMotion(NetEntity& entry, const DeadReckoningState& motion, PeerId source, bool teleported) {
    const Slot slot = context_.slotOf(entry);
    if (!world_.hasAgent(slot)) return;
    if (teleported || !entry.motion || !peers_.ready)
        world_.setPose(slot, {motion.position, motion.yaw, motion.velocity});
    entry.motion = motion;
    entry.motionSource = source;
}

void Replication::showBaseline(NetEntity& entry) {
    const Peer* source = peers_.find(entry.source);
    if (source == nullptr || context_.slotOf(entry) == noSlot) return;
    const auto found = source->baselines.find(entry.entity);
    if (found == source->baselines.end()) return;
    const ReceivedBaseline& baseline = found->second;
    if (baseline.visual) world_.showVisualState(context_.slotOf(entry), *baseline.visual);
    if (baseline.motion) acceptMotion(entry, *baseline.motion, source->id, false);
}

void Replication::receiveVisualStates(MessageContext& message) {
    Entity entity;
    while (const std::uint64_t gap = message.in.varint()) receiveVisualState(message, {entity.id += gap});
}

void Replication::receiveVisualState(MessageContext& message, Entity entity) {
    ReceivedBaseline& baseline = baselineFor(message, entity);
    if (!baseline.visual) baseline.visual.emplace();
    const std::optional<PoseKeyframe> keyframe = readVisualState(message.in, *baseline.visual, message.time);
    if (message.in.failed()) return;
    // A newer motion datagram may have overtaken the keyframe.
    if (keyframe && (!baseline.motion || baseline.motion->time <= message.time)) baseline.motion = keyframe->motion;
    NetEntity* entry = context_.find(entity);
    if (entry == nullptr || entry->source != message.sender.id || context_.slotOf(*entry) == noSlot) return;
    world_.showVisualState(context_.slotOf(*entry), *baseline.visual);
    if (keyframe) acceptMotion(*entry, *baseline.motion, message.sender.id, keyframe->teleported);
}

void Replication::receiveMotion(MessageContext& message) {
    Peer& peer = message.sender;
    const std::uint64_t number = message.in.varint(INT64_MAX);
    if (number > peer.datagramsReceived + 1)
        peers_.send(peer, MessageType::nack, WireWriter().varint(peer.datagramsReceived + 1).varint(number - 1));
    peer.datagramsReceived = std::max(peer.datagramsReceived, number);

    for (const auto& [entity, motion] : readMotionBatch(message.in, message.time)) {
        NetEntity* entry = context_.find(entity);
        if (entry == nullptr) continue;
        std::optional<DeadReckoningState>& last = peer.baselines[entity].motion;
        if (last && motion.time <= last->time) continue;
        last = motion;
        if (!entry->local && peers_.authorityFor(entry->ownership) == peer.id)
            acceptMotion(*entry, motion, peer.id, false);
    }
}

bool Replication::isCatchingUp(const NetEntity& entry) const {
    const Slot slot = context_.slotOf(entry);
    const Peer* source = peers_.find(entry.motionSource);
    if (!entry.motion || source == nullptr || !world_.hasAgent(slot)) return false;
    const Vec3 target = entry.motion->positionAt(source->clock);
    return context_.stepLength > Duration{} && length(world_.pose(slot).position - target) > maxTakeoverError;
}

void Replication::moveReplicas() {
    const float seconds = toSeconds(context_.stepLength);
    for (auto& [entity, entry] : context_.entities) {
        const Slot slot = entry.motion ? context_.slotOf(entry) : noSlot;
        if (!world_.hasAgent(slot) || seconds == 0) continue;
        Pose pose = world_.pose(slot);
        const Peer* source = peers_.find(entry.motionSource);
        if (source == nullptr) {
            pose.velocity = {};
            world_.setPose(slot, pose);
            continue;
        }
        const DeadReckoningState& motion = *entry.motion;
        const Vec3 target = motion.positionAt(source->clock);
        const bool stalled = source->stalled() || target == motion.positionAt(source->clock + context_.stepLength);
        smoothToward(pose, target, stalled ? Vec3{} : motion.velocity, motion.yaw, seconds);
        world_.moveReplica(slot, pose, context_.stepLength);
        // This peer may be waiting to take the entity over. See `isCatchingUp`.
        if (world_.identity(slot).authority == peers_.self()) authority_.reconcile(entry);
    }
}

} // namespace wits::net
