// The first half of the move phase: takes a snapshot of each agent, with its desired step.
#include "core/float4.hpp"
#include "core/prefetch.hpp"
#include "motion/motion_system.hpp"

namespace wits::motion {
namespace {

/// How long an idle agent that was pushed aside waits before it returns.
constexpr Duration returnDelay = Duration::seconds(0.6);

/// Snapshots are taken for a group of agents at a time, so that the arithmetic can use SIMD.
constexpr std::size_t groupSize = 16;

/// One value for each agent of a group.
template <class Lanes, class Scalar>
struct GroupOf {
    alignas(Lanes) std::array<Scalar, groupSize> values;

    Scalar& operator[](std::size_t index) { return values[index]; }
    [[nodiscard]] Lanes load(std::size_t first) const {
        return Lanes({values[first], values[first + 1], values[first + 2], values[first + 3]});
    }
    void store(std::size_t first, Lanes lanes) { std::ranges::copy(lanes.values(), values.begin() + first); }
};
using Floats = GroupOf<Float4, float>;
using Masks = GroupOf<Mask, std::int32_t>;

struct Vectors {
    Floats x;
    Floats z;

    Vec2 operator[](std::size_t index) { return {x[index], z[index]}; }
    void set(std::size_t index, Vec2 value) {
        x[index] = value.x;
        z[index] = value.z;
    }
    [[nodiscard]] Vec2Of<Float4> load(std::size_t first) const { return {x.load(first), z.load(first)}; }
    void store(std::size_t first, Vec2Of<Float4> lanes) {
        x.store(first, lanes.x);
        z.store(first, lanes.z);
    }
};

/// The current leg of each agent's path, and the step that the agent would take along it if it were alone.
struct Legs {
    void read(std::size_t index, const NavAgent& agent, const CrowdMember& member);
    void computeSteps(std::size_t first);
    void write(std::size_t index, CrowdMember& member);

    Masks moves;
    /// Whether the agent ends its step at `stopDistance` metres short of the corner. Otherwise it may overshoot.
    Masks stops;
    Floats stopDistance;
    Floats maxDisplacement;
    Vectors toCorner;
    /// The vector from that corner to the one after it.
    Vectors nextLeg;

    Floats distanceToCorner;
    Vectors displacement;
    Vectors direction;
    Vectors push;
};

void Legs::read(std::size_t index, const NavAgent& agent, const CrowdMember& member) {
    const Vec2 corner = Vec2::of(agent.cornerAhead(0));
    bool hasLeg = !agent.corners.empty();
    maxDisplacement[index] = member.maxDisplacement;
    toCorner.set(index, corner - member.position);
    nextLeg.set(index, Vec2::of(agent.cornerAhead(1)) - corner);
    stops[index] = -static_cast<int>(agent.onLastLeg());
    stopDistance[index] = agent.stopDistance();
    if (agent.steering || agent.waitsForLink()) [[unlikely]] {
        if (agent.steering) toCorner.set(index, Vec2::of(agent.goal));
        nextLeg.set(index, {});
        stops[index] = -1;
        stopDistance[index] = agent.steering ? -INFINITY : agent.waitDistance();
        hasLeg = agent.steering || length(toCorner[index]) > agent.waitDistance() + 0.01F;
    }
    moves[index] = -static_cast<int>(allOf(hasLeg, agent.progress == Progress::walking, !agent.onLink,
                                           agent.params.slowdown != 100, agent.avoidance.setbacks <= maxPatience));
}

/// Computes four steps.
void Legs::computeSteps(std::size_t first) {
    const Mask moving = moves.load(first);
    const Mask stopping = moving & stops.load(first);
    const Vec2Of<Float4> leg = select(moving, toCorner.load(first), {});
    const Float4 distance = length(leg);
    const Vec2Of<Float4> toward = leg * (1.F / maxOf(distance, 1e-6F));
    // Within 1.8 m of a corner, the direction of travel blends in the next leg.
    direction.store(first,
                    select(moving & (distance <= 1.8F), normalized(toward + normalized(nextLeg.load(first))), toward));
    const Float4 toGo = maxOf(distance - select(stopping, stopDistance.load(first), 0.F), 0.F);
    const Float4 fullStep = select(moving, maxDisplacement.load(first), 0.F);
    const Float4 travel = select(stopping, minOf(fullStep, toGo), fullStep);
    distanceToCorner.store(first, toGo);
    displacement.store(first, toward * travel);
    push.store(first, select(travel > 0.F, toward, {}));
}

void Legs::write(std::size_t index, CrowdMember& member) {
    member.distanceToCorner = distanceToCorner[index];
    member.desiredDisplacement = displacement[index];
    member.direction = direction[index];
    member.outgoingPush = push[index];
}

bool standsOn(const nav::WalkableGrid& grid, const NavAgent& agent, const Pose& pose) {
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); }; // -0 is not on a floor at 0.
    return nav::WalkableGrid::isUsual(agent.params) && bits(pose.position.y) == bits(grid.geometry().origin().y + 0.F);
}

void snapshotAgent(const NavAgent& agent, const Pose& pose, const nav::WalkableGrid* flatGrid, CrowdMember& member,
                   float seconds) {
    const bool walking = agent.progress == Progress::walking;
    member.position = Vec2::of(pose.position);
    member.footHeight = pose.position.y;
    // A height of minus infinity keeps a dead agent out of every neighbour search.
    member.headHeight = agent.params.dead ? -INFINITY : pose.position.y + agent.params.height;
    member.lastDisplacement = Vec2::of(pose.velocity) * seconds;
    member.radius = agent.params.radius;
    member.speed = agent.gait.speed;
    member.maxDisplacement = *(walking ? &agent.gait.speed : &agent.params.speed) * seconds;
    if (agent.params.slowdown != 0) [[unlikely]]
        member.maxDisplacement *= static_cast<float>(100 - agent.params.slowdown) / 100;
    member.goal = agent.steering ? member.position + Vec2::of(agent.goal) : Vec2::of(agent.goal);
    member.goalHeight = agent.goal.y;
    const bool arrived = agent.progress == Progress::arrived;
    member.flags =
        static_cast<std::int32_t>(agent.params.hash << flagBits) |
        flagIf(anyOf(allOf(walking, !agent.steering), arrived), AgentFlag::hasGoal) |
        flagIf(allOf(arrived, !agent.displaced), AgentFlag::arrived) |
        flagIf(agent.params.fixed() || agent.onLink || agent.params.slowdown == 100, AgentFlag::fixed) |
        flagIf(agent.params.player, AgentFlag::player) |
        flagIf(usesFlatGrid && flatGrid != nullptr && standsOn(*flatGrid, agent, pose), AgentFlag::onFlatGrid);
}

Priority selectPriority(bool condition, Priority a, Priority b) {
    return std::bit_cast<Priority>(select(condition, std::bit_cast<std::uint64_t>(a), std::bit_cast<std::uint64_t>(b)));
}

/// Drops an inherited priority if the agent has left its queue, and copies its avoidance state to the snapshot.
void snapshotAvoidance(NavAgent& agent, CrowdMember& member, Duration now) {
    constexpr Duration pushDuration = Duration::seconds(0.2);
    constexpr Duration jamDelay = Duration::seconds(0.4);
    AvoidanceState& avoidance = agent.avoidance;
    const bool walking = agent.progress == Progress::walking;
    const Priority own = selectPriority(walking, avoidance.ownPriority, {});
    const bool isInQueue = allOf(walking, dot(member.direction, avoidance.queueDirection) > sameQueueCosine);
    const Priority priority = selectPriority(isInQueue, avoidance.priority, own);
    member.ownPriority = avoidance.ownPriority = own;
    member.priority = avoidance.priority = priority;
    member.queueDirection = avoidance.queueDirection =
        select(rankOf(priority) == rankOf(own), member.direction, avoidance.queueDirection);

    const bool pushed = allOf(now <= avoidance.pushedAt + pushDuration, rankOf(avoidance.push) > rankOf(priority));
    const bool hasDirection = !member.direction.isZero();
    member.pushPriority = selectPriority(pushed, avoidance.push, priority);
    member.pushDepth = avoidance.pushDepth * static_cast<int>(pushed);
    member.outgoingPush = select(pushed, avoidance.pushDirection, member.outgoingPush);
    const std::int64_t age =
        std::clamp<std::int64_t>(-((avoidance.lastProgressAt - now).flicks >> progressAgeShift), 0, noProgress);
    member.progressAge =
        select(allOf(!agent.params.player, anyOf(hasDirection, pushed)), static_cast<std::int32_t>(age), noProgress);
    member.flags |= flagIf(hasDirection, AgentFlag::walking) |
                    flagIf(now > avoidance.lastFreeAt + jamDelay, AgentFlag::jammed) |
                    flagIf(now > agent.advancedAt + stallTimeout, AgentFlag::held) |
                    flagIf(now < avoidance.lastProgressAt + stallTimeout, AgentFlag::progressing);
}

/// An idle agent that is driven along, as in a corridor, keeps ahead at the speed of its last move.
void hurryIfDriven(const NavAgent& agent, CrowdMember& member, float seconds) {
    const bool hasMoved = agent.advancedAt > distantPast;
    if (allOf(agent.progress != Progress::walking, hasMoved, member.pushDepth > 0, agent.params.slowdown == 0,
              lengthSquared(member.lastDisplacement) > squared(0.6F * member.maxDisplacement))) [[unlikely]]
        member.maxDisplacement = std::max(member.maxDisplacement, agent.gait.speed * seconds);
}

} // namespace

WITS_TARGET_CLONES void MotionSystem::takeSnapshots(std::size_t firstRow, std::size_t endRow, float seconds) {
    Legs legs{};
    for (std::size_t first = firstRow; first < endRow; first += groupSize) {
        const std::size_t count = std::min(groupSize, endRow - first);
        for (std::size_t index = 0; index < count; ++index) {
            if (first + index + groupSize < endRow) {
                prefetch(&crowd_.memberOf(first + index + groupSize));
                prefetch(&agents.row(first + index + groupSize), NavAgent::hotBytes);
            }
            NavAgent& agent = agents.row(first + index);
            CrowdMember& member = crowd_.memberOf(first + index);
            if (allOf(agent.displaced, sim_.now() >= agent.avoidance.pushedAt + returnDelay)) startReturn(agent);
            member.row = static_cast<std::int32_t>(first + index);
            snapshotAgent(agent, sim_.entities.pose(agent.slot), flatGrid_, member, seconds);
            member.flags |= flagIf(isDue(agent, 1), AgentFlag::due);
            legs.read(index, agent, member);
        }
        for (std::size_t index = 0; index < count; index += 4) legs.computeSteps(index);
        unsigned resting = 0;
        for (std::size_t index = 0; index < count; ++index) {
            NavAgent& agent = agents.row(first + index);
            CrowdMember& member = crowd_.memberOf(first + index);
            legs.write(index, member);
            if (agent.params.hasInertia) [[unlikely]]
                limitByInertia(agent, member, seconds);
            snapshotAvoidance(agent, member, sim_.now());
            hurryIfDriven(agent, member, seconds);
            const bool rests = canRest(agent, member, seconds);
            crowd_.setActive(first + index, !rests);
            resting |= static_cast<unsigned>(rests) << index;
        }
        forEachLaneIn(resting, [&](std::size_t index) { rest(agents.row(first + index), seconds); });
    }
}

bool MotionSystem::canRest(const NavAgent& agent, const CrowdMember& member, float seconds) const {
    const bool settles =
        allOf(agent.avoidance.wasInPile(), sim_.now() < agent.avoidance.pushedAt + Duration::seconds(1.5));
    const bool waits = allOf(agent.avoidance.setbacks > maxPatience, !isStalled(agent));
    return allOf(anyOf(agent.progress != Progress::walking, waits), !agent.onLink, !member.is(AgentFlag::due), !settles,
                 member.desiredDisplacement.isZero(), lengthSquared(member.lastDisplacement) < squared(0.1F * seconds));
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
