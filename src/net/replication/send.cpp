// Sends each peer the visual state and motion of locally simulated entities. Updates are precise near that peer's
// player, and coarser and less frequent with distance (interest management).
#include "net/replication/replication.hpp"

namespace wits::net {
namespace {

/// An entity within this many metres of a peer's player gets full precision. The range is a little larger than the
/// documented one, so that an approaching entity has been corrected by the time that it gets there.
constexpr float nearRange = 33;
/// The dead reckoning error that triggers an update at full precision, in metres.
constexpr float nearPositionError = 0.18F;
/// The yaw errors that trigger an update, in radians. An error is more visible on a player or a standing NPC.
constexpr float strictYawError = 0.1F;
constexpr float looseYawError = 0.4F;
constexpr Duration heartbeatInterval = Duration::seconds(0.1);
constexpr Duration heartbeatsLinger = Duration::seconds(0.4);
constexpr std::size_t visualBatchBytes = 4'096;

/// How much one entity matters to one peer.
struct Relevancy {
    /// 0 within `nearRange`, rising to 1 at twice that distance.
    float remoteness = 0;

    [[nodiscard]] Duration interval(float nearSeconds, float farSeconds) const {
        return Duration::seconds(nearSeconds + (farSeconds - nearSeconds) * remoteness);
    }
};

/// Returns the position of a peer's player. A peer that has none may be looking anywhere.
std::optional<Vec3> viewpointOf(SessionContext& context, PeerId peer) {
    return context.world.findPlayerPosition([&context, peer](Entity player) {
        const NetEntity* entry = context.find(player);
        return entry != nullptr && entry->ownership.owner == peer;
    });
}

bool isVisualDue(const VisualState& visual, const SentBaseline& sent, Relevancy relevancy, Duration now) {
    if (!sent.visual) return true;
    const VisualState& old = *sent.visual;
    if (visual == old) return false;
    if (visual.state != old.state || visual.label != old.label || visual.pose != old.pose ||
        visual.phase != old.phase || visual.aimPoint.has_value() != old.aimPoint.has_value() ||
        visual.health < old.health)
        return true;
    const Duration age = now - sent.visualSentAt;
    if (visual.aimPoint != old.aimPoint) return age >= relevancy.interval(0.09F, 1);
    const bool minor =
        visual.health == old.health && std::abs(visual.alert - old.alert) < 10 && visual.alert % 100 != 0;
    return age >= (minor ? relevancy.interval(1, 2) : relevancy.interval(0.2F, 1));
}

/// Builds `visualStates` messages for one peer. Entities must be added in ascending order. Each state starts with the
/// difference of its id from the previous one, and a 0 ends the list.
class VisualBatch {
public:
    VisualBatch(SessionContext& context, Peer& peer) : context_(context), peer_(peer) {}

    void add(const NetEntity& entry, SentBaseline& sent, bool withKeyframe) {
        const AuthorityState& local = *entry.local;
        std::optional<PoseKeyframe> keyframe;
        if (withKeyframe) {
            keyframe = PoseKeyframe{local.motion, std::exchange(sent.teleports, local.teleports) != local.teleports};
            sent.motion = local.motion;
            sent.isKeyframe = true;
            sent.datagram = 0;
        }
        out_.varint(entry.entity.id - std::exchange(last_, entry.entity).id);
        writeVisualState(out_, std::exchange(sent.visual, local.visual), local.visual, keyframe);
        sent.visualSentAt = context_.world.now();
        if (out_.size() > visualBatchBytes) send();
    }

    void send() {
        if (std::exchange(last_, {}))
            context_.peers.send(peer_, MessageType::visualStates, std::exchange(out_, {}).varint(0));
    }

private:
    SessionContext& context_;
    Peer& peer_;
    WireWriter out_;
    Entity last_;
};

/// Returns whether a peer needs a motion update, and if so stores the quantized motion in `sent`.
bool updateMotionBaseline(const DeadReckoningState& motion, SentBaseline& sent, Relevancy relevancy, bool isPlayer,
                          const Peer& peer) {
    const Duration age = motion.time - sent.motion.time;
    const float error = length(sent.motion.positionAt(motion.time) - motion.position);
    const float yawTolerance =
        (isPlayer || motion.velocity == Vec3{} ? strictYawError : looseYawError) + relevancy.remoteness;
    const bool drifted = error > nearPositionError + relevancy.remoteness && age >= relevancy.interval(0, 0.7F);
    const bool turned = std::abs(wrapAngle(motion.yaw - sent.motion.yaw)) > yawTolerance &&
                        age >= relevancy.interval(isPlayer ? 0 : 0.15F, 1);
    const bool lost =
        peer.lostDatagrams && sent.datagram >= peer.lostDatagrams->first && sent.datagram <= peer.lostDatagrams->second;
    const bool stale = sent.motion.velocity != Vec3{} && age >= relevancy.interval(isPlayer ? 0.3F : 0.8F, 2);
    if (!drifted && !turned && !lost && !stale) return false;
    sent.motion = motion.quantized(yawTolerance / 2);
    sent.isKeyframe = false;
    sent.datagram = peer.datagramsSent + 1;
    return true;
}

} // namespace

void Replication::sendChanges() {
    for (auto& [entity, entry] : context_.entities) {
        if (entry.local) detectChanges(entry);
    }
    for (auto& [id, peer] : peers_.all) {
        if (peer.subscribed) sendVisualsAndMotion(peer);
    }
    for (auto& [entity, entry] : context_.entities) {
        if (entry.local && world_.now() >= entry.local->checkpointDue) sendCheckpoint(entry);
    }
}

void Replication::subscribe(Peer& peer) {
    peer.subscribed = true;
    sendVisualsAndMotion(peer);
    for (const auto& [entity, entry] : context_.entities) {
        if (entry.local && entry.local->lastSent)
            sendWithoutBaseline(peer, MessageType::checkpoint, entry.local->lastSent);
    }
}

void Replication::sendVisualsAndMotion(Peer& peer) {
    const std::optional<Vec3> viewpoint = viewpointOf(context_, peer.id);
    const Duration now = world_.now();
    MotionBatch motions;
    VisualBatch visuals(context_, peer);

    for (auto& [entity, entry] : context_.entities) {
        const Slot slot = entry.local ? context_.slotOf(entry) : noSlot;
        if (!world_.isSimulated(slot)) continue;
        AuthorityState& local = *entry.local;
        const auto [found, isFirst] = local.baselines.try_emplace(peer.id);
        SentBaseline& sent = found->second;
        const bool hasAgent = world_.hasAgent(slot);
        const bool isPlayer = world_.hasPlayerAgent(slot);
        const float distance = viewpoint && !isPlayer ? length(local.motion.position - *viewpoint) : 0;
        const Relevancy relevancy{std::clamp(distance / nearRange - 1, 0.F, 1.F)};

        const bool cameToRest = now - local.movedAt >= relevancy.interval(0.5F, 1.5F) &&
                                !(sent.isKeyframe && local.motion.restsAt(sent.motion));
        const bool needsKeyframe = hasAgent && (isFirst || sent.teleports != local.teleports || cameToRest);
        if (needsKeyframe || isVisualDue(local.visual, sent, relevancy, now)) visuals.add(entry, sent, needsKeyframe);
        if (hasAgent && !needsKeyframe && updateMotionBaseline(local.motion, sent, relevancy, isPlayer, peer))
            motions.emplace_back(entity, sent.motion);
        if (motions.size() == maxMotionBatch) sendMotion(peer, std::exchange(motions, {}));
        if (sent.motion.velocity != Vec3{}) peer.heartbeatsEnd = now + heartbeatsLinger;
    }
    visuals.send();
    peer.lostDatagrams.reset();
    // Even an empty datagram tells the peer that its dead reckoning still holds, and reveals any lost datagram.
    if (!motions.empty() || (now < peer.heartbeatsEnd && now >= peer.nextHeartbeat)) sendMotion(peer, motions);
}

void Replication::sendMotion(Peer& peer, const MotionBatch& batch) {
    WireWriter out;
    writeMotionBatch(out.varint(++peer.datagramsSent), batch);
    peers_.send(peer, MessageType::motion, out);
    peer.nextHeartbeat = world_.now() + heartbeatInterval;
}

void Replication::receiveNack(MessageContext& message) {
    const std::uint64_t first = message.in.varint();
    const std::uint64_t last = message.in.varint();
    message.in.require(first > 0);
    auto& lost = message.sender.lostDatagrams;
    lost = lost ? std::pair(std::min(lost->first, first), std::max(lost->second, last)) : std::pair(first, last);
}

void Replication::sendHandover(NetEntity& entry) {
    const bool inWorld = context_.slotOf(entry) != noSlot;
    sendEffects();
    if (inWorld) sendRestingState(entry);
    if (inWorld || !entry.entity) sendCheckpoint(entry);
}

/// Sends every peer the entity's current visual state and exact pose, with no velocity.
void Replication::sendRestingState(NetEntity& entry) {
    if (!world_.isSimulated(context_.slotOf(entry))) return;
    detectChanges(entry);
    entry.local->motion.velocity = {};
    const bool hasAgent = world_.hasAgent(context_.slotOf(entry));
    for (auto& [id, peer] : peers_.all) {
        if (!peer.subscribed) continue;
        VisualBatch visuals(context_, peer);
        visuals.add(entry, entry.local->baselines[id], hasAgent);
        visuals.send();
    }
}

} // namespace wits::net
