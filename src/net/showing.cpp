// Showing those that other peers run.
#include "net/session.hpp"

namespace wits::net {
namespace {

/// A body is drawn toward where it is reckoned to be by this share of the gap a second,
constexpr float closingRate = 16;
/// with a top speed that grows with the gap, between these two in metres a second,
constexpr float slowestClosing = 4;
constexpr float fastestClosing = 7;
/// and from further than this it is simply put there, in metres.
constexpr float furthestGlide = 16;
constexpr float turningRate = 18;
/// A body goes on from where its new runner shows it, once that is within this many metres of where it was left.
constexpr float furthestTakenOver = 1.5F;

void placeAt(WorldState& world, Slot slot, const Course& course) {
    world.sim.entities.pose(slot) = {course.position, course.yaw, course.velocity};
}

void believe(Session& session, Record& record, const Course& course, PeerId guide, bool leapt) {
    const Slot slot = session.slotOf(record);
    if (!session.world.motion.agents.has(slot)) return;
    if (leapt || !record.course || !session.peers.ready) placeAt(session.world, slot, course);
    record.course = course;
    record.guide = guide;
}

/// Null unless it is the sender's word on that entity that is being shown.
Record* followed(Reading& reading, Entity entity) {
    Record* record = reading.session.find(entity);
    const bool follows = record != nullptr && record->source == reading.peer.id;
    return follows && reading.session.slotOf(*record) != noSlot ? record : nullptr;
}

void glide(Pose& pose, Vec3 target, Vec3 velocity, float yaw, float seconds) {
    const Vec3 coasted = pose.position + velocity * seconds;
    const Vec3 gap = target - coasted;
    const float distance = length(gap);
    const Vec3 pull = clampLength(gap * std::min(1.F, closingRate * seconds),
                                  std::clamp(3 + distance / 2, slowestClosing, fastestClosing) * seconds);
    pose.position = distance < 0.002F || distance > furthestGlide ? target : coasted + pull;
    pose.velocity = velocity;
    const float turn = wrapAngle(yaw - pose.yaw);
    pose.yaw = std::abs(turn) < 0.002F ? yaw : wrapAngle(pose.yaw + turn * std::min(1.F, turningRate * seconds));
}

void hearLook(Reading& reading, Entity entity) {
    Heard& heard = heardOf(reading, entity);
    if (!heard.look) heard.look.emplace();
    const std::optional<Placement> placement = readLook(reading.in, *heard.look, reading.time);
    if (reading.in.failed()) return;
    // A course that was sent later may have come sooner.
    if (placement && (!heard.course || heard.course->time <= reading.time)) heard.course = placement->course;
    Record* record = followed(reading, entity);
    if (record == nullptr) return;
    showLook(reading.session.world, reading.session.slotOf(*record), *heard.look);
    if (placement) believe(reading.session, *record, *heard.course, reading.peer.id, placement->leapt);
}

} // namespace

void showLook(WorldState& world, Slot slot, const Look& look) {
    world.replicas.states.ensure(slot) = {slot, look.state, look.label, static_cast<float>(look.alert) / 100};
    if (brain::Character* character = world.brains.characters.find(slot)) {
        character->phase = look.phase;
        character->pose = look.pose;
        character->aiming = look.aimPoint.has_value();
        character->aimPoint = look.aimPoint.value_or(Vec3{});
    }
    if (combat::HealthState* healthState = world.combat.healthStates.find(slot)) {
        healthState->value = look.health;
        healthState->since = world.sim.now();
    }
}

void showHeard(Session& session, Record& record) {
    const Peer* source = session.peers.find(record.source);
    if (source == nullptr || session.slotOf(record) == noSlot) return;
    const auto heard = source->heard.find(record.entity);
    if (heard == source->heard.end()) return;
    if (heard->second.look) showLook(session.world, session.slotOf(record), *heard->second.look);
    if (heard->second.course) believe(session, record, *heard->second.course, source->id, false);
}

void hearLooks(Reading& reading) {
    Entity entity;
    while (const std::uint64_t gap = reading.in.count()) hearLook(reading, {entity.id += gap});
}

void hearCourses(Reading& reading) {
    Session& session = reading.session;
    Peer& peer = reading.peer;
    const std::uint64_t number = reading.in.count(INT64_MAX);
    if (number > peer.datagramsHeard + 1)
        session.peers.send(peer, MessageType::missed, WireWriter().count(peer.datagramsHeard + 1).count(number - 1));
    peer.datagramsHeard = std::max(peer.datagramsHeard, number);

    for (const auto& [entity, course] : readCourses(reading.in, reading.time)) {
        Record* record = session.find(entity);
        if (record == nullptr) continue;
        std::optional<Course>& last = peer.heard[entity].course;
        if (last && course.time <= last->time) continue;
        last = course;
        if (!record->running && session.peers.rightful(record->title) == peer.id)
            believe(session, *record, course, peer.id, false);
    }
}

bool isCatchingUp(Session& session, const Record& record) {
    const Slot slot = session.slotOf(record);
    if (!record.course || session.peers.find(record.guide) == nullptr || !session.world.motion.agents.has(slot))
        return false;
    const Vec3 target = record.course->positionAt(session.peers.find(record.guide)->clock);
    return session.stepLength > Duration{} &&
           length(session.world.sim.entities.position(slot) - target) > furthestTakenOver;
}

void moveReplicas(Session& session) {
    WorldState& world = session.world;
    const float seconds = toSeconds(session.stepLength);
    for (auto& [entity, record] : session.records) {
        const Slot slot = record.course ? session.slotOf(record) : noSlot;
        motion::NavAgent* agent = world.motion.agents.find(slot);
        if (agent == nullptr || seconds == 0) continue;
        Pose& pose = world.sim.entities.pose(slot);
        const Peer* source = session.peers.find(record.guide);
        if (source == nullptr) {
            pose.velocity = {};
            continue;
        }
        const Course& course = *record.course;
        const Vec3 target = course.positionAt(source->clock);
        const bool stalled = source->stalled() || target == course.positionAt(source->clock + session.stepLength);
        glide(pose, target, stalled ? Vec3{} : course.velocity, course.yaw, seconds);
        // So that the move phase leaves it its velocity, as it does a body that the game has posed.
        agent->posedAt = session.now();
        agent->poseWindow = session.stepLength;
        if (world.sim.entities.identity(slot).authority == session.self()) reconcile(session, record);
    }
}

} // namespace wits::net
