#include "playtest/detectors/movement.hpp"

#include <fmt/format.h>

namespace wits::playtest {
namespace {

/// Slower movement than this, in metres per second, counts as standing.
constexpr float minJitterSpeed = 0.3F;

/// Returns whether a player or an enemy is within `gap` metres of touching the NPC. Such a body pushes or blocks it on
/// purpose. With `mustMove`, only a moving player counts, whom the NPC has to follow to and fro.
bool isCrowdedByOpponent(const Npc& npc, float gap, bool mustMove) {
    const world::WorldInspector inspector = npc.inspector();
    const float reach = inspector.agentParams(npc.slot).radius + gap;
    return std::ranges::any_of(npc.world->bodies(), [&](const Body& body) {
        if (length(body.position - npc.position) > reach + body.radius || body.entity == npc.entity) return false;
        const Slot other = inspector.entities().find(body.entity);
        if (mustMove) return inspector.agentParams(other).player && body.velocity != Vec3{};
        return inspector.agentParams(other).player || inspector.relation(npc.slot, other) == Relation::hostile;
    });
}

/// Returns whether the first triangle along a ray faces away from the ray's origin.
bool hitsBackFace(const level::Triangles& triangles, Vec3 from, Vec3 direction) {
    const Vec3 to = from + direction * length(triangles.bounds().size());
    const float fraction = triangles.raycast(from, to);
    if (fraction >= 1) return false;
    const Vec3 hit = lerp(from, to, fraction);
    bool back = false;
    bool front = false;
    triangles.within(level::Aabb{hit, hit}.grown({0.01F, 0.01F, 0.01F}), [&](const Triangle& each) {
        const Vec3 normal = normalized(cross(each[1] - each[0], each[2] - each[0]));
        if (std::abs(dot(hit - each[0], normal)) > 0.01F) return;
        (dot(normal, direction) > 0 ? back : front) = true;
    });
    return back && !front;
}

/// Inside a closed shape, a ray in any direction meets the back of a triangle. The floor is not tested, since a shape
/// often stands on the level's own.
bool isInsideClosedShape(const level::Triangles& triangles, Vec3 point) {
    return std::ranges::all_of(std::array<Vec3, 5>{{{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}},
                               [&](Vec3 direction) { return hitsBackFace(triangles, point, direction); });
}

bool isInsideGeometry(const level::Level& level, Vec3 feet, combat::BodyShape body) {
    const Vec3 middle = raised(feet, body.height / 2);
    const level::LevelGeometry& geometry = level.grounds().under(feet).geometry;
    if (level.encloses(feet, body.height) || (geometry.hasHeightfield() && middle.y < geometry.heightAt(feet)))
        return true;
    if (geometry.mesh() == nullptr) return false;
    // The test is at head height, which a low body has above the steps that it may stand among.
    const Vec3 head = raised(feet, std::max(body.head(), geometry.mesh()->maxClimb + 0.1F));
    const auto isCut = [&](Vec3 half) { return !geometry.isClear(head - half, head + half); };
    return isCut({body.radius / 4, 0, 0}) || isCut({0, 0, body.radius / 4}) ||
           isInsideClosedShape(geometry.mesh()->triangles, middle - geometry.origin());
}

bool hasClosedDoor(const level::Level& level) {
    return std::ranges::any_of(level.obstacles(),
                               [](const level::Obstacle& each) { return each.isDoor && !each.open; });
}

} // namespace

bool JitterDetector::reversesMove(const Npc& npc) {
    constexpr float minLeg = 0.03F;
    if (npc.speed() <= minJitterSpeed) return false;
    const Vec3 heading = normalized(flat(npc.moved));
    const bool reverses = dot(heading, std::exchange(heading_, heading)) < -0.5F && std::exchange(leg_, 0) >= minLeg;
    leg_ += length(flat(npc.moved));
    return reverses;
}

bool JitterDetector::reversesTurn(const Npc& npc) {
    constexpr float minSwing = radians(15);
    // An NPC that walks turns with every bend in its way.
    if (npc.speed() > minJitterSpeed) swing_ = turnedBack_ = 0;
    turnedBack_ = swing_ == 0 ? turnedBack_ + npc.turned : std::max(0.F, turnedBack_ - swing_ * npc.turned);
    if (std::abs(turnedBack_) < minSwing) return false;
    const float before = std::exchange(swing_, swing_ == 0 ? std::copysign(1.F, turnedBack_) : -swing_);
    turnedBack_ = 0;
    return before != 0;
}

void JitterDetector::observe(const Npc& npc, Observations& found) {
    constexpr std::size_t reversalsToReport = 8;
    constexpr double seconds = 3;
    constexpr float maxSpread = 1.5F;

    const bool moves = reversesMove(npc);
    if (!reversesTurn(npc) && !moves) return;
    // A burst of reversals counts once in each 0.2 s, so that a brief jostle in a crowd is no blunder.
    if (!reversals_.empty() && npc.now() < reversals_.back().first + Duration::seconds(0.199)) return;
    if (isCrowdedByOpponent(npc, 1, true)) return;
    std::erase_if(reversals_, [&](const auto& each) {
        return each.first < npc.now() - Duration::seconds(seconds) || length(each.second - npc.position) > maxSpread;
    });
    reversals_.emplace_back(npc.now(), npc.position);
    if (reversals_.size() < reversalsToReport) return;
    found.push_back({BlunderKind::jitter, fmt::format("{} back and forth at least {} times within {:g} s",
                                                      moves ? "moves" : "turns", reversalsToReport, seconds)});
}

void StuckDetector::observe(const Npc& npc, Observations& found) {
    constexpr Duration patience = Duration::seconds(5);
    const motion::NavAgent* agent = npc.agent();
    if (agent == nullptr) return;
    const bool steers = agent->steering && length(agent->goal) > 0.3F;
    if (!steers || !anchoredAt_ || groundDistance(npc.position, anchor_) > 0.5F ||
        npc.find(EventType::acted) != nullptr) {
        anchor_ = npc.position;
        anchoredAt_ = npc.now();
    }
    if (npc.find(EventType::stuck) == nullptr && npc.now() < *anchoredAt_ + patience) return;
    anchoredAt_ = npc.now();
    if (isCrowdedByOpponent(npc, 3, false)) return;
    found.push_back({BlunderKind::stuck, steers ? "steers for 5 s without getting anywhere"
                                                : "makes no progress toward " + formatPoint(agent->goal) + " for 5 s"});
}

void InsideGeometryDetector::observe(const Npc& npc, Observations& found) {
    constexpr Duration interval = Duration::seconds(0.25);
    constexpr int testsToReport = 4;
    const motion::NavAgent* agent = npc.agent();
    if (agent == nullptr || npc.now() < nextTest_) return;
    nextTest_ = npc.now() + interval;
    const world::WorldInspector inspector = npc.inspector();
    const bool inside =
        !agent->onLink && isInsideGeometry(inspector.level(), npc.position, shapeOf(inspector, npc.slot));
    count_ = inside ? count_ + 1 : 0;
    if (count_ == testsToReport)
        found.push_back({BlunderKind::insideGeometry, "is inside a wall, an obstacle or the ground"});
}

void WaypointDetector::observe(const Npc& npc, Observations& found) {
    const world::WorldInspector inspector = npc.inspector();
    const brain::Brain* brain = inspector.brain(npc.slot);
    const brain::PatrolState* patrol = inspector.simplePatrol(npc.slot);
    if (patrol == nullptr && brain != nullptr) patrol = &brain->patrol;
    if (patrol == nullptr || npc.agent() == nullptr) return;
    // A patrol marks a waypoint only when its turn comes. The whole route is checked at once, unless a door that may
    // open in time could be the cause.
    const bool checksRoute = !std::exchange(checkedRoute_, true) && !patrol->waypoints.empty() &&
                             inspector.hasNavigation() && !hasClosedDoor(inspector.level());
    const auto waypoint = std::ranges::find_if(patrol->waypoints, [&](const brain::PatrolState::Waypoint& each) {
        return each.unreachable ||
               (checksRoute && !inspector.isReachable(npc.position, each.position, npc.agent()->params));
    });
    if (waypoint == patrol->waypoints.end() || std::exchange(reported_, waypoint->position) == waypoint->position)
        return;
    found.push_back({BlunderKind::unreachableWaypoint, "has no path to its waypoint " + formatPoint(waypoint->position),
                     waypoint->position});
}

} // namespace wits::playtest
