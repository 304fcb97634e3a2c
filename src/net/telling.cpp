// Telling each peer how those that run here look and move: closely near its player, and less the further off they are.
#include "net/session.hpp"

namespace wits::net {
namespace {

/// A body is followed closely within this distance of a peer's player, in metres. It is somewhat more than is promised,
/// so that one that comes nearer has been put right by then.
constexpr float closeRange = 33;
/// How far a reckoning may be out, in metres and radians. A yaw is plain to see on a player, and on one who stands.
constexpr float closeError = 0.18F;
constexpr float plainYawError = 0.1F;
constexpr float passingYawError = 0.4F;
constexpr Duration heartbeatInterval = Duration::seconds(0.1);
constexpr Duration heartbeatsLinger = Duration::seconds(0.4);
constexpr std::size_t longLookList = 4'096;

/// What one peer is due of one entity.
struct Ration {
    /// From 0, within close range, to 1, at about twice that.
    float remoteness = 0;

    /// From `close` to `far` seconds.
    [[nodiscard]] Duration between(float close, float far) const {
        return Duration::seconds(close + (far - close) * remoteness);
    }
};

/// A peer that has no player may be looking anywhere.
std::optional<Vec3> viewpointOf(const Session& session, PeerId peer) {
    for (const senses::StimulusSource& subject : session.world.senses.stimulusSources.live()) {
        if (!subject.player) continue;
        const auto record = session.records.find(session.world.sim.entities.id(subject.slot));
        if (record != session.records.end() && record->second.title.owner == peer)
            return session.world.sim.entities.position(subject.slot);
    }
    return {};
}

bool isLookDue(const Look& look, const Told& told, Ration ration, Duration now) {
    if (!told.look) return true;
    const Look& old = *told.look;
    if (look == old) return false;
    if (look.state != old.state || look.label != old.label || look.pose != old.pose || look.phase != old.phase ||
        look.aimPoint.has_value() != old.aimPoint.has_value() || look.health < old.health)
        return true;
    const Duration age = now - told.lookedAt;
    if (look.aimPoint != old.aimPoint) return age >= ration.between(0.09F, 1);
    const bool slight = look.health == old.health && std::abs(look.alert - old.alert) < 10 && look.alert % 100 != 0;
    return age >= (slight ? ration.between(1, 2) : ration.between(0.2F, 1));
}

/// Looks for one peer, in rising order of entity. Each is headed by how far its id is past the last, and 0 ends them.
class LookList {
public:
    LookList(Session& session, Peer& peer) : session_(session), peer_(peer) {}

    void add(const Record& record, Told& told, bool places) {
        const Running& running = *record.running;
        std::optional<Placement> placement;
        if (places) {
            placement = Placement{running.course, std::exchange(told.leaps, running.leaps) != running.leaps};
            told.course = running.course;
            told.exact = true;
            told.datagram = 0;
        }
        out_.count(record.entity.id - std::exchange(last_, record.entity).id);
        writeLook(out_, std::exchange(told.look, running.look), running.look, placement);
        told.lookedAt = session_.now();
        if (out_.size() > longLookList) send();
    }

    void send() {
        if (std::exchange(last_, {})) session_.peers.send(peer_, MessageType::looks, std::exchange(out_, {}).count(0));
    }

private:
    Session& session_;
    Peer& peer_;
    WireWriter out_;
    Entity last_;
};

/// Answers whether to send it, and notes that in `told`.
bool renewCourse(const Course& course, Told& told, Ration ration, bool ofAPlayer, const Peer& peer) {
    const Duration age = course.time - told.course.time;
    const float error = length(told.course.positionAt(course.time) - course.position);
    const float yawSlack =
        (ofAPlayer || course.velocity == Vec3{} ? plainYawError : passingYawError) + ration.remoteness;
    const bool astray = error > closeError + ration.remoteness && age >= ration.between(0, 0.7F);
    const bool turned =
        std::abs(wrapAngle(course.yaw - told.course.yaw)) > yawSlack && age >= ration.between(ofAPlayer ? 0 : 0.15F, 1);
    const bool lost = peer.missed && told.datagram >= peer.missed->first && told.datagram <= peer.missed->second;
    const bool stale = told.course.velocity != Vec3{} && age >= ration.between(ofAPlayer ? 0.3F : 0.8F, 2);
    if (!astray && !turned && !lost && !stale) return false;
    told.course = course.rounded(yawSlack / 2);
    told.exact = false;
    told.datagram = peer.datagramsSent + 1;
    return true;
}

void sendCourses(Session& session, Peer& peer, const Courses& courses) {
    WireWriter out;
    writeCourses(out.count(++peer.datagramsSent), courses);
    session.peers.send(peer, MessageType::courses, out);
    peer.nextHeartbeat = session.now() + heartbeatInterval;
}

} // namespace

void tellViews(Session& session, Peer& peer) {
    const std::optional<Vec3> viewpoint = viewpointOf(session, peer.id);
    const Duration now = session.now();
    Courses courses;
    LookList looks(session, peer);

    for (auto& [entity, record] : session.records) {
        const Slot slot = record.running ? session.slotOf(record) : noSlot;
        if (!changesByItself(session.world, slot)) continue;
        Running& running = *record.running;
        const auto [found, isFirst] = running.told.try_emplace(peer.id);
        Told& told = found->second;
        const motion::NavAgent* agent = session.world.motion.agents.find(slot);
        const bool isAPlayer = agent != nullptr && agent->params.player;
        const float distance = viewpoint && !isAPlayer ? length(running.course.position - *viewpoint) : 0;
        const Ration ration{std::clamp(distance / closeRange - 1, 0.F, 1.F)};

        const bool comesToRest =
            now - running.movedAt >= ration.between(0.5F, 1.5F) && !(told.exact && running.course.restsAs(told.course));
        const bool places = agent != nullptr && (isFirst || told.leaps != running.leaps || comesToRest);
        if (places || isLookDue(running.look, told, ration, now)) looks.add(record, told, places);
        if (agent != nullptr && !places && renewCourse(running.course, told, ration, isAPlayer, peer))
            courses.emplace_back(entity, told.course);
        if (courses.size() == mostCourses) sendCourses(session, peer, std::exchange(courses, {}));
        if (told.course.velocity != Vec3{}) peer.heartbeatsEnd = now + heartbeatsLinger;
    }
    looks.send();
    peer.missed.reset();
    // Even an empty one tells the peer that its reckoning still holds, and shows it any gap.
    if (!courses.empty() || (now < peer.heartbeatsEnd && now >= peer.nextHeartbeat))
        sendCourses(session, peer, courses);
}

void hearMissed(Reading& reading) {
    const std::uint64_t first = reading.in.count();
    const std::uint64_t last = reading.in.count();
    reading.in.require(first > 0);
    auto& missed = reading.peer.missed;
    missed =
        missed ? std::pair(std::min(missed->first, first), std::max(missed->second, last)) : std::pair(first, last);
}

void tellLastView(Session& session, Record& record) {
    if (!changesByItself(session.world, session.slotOf(record))) return;
    observe(session, record);
    record.running->course.velocity = {};
    const bool hasBody = session.world.motion.agents.has(session.slotOf(record));
    for (auto& [id, peer] : session.peers.all) {
        if (!peer.served) continue;
        LookList looks(session, peer);
        looks.add(record, record.running->told[id], hasBody);
        looks.send();
    }
}

} // namespace wits::net
