// The first half of the move phase: takes a snapshot of each agent, with its desired step.
#include "core/prefetch.hpp"
#include "motion/motion_system.hpp"
#include "nav/walkable_grid.hpp"

namespace wits::motion {
namespace {

/// How long an idle agent that was pushed aside waits before it returns.
constexpr Duration returnDelay = Duration::seconds(0.6);

/// Snapshots are taken for a group of agents at a time, so that the square roots are computed with SIMD.
constexpr std::size_t groupSize = 4;

/// The current leg of an agent's path. It is all zeros for an agent that is not walking.
struct Leg {
    Vec2 toCorner{};
    /// The vector from that corner to the one after it.
    Vec2 nextLeg{};
    /// How far short of the corner the agent stops, and how far one step may overshoot that point, in metres.
    float stopDistance = 0;
    float overshoot = 0;
};

/// Returns the leg of an agent that steers, or that is at a link.
Leg legWithoutPath(const NavAgent& agent, Vec2 position) {
    if (agent.steering) return {.toCorner = Vec2::of(agent.goal), .stopDistance = -INFINITY};
    const Vec2 toLink = Vec2::of(agent.corners.back()) - position;
    return length(toLink) > agent.waitDistance() + 0.01F ? Leg{.toCorner = toLink, .stopDistance = agent.waitDistance()}
                                                         : Leg{};
}

Leg legOf(const NavAgent& agent, Vec2 position) {
    const bool moves = allOf(agent.progress == Progress::walking, !agent.onLink, agent.params.slowdown != 100,
                             agent.avoidance.setbacks <= maxPatience);
    if (agent.steering || agent.waitsForLink()) [[unlikely]]
        return moves ? legWithoutPath(agent, position) : Leg{};
    const Vec2 corner = Vec2::of(agent.cornerAhead(0));
    const bool hasLeg = allOf(moves, !agent.corners.empty());
    const bool last = allOf(hasLeg, agent.onLastLeg());
    return {select(hasLeg, corner - position, Vec2{}), select(hasLeg, Vec2::of(agent.cornerAhead(1)) - corner, Vec2{}),
            select(last, agent.stopDistance(), 0), select(last, 0, INFINITY)};
}

/// Computes the step that each agent of a group would take if it were alone.
void computeDesiredSteps(const std::array<Leg, groupSize>& legs, std::span<CrowdMember* const> members) {
    const auto lanesOf = [&](Vec2 Leg::* field) {
        const auto [a, b, c, d] = legs;
        return Vec2Of<Float4>{Float4({(a.*field).x, (b.*field).x, (c.*field).x, (d.*field).x}),
                              Float4({(a.*field).z, (b.*field).z, (c.*field).z, (d.*field).z})};
    };
    const Vec2Of<Float4> toCorner = lanesOf(&Leg::toCorner);
    const Float4 distance = length(toCorner);
    const Vec2Of<Float4> toward = toCorner * (1.F / maxOf(distance, 1e-6F));
    // Within 1.7 m of a corner, the direction of travel blends in the next leg.
    const Vec2Of<Float4> direction =
        select(distance <= 1.7F, normalized(toward + normalized(lanesOf(&Leg::nextLeg))), toward);
    for (std::size_t lane = 0; lane < members.size(); ++lane) {
        const auto laneOf = [&](Vec2Of<Float4> lanes) { return Vec2{lanes.x.values()[lane], lanes.z.values()[lane]}; };
        CrowdMember& member = *members[lane];
        member.distanceToCorner = maxOf(distance.values()[lane] - legs[lane].stopDistance, 0);
        const float travel = minOf(member.maxDisplacement, member.distanceToCorner + legs[lane].overshoot);
        member.desiredDisplacement = laneOf(toward) * travel;
        member.direction = laneOf(direction);
        member.outgoingPush = laneOf(toward) * select(travel > 0, 1.F, 0.F);
    }
}

bool isInOpen(const NavAgent& agent, const CrowdMember& member, const nav::WalkableGrid& grid) {
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); }; // -0 is not on a floor at 0.
    const float reach = member.radius + member.maxDisplacement * 1.01F + 1e-3F;
    return allOf(nav::WalkableGrid::isUsual(agent.params), bits(member.footHeight) == bits(grid.geometry().origin().y + 0.F),
                 grid.boxIsOpen(member.position.toVec3(), member.position.toVec3(), reach));
}

void snapshotAgent(const NavAgent& agent, const Pose& pose, CrowdMember& member, float seconds) {
    const bool walking = agent.progress == Progress::walking;
    member.position = Vec2::of(pose.position);
    member.footHeight = pose.position.y;
    // A height of minus infinity keeps a dead agent out of every neighbour search.
    member.height = agent.params.dead ? -INFINITY : agent.params.height;
    member.lastDisplacement = Vec2::of(pose.velocity) * seconds;
    member.radius = agent.params.radius;
    member.maxDisplacement = select(walking, agent.gait.speed, agent.params.speed) * seconds;
    if (agent.params.slowdown != 0) [[unlikely]]
        member.maxDisplacement *= static_cast<float>(100 - agent.params.slowdown) / 100;
    member.goal = Vec2::of(agent.goal) + select(agent.steering, member.position, Vec2{});
    member.goalHeight = agent.goal.y;
    const bool arrived = agent.progress == Progress::arrived;
    member.flags = static_cast<std::int32_t>(agent.params.hash << 8U) |
                   flagIf(anyOf(allOf(walking, !agent.steering), arrived), AgentFlag::hasGoal) |
                   flagIf(allOf(arrived, !agent.displaced), AgentFlag::arrived) |
                   flagIf(agent.params.fixed() || agent.onLink || agent.params.slowdown == 100, AgentFlag::fixed) |
                   flagIf(agent.params.player, AgentFlag::player);
}

/// Drops an inherited priority if the agent has left its queue, and copies its avoidance state to the snapshot.
void snapshotAvoidance(NavAgent& agent, CrowdMember& member, Duration now) {
    constexpr Duration pushDuration = Duration::seconds(0.2);
    constexpr Duration jamDelay = Duration::seconds(0.4);
    const auto selectPriority = [](bool first, Priority a, Priority b) {
        return Priority{select(first, a.seniority, b.seniority), select(first, a.tieBreak, b.tieBreak)};
    };
    AvoidanceState& avoidance = agent.avoidance;
    const bool walking = agent.progress == Progress::walking;
    avoidance.ownPriority = selectPriority(walking, avoidance.ownPriority, {});
    avoidance.priority =
        selectPriority(allOf(walking, dot(member.direction, avoidance.queueDirection) > sameQueueCosine),
                       avoidance.priority, avoidance.ownPriority);
    avoidance.queueDirection =
        select(rankOf(avoidance.priority) == rankOf(avoidance.ownPriority), member.direction, avoidance.queueDirection);

    const bool pushed =
        allOf(now <= avoidance.pushedAt + pushDuration, rankOf(avoidance.push) > rankOf(avoidance.priority));
    const bool hasDirection = !member.direction.isZero();
    member.ownPriority = avoidance.ownPriority;
    member.priority = avoidance.priority;
    member.pushPriority = selectPriority(pushed, avoidance.push, avoidance.priority);
    member.pushDepth = avoidance.pushDepth * static_cast<int>(pushed);
    member.outgoingPush = select(pushed, avoidance.pushDirection, member.outgoingPush);
    member.queueDirection = avoidance.queueDirection;
    const std::int64_t age = std::clamp<std::int64_t>(-((avoidance.lastProgressAt - now).flicks >> progressAgeShift), 0, noProgress);
    member.progressAge =
        select(allOf(!agent.params.player, anyOf(hasDirection, pushed)), static_cast<std::int32_t>(age), noProgress);
    member.flags |= flagIf(hasDirection, AgentFlag::walking) |
                    flagIf(now > avoidance.lastFreeAt + jamDelay, AgentFlag::jammed) |
                    flagIf(now < avoidance.lastProgressAt + stallTimeout, AgentFlag::progressing);
}

} // namespace

WITS_TARGET_CLONES void MotionSystem::takeSnapshots(std::size_t firstRow, std::size_t endRow, float seconds) {
    for (std::size_t row = firstRow; row < endRow; row += groupSize)
        snapshotGroup(row, std::min(groupSize, endRow - row), seconds);
}

void MotionSystem::snapshotGroup(std::size_t firstRow, std::size_t count, float seconds) {
    std::array<CrowdMember*, groupSize> members{};
    std::array<Leg, groupSize> legs{};
    for (std::size_t lane = 0; lane < count; ++lane) {
        const std::size_t row = firstRow + lane;
        if (row + 2 * prefetchAhead < crowd_.members.size()) {
            prefetch(&crowd_.memberOf(row + 2 * prefetchAhead));
            prefetch(&agents.row(row + 2 * prefetchAhead), NavAgent::hotBytes);
        }
        NavAgent& agent = agents.row(row);
        if (allOf(agent.displaced, sim_.now() >= agent.avoidance.pushedAt + returnDelay)) startReturn(agent);
        members[lane] = &crowd_.memberOf(row);
        members[lane]->row = static_cast<std::int32_t>(row);
        snapshotAgent(agent, sim_.entities.pose(agent.slot), *members[lane], seconds);
        legs[lane] = legOf(agent, members[lane]->position);
    }
    computeDesiredSteps(legs, std::span(members).first(count));
    for (std::size_t lane = 0; lane < count; ++lane) {
        NavAgent& agent = agents.row(firstRow + lane);
        if (agent.params.hasInertia) [[unlikely]]
            limitByInertia(agent, *members[lane], seconds);
        snapshotAvoidance(agent, *members[lane], sim_.now());
        if (flatGrid_ != nullptr)
            members[lane]->flags |= flagIf(isInOpen(agent, *members[lane], *flatGrid_), AgentFlag::inOpen);
    }
}

void MotionSystem::limitByInertia(const NavAgent& agent, CrowdMember& member, float seconds) const {
    if (agent.onLink || agent.params.dead) return;
    const Pose& pose = sim_.entities.pose(agent.slot);
    float distanceToStop = INFINITY;
    if (agent.followsPath() && agent.approachesLink()) {
        distanceToStop = member.distanceToCorner;
    } else if (agent.followsPath() && agent.pathComplete) {
        distanceToStop = std::max(0.F, agent.remainingLength(pose.position) - agent.stopDistance());
    }
    member.desiredDisplacement =
        inertia_.find(agent.slot)->limit(member.desiredDisplacement, distanceToStop, agent, pose, nav_, seconds);
    member.maxDisplacement = std::max(member.maxDisplacement, length(member.desiredDisplacement));
}

void MotionSystem::startReturn(NavAgent& agent) {
    agent.displaced = false;
    if (agent.progress != Progress::idle && agent.progress != Progress::arrived) return;
    stop(agent.slot);
    moveTo(agent.slot, agent.anchor, {.speed = agent.params.speed, .arriveRadius = 0, .reportsArrival = false},
           returnToAnchor);
}

} // namespace wits::motion
