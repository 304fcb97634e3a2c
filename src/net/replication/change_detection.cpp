// Samples each locally simulated entity before an update is sent, and decides how soon it needs a checkpoint.
#include "net/replication/replication.hpp"

namespace wits::net {
namespace {

/// A speed above this, in metres per second, is treated as a teleport.
constexpr float maxReckonedSpeed = 60;
/// A smaller change of velocity, in metres per second, is probably jostling in a crowd, and is low-pass filtered.
constexpr float maxNudge = 2;
constexpr float nudgeWeight = 0.4F;

void sampleMotion(AuthorityState& local, const Pose& pose, Duration now) {
    const bool teleported = length(pose.velocity) > maxReckonedSpeed;
    local.teleports += teleported ? 1 : 0;
    DeadReckoningState motion{pose.position, teleported ? Vec3{} : pose.velocity, pose.yaw, now};
    const DeadReckoningState& previous = local.motion;
    const bool nudged = motion.velocity != Vec3{} && previous.velocity != Vec3{} &&
                        length(motion.velocity - previous.velocity) < maxNudge;
    if (nudged) motion.velocity = lerp(previous.velocity, motion.velocity, nudgeWeight);
    if (!motion.restsAt(previous)) local.movedAt = now;
    local.motion = motion;
}

} // namespace

void Replication::detectChanges(NetEntity& entry) {
    const Slot slot = context_.slotOf(entry);
    if (!world_.isSimulated(slot)) return;
    AuthorityState& local = *entry.local;
    const Bearing bearing = world_.bearing(entry.entity);
    local.visual = world::VisualState::of(bearing, local.visual);
    sampleMotion(local, world_.pose(slot), world_.now());

    // The first sample counts as a change, because the other peers may not have the state that this peer took over.
    const AuthorityState::StructuralKey structure{bearing.preset,
                                                  bearing.team,
                                                  bearing.squad,
                                                  bearing.role,
                                                  bearing.script,
                                                  bearing.dead,
                                                  world_.replicationKey(slot)};
    if (std::exchange(local.structure, structure) != structure) startRevision(entry);
    const AuthorityState::PriorityKey priority{bearing.state, world_.targetOf(slot), world_.storedHealth(slot),
                                               bearing.asleep};
    const AuthorityState::PriorityKey previous = std::exchange(local.priority, priority);
    if (priority != previous) scheduleCheckpointSoon(entry);
    if (priority.health != previous.health) local.checkpointDue = {};
}

} // namespace wits::net
