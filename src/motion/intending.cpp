// The first half of the move phase: who stands where, and where each would go alone.
#include "core/prefetch.hpp"
#include "motion/motion_system.hpp"
#include "motion/quartet.hpp"

namespace wits::motion {
namespace {

/// An idle body that stepped aside waits this long before it goes back.
constexpr Duration returnsAfter = Duration::seconds(0.6);

/// What lies before a body. All of it is zero for one that is going nowhere.
struct Leg {
    Vec2 toCorner{};
    /// From that corner to the one after.
    Vec2 beyond{};
    /// How far short of the corner it stops, and the most by which it may overshoot that in one step.
    float stopsShort = 0;
    float overshoot = 0;
};

Leg legOf(const NavAgent& agent, Vec2 position) {
    if (agent.progress != Progress::walking || agent.onLink) return {};
    if (agent.steering) return {.toCorner = Vec2::of(agent.goal), .stopsShort = -INFINITY};
    if (agent.corners.empty()) return {};
    const Vec3 corner = agent.corners.back();
    const bool last = agent.onLastLeg();
    return {Vec2::of(corner) - position,
            Vec2::of(agent.corners[std::max<std::size_t>(agent.corners.size(), 2) - 2] - corner),
            select(last, agent.gait.arriveRadius, 0), select(last, 0, INFINITY)};
}

/// Fills in where four bodies would go alone.
void aim(const std::array<Leg, 4>& legs, std::span<CrowdMember* const> members) {
    const auto [a, b, c, d] = legs;
    const Flat4 toCorner = sideBySide(a.toCorner, b.toCorner, c.toCorner, d.toCorner);
    const Float4 distance = length(toCorner);
    const Flat4 toward = toCorner * (1.F / maxOf(distance, 1e-6F));
    // Its course takes in the leg after the next as that corner comes near.
    const Flat4 course = select(
        distance <= 4.F, normalized(toward + normalized(sideBySide(a.beyond, b.beyond, c.beyond, d.beyond))), toward);
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
        CrowdMember& member = *members[lane];
        member.ahead = maxOf(laneOf(distance, lane) - legs[lane].stopsShort, 0);
        const float travel = minOf(member.stride, member.ahead + legs[lane].overshoot);
        member.wanted = laneOf(toward, lane) * travel;
        member.course = laneOf(course, lane);
        member.pushing = laneOf(toward, lane) * select(travel > 0, 1.F, 0.F);
    }
}

void showBody(const NavAgent& agent, const Pose& pose, CrowdMember& member, float seconds) {
    const bool walking = agent.progress == Progress::walking;
    member.position = Vec2::of(pose.position);
    member.floor = pose.position.y;
    member.height = agent.params.dead ? -INFINITY : agent.params.height; // The dead are in nobody's way.
    member.moved = Vec2::of(pose.velocity) * seconds;
    member.radius = agent.params.radius;
    member.stride = select(walking, agent.gait.speed, agent.params.speed) * seconds;
    member.goal = Vec2::of(agent.goal);
    member.goalHeight = agent.goal.y;
    const bool arrived = agent.progress == Progress::arrived;
    member.marks = static_cast<std::int32_t>(agent.params.hash << 8U) |
                   markIf(anyOf(allOf(walking, !agent.steering), arrived), Mark::hasGoal) |
                   markIf(allOf(arrived, !agent.displaced), Mark::arrived) |
                   markIf(agent.params.fixed() || agent.onLink, Mark::fixed) |
                   markIf(agent.params.player, Mark::player);
}

/// Brings a body's claim up to date with its course, and fills in what others may know of its standing.
void showStanding(NavAgent& agent, CrowdMember& member, Duration now) {
    constexpr Duration shoveLasts = Duration::seconds(0.25);
    constexpr Duration wedgedAfter = Duration::seconds(0.3);
    const auto either = [](bool first, Claim a, Claim b) {
        return Claim{select(first, a.seniority, b.seniority), select(first, a.lot, b.lot)};
    };
    Standing& standing = agent.standing;
    const bool walking = agent.progress == Progress::walking;
    standing.own = either(walking, standing.own, {});
    standing.claim =
        either(allOf(walking, dot(member.course, standing.claimWay) > sameFile), standing.claim, standing.own);
    standing.claimWay = select(rankOf(standing.claim) == rankOf(standing.own), member.course, standing.claimWay);

    const bool shoved = allOf(now <= standing.shovedAt + shoveLasts, rankOf(standing.shove) > rankOf(standing.claim));
    const bool walks = !member.course.isZero();
    member.own = standing.own;
    member.claim = standing.claim;
    member.force = either(shoved, standing.shove, standing.claim);
    member.depth = standing.shoveDepth * static_cast<int>(shoved);
    member.pushing = select(shoved, standing.shoveWay, member.pushing);
    member.claimWay = standing.claimWay;
    member.hopeAt.flicks =
        select(allOf(!agent.params.player, anyOf(walks, shoved)), standing.hopeAt.flicks, distantPast.flicks);
    member.marks |= markIf(walks, Mark::walks) | markIf(now > standing.freeAt + wedgedAfter, Mark::wedged) |
                    markIf(now < standing.hopeAt + patience, Mark::hopeful);
}

} // namespace

void MotionSystem::survey() {
    const std::span<level::SpatialGrid::Point> points = throng_.places.resize(agents.live().size());
    PerJob<float> widest{};
    sim_.jobs.forEach(points.size(), 1'024, [&](std::size_t first, std::size_t end) {
        float most = 0;
        for (std::size_t row = first; row < end; ++row) {
            if (row + 4 * prefetchAhead < end) prefetch(&agents.row(row + 4 * prefetchAhead), 1);
            points[row] = {sim_.entities.position(agents.row(row).slot), static_cast<std::uint32_t>(row)};
            most = std::max(most, agents.row(row).params.radius);
        }
        widest[JobScheduler::current()] = most;
    });
    throng_.widest = std::ranges::max(widest);
    throng_.places.sort(2);
    throng_.members.resize(points.size());
    throng_.quartets.clear();
    throng_.quartets.reserve(points.size() / 3);
    throng_.places.forEachSpan({-INFINITY, 0, -INFINITY}, {INFINITY, 0, INFINITY},
                               [&](std::size_t first, std::size_t end) {
                                   for (; first < end; first += 4)
                                       throng_.quartets.push_back(static_cast<std::uint32_t>(first));
                               });
    throng_.quartets.push_back(static_cast<std::uint32_t>(points.size()));
}

WITS_FOR_EACH_PROCESSOR void MotionSystem::intend(std::size_t firstRow, std::size_t count, float seconds) {
    const auto memberOf = [&](std::size_t row) { return &throng_.members[throng_.places.placeOf(row)]; };
    std::array<CrowdMember*, 4> members{};
    std::array<Leg, 4> legs{};
    for (std::size_t lane = 0; lane < count; ++lane) {
        const std::size_t row = firstRow + lane;
        if (row + 2 * prefetchAhead < throng_.members.size()) {
            prefetch(memberOf(row + 2 * prefetchAhead));
            prefetch(&agents.row(row + 2 * prefetchAhead), NavAgent::hotBytes);
        }
        NavAgent& agent = agents.row(row);
        if (allOf(agent.displaced, sim_.now() >= agent.standing.shovedAt + returnsAfter)) goBack(agent);
        members[lane] = memberOf(row);
        members[lane]->row = static_cast<std::int32_t>(row);
        showBody(agent, sim_.entities.pose(agent.slot), *members[lane], seconds);
        legs[lane] = legOf(agent, members[lane]->position);
    }
    aim(legs, std::span(members).first(count));
    for (std::size_t lane = 0; lane < count; ++lane)
        showStanding(agents.row(firstRow + lane), *members[lane], sim_.now());
}

void MotionSystem::goBack(NavAgent& agent) {
    agent.displaced = false;
    if (agent.progress != Progress::idle && agent.progress != Progress::arrived) return;
    stop(agent.slot);
    moveTo(agent.slot, agent.anchor, {.speed = agent.params.speed, .arriveRadius = 0, .reportsArrival = false},
           goingBack);
}

} // namespace wits::motion
