// The move phase. Its second half is here: solve local avoidance for each batch, move the agents and write their poses.
#include "core/arc_tangent.hpp"
#include "core/float4.hpp"
#include "core/prefetch.hpp"
#include "core/sort.hpp"
#include "motion/motion_system.hpp"

namespace wits::motion {
namespace {

/// An agent that is wedged between others is sent one way and then the other, and would vibrate. Each reversal shortens
/// its next steps, until it settles or finds a way. A shorter step breaks no hard limit.
Vec2 dampChatter(Vec2 step, Vec2 lastStep, std::uint8_t& chatter) {
    static constexpr std::array<float, maxChatter + 1> scale{1,     1,     1,     1,     1,     1,    0.8F,  0.6F,
                                                             0.45F, 0.33F, 0.25F, 0.18F, 0.13F, 0.1F, 0.07F, 0.05F};
    chatter = static_cast<std::uint8_t>(std::clamp(chatter + select(dot(step, lastStep) < 0, 4, -2), 0, maxChatter));
    return step * scale[chatter];
}

/// Counts the times that an agent's steps reverse. `dampChatter` stops a vibration, and this count stops the slower
/// back and forth of an agent that presses on after each push.
void countSetbacks(NavAgent& agent, Vec2 step, Vec2 lastStep, float seconds) {
    AvoidanceState& avoidance = agent.avoidance;
    const float minStepSquared = squared(0.3F * seconds);
    const bool isFullStep = lengthSquared(step) > minStepSquared;
    const Vec2 heading = normalized(step);
    const Vec2 before =
        select(lengthSquared(lastStep) > minStepSquared, normalized(lastStep),
               Vec2{static_cast<float>(avoidance.headingX), static_cast<float>(avoidance.headingZ)} * (1.F / 127));
    // A walking queue sorts itself out by backing up, and would only be slowed by waiting. Runners overshoot.
    const bool isQueued = allOf(rankOf(avoidance.priority) != rankOf(avoidance.ownPriority), agent.gait.speed < 2.5F);
    const int added = select(allOf(isFullStep, dot(heading, before) < -0.3F, !isQueued), setbackMillis, 0);
    const int faded = std::max(0, avoidance.setbacks - static_cast<int>(1'000 * seconds));
    avoidance.setbacks = static_cast<std::uint16_t>(std::min(faded + added, maxSetbacks));
    avoidance.headingX = select(isFullStep, static_cast<std::int8_t>(127 * heading.x), avoidance.headingX);
    avoidance.headingZ = select(isFullStep, static_cast<std::int8_t>(127 * heading.z), avoidance.headingZ);
}

bool hasLane(unsigned lanes, std::size_t lane) {
    return ((lanes >> lane) & 1U) != 0;
}

/// Copies what an agent must remember for later steps from its lane of `result`.
void remember(AvoidanceState& avoidance, const AvoidanceResult& result, std::size_t lane, Duration now) {
    avoidance.priority = {result.priority.seniority[lane], result.priority.tieBreak[lane]};
    avoidance.queueDirection = {result.queueDirection.x[lane], result.queueDirection.z[lane]};
    const std::int32_t age = result.progressAge[lane];
    const std::int64_t progressAt =
        select(age != noProgress, now.flicks - (std::int64_t{age} << progressAgeShift), distantPast.flicks);
    avoidance.lastProgressAt.flicks = std::max(avoidance.lastProgressAt.flicks, progressAt);
    avoidance.lastFreeAt.flicks = select(hasLane(result.unjammed, lane), now.flicks, avoidance.lastFreeAt.flicks);
}

void rememberPush(AvoidanceState& avoidance, const AvoidanceResult& result, std::size_t lane, Duration now) {
    avoidance.push = {result.push.seniority[lane], result.push.tieBreak[lane]};
    avoidance.pushDepth = static_cast<std::uint8_t>(result.pushDepth[lane]);
    avoidance.pushDirection = {result.pushDirection.x[lane], result.pushDirection.z[lane]};
    avoidance.pushedAt = now;
}

/// Returns whether an agent with nobody in its way is on its path, and so needs no collision tests.
bool canFollowExactly(const NavAgent& agent) {
    return allOf(!agent.offPath, agent.params.movedBy != Agency::host, !agent.params.hasInertia, agent.followsPath(),
                 agent.avoidance.setbacks <= maxPatience);
}

/// Returns the yaw of each step.
Lanes<float> headingsOf(const Vec2Of<Lanes<float>>& steps) {
    using Halves = std::array<Float4, 2>;
    const auto x = std::bit_cast<Halves>(steps.x);
    const auto z = std::bit_cast<Halves>(steps.z);
    return std::bit_cast<Lanes<float>>(Halves{approxYawOf<Float4>({x[0], z[0]}), approxYawOf<Float4>({x[1], z[1]})});
}

} // namespace

void MotionSystem::move() {
    // Avoidance only works over short distances, so a long time step is divided into substeps.
    const int substeps = ceilToInt(std::min(toSeconds(sim_.clock.dt) * 24.5F, 8.F));
    for (int substep = 0; substep < substeps; ++substep) move(toSeconds(sim_.clock.dt) / static_cast<float>(substeps));
}

/// Prefetches the data of the agents that are a little after `index` in the grid's order.
void MotionSystem::prefetchAfter(std::size_t index) const {
    if (index + 2 * prefetchAhead >= crowd_.members.size()) return;
    prefetch(&agents.row(crowd_.rowAt(index + 2 * prefetchAhead)), NavAgent::hotBytes);
    prefetch(&sim_.entities.pose(agents.row(crowd_.rowAt(index + prefetchAhead)).slot));
}

void MotionSystem::move(float seconds) {
    constexpr float predictionSeconds = 0.8F;
    const std::size_t events = sim_.events.size();
    const std::size_t waiting = pathRequests.newRequests();
    crowd_.predictionSteps = predictionSeconds / seconds;
    hasGround_ = nav_.hasGround();
    flatGrid_ = nav_.flatGrid();
    crowd_.rebuild(sim_.jobs, agents.live(), sim_.entities);
    sim_.jobs.forEach(crowd_.members.size(), 256,
                      [&](std::size_t first, std::size_t end) { takeSnapshots(first, end, seconds); });
    steerAroundMovingBoxes();
    const std::vector<std::uint32_t>& starts = crowd_.batchStarts;
    sim_.jobs.forEach(starts.size() - 1, 32, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index)
            moveBatch(starts[index], starts[index + 1] - starts[index], seconds);
    });
    pushOutOfMovingBoxes();
    // The grid's order depends on every position, including those of unseen players. Sort the events and the path
    // requests, so that this order has no effect outside the phase.
    sortBy(std::span(sim_.events).subspan(events),
           [](const Event& event) { return std::pair(event.entity, event.type); });
    pathRequests.sortFrom(waiting);
}

void MotionSystem::avoid(std::size_t first, std::size_t count, AvoidanceResult& result) const {
    const auto slide = [&](const CrowdMember& member, Vec2 from, Vec2 to) {
        return Vec2::of(nav_.moveAlongSurface(raised(from.toVec3(), member.footHeight),
                                              raised(to.toVec3(), member.footHeight), agents.row(member.row).params));
    };
#ifdef WITS_WITH_AVX2
    if (__builtin_cpu_supports("avx2")) return avx2::avoid(crowd_, first, count, slide, result);
#endif
    portable::avoid(crowd_, first, count, slide, result);
}

/// Each stage loops over the lanes that need it, because a branch for each agent would be unpredictable.
WITS_TARGET_CLONES void MotionSystem::moveBatch(std::size_t first, std::size_t count, float seconds) {
    const CrowdMember* members = &crowd_.members[first];
    const auto agentIn = [&](std::size_t lane) -> NavAgent& { return agents.row(members[lane].row); };
    for (std::size_t lane = 0; lane < count; ++lane) prefetchAfter(first + lane);
    AvoidanceResult avoidance{};
    if (hasGround_) avoid(first, count, avoidance);

    Lanes<Vec3> ends{};
    unsigned mayBeOffPath = avoidance.obstructed;
    forEachLaneIn(avoidance.pushed, [&](std::size_t lane) { rememberPush(agentIn(lane).avoidance, avoidance, lane, sim_.now()); });
    forEachLaneIn(avoidance.obstructed, [&](std::size_t lane) {
        ends[lane] = stepInCrowd(agentIn(lane), members[lane], avoidance, lane, seconds);
    });
    forEachLaneIn(~avoidance.obstructed & ((1U << count) - 1), [&](std::size_t lane) {
        NavAgent& agent = agentIn(lane);
        mayBeOffPath |= static_cast<unsigned>(allOf(!agent.onLink, !canFollowExactly(agent))) << lane;
        ends[lane] = stepAlone(agent, members[lane], seconds);
    });
    forEachLaneIn(mayBeOffPath, [&](std::size_t lane) {
        trackPath(agentIn(lane), ends[lane], hasLane(avoidance.obstructed, lane), hasLane(avoidance.goalTaken, lane));
    });

    Vec2Of<Lanes<float>> steps{};
    for (std::size_t lane = 0; lane < count; ++lane) {
        steps.x[lane] = ends[lane].x - members[lane].position.x;
        steps.z[lane] = ends[lane].z - members[lane].position.z;
    }
    const Lanes<float> headings = headingsOf(steps);
    for (std::size_t lane = 0; lane < count; ++lane) writePose(agentIn(lane), ends[lane], headings[lane], seconds);
}

Vec3 MotionSystem::stepInCrowd(NavAgent& agent, const CrowdMember& member, const AvoidanceResult& avoidance,
                               std::size_t lane, float seconds) {
    const Vec3 start = raised(member.position.toVec3(), member.footHeight);
    remember(agent.avoidance, avoidance, lane, sim_.now());
    const Vec2 step = dampChatter({avoidance.displacement.x[lane], avoidance.displacement.z[lane]},
                                  member.lastDisplacement, agent.avoidance.chatter);
    Vec3 end = start + step.toVec3();
    if (!anyOf(member.is(AgentFlag::inOpen), step.isZero())) end = nav_.projectToGround(end, agent.params);
    if (allOf(agent.progress != Progress::walking, hasLane(avoidance.pushed, lane), !agent.displaced) &&
        rankOf(agent.avoidance.push) != rankOf(depenetrationPriority)) {
        agent.displaced = true;
        agent.anchor = start;
    }
    countSetbacks(agent, Vec2::of(end - start), member.lastDisplacement, seconds);
    return end;
}

Vec3 MotionSystem::stepAlone(NavAgent& agent, const CrowdMember& member, float seconds) {
    const Vec3 start = raised(member.position.toVec3(), member.footHeight);
    if (agent.onLink) return crossLink(agent, start, member.maxDisplacement, seconds);
    Vec3 end = start;
    if (canFollowExactly(agent)) {
        agent.avoidance.lastProgressAt = agent.avoidance.lastFreeAt = sim_.now();
        agent.avoidance.chatter = 0;
        agent.minRemaining = INFINITY;
        end = followExactly(agent, start, member.maxDisplacement);
    } else if (!member.desiredDisplacement.isZero()) {
        end = nav_.moveAlongSurface(start, start + member.desiredDisplacement.toVec3(), agent.params);
        if (groundDistance(start, end) > member.maxDisplacement)
            end = lerp(start, end, member.maxDisplacement / groundDistance(start, end));
    }
    if (agent.avoidance.setbacks != 0) countSetbacks(agent, Vec2::of(end - start), member.lastDisplacement, seconds);
    return end;
}

void MotionSystem::trackPath(NavAgent& agent, Vec3 position, bool crowded, bool goalTaken) {
    if (!agent.followsPath()) return;
    const bool byHost = agent.params.movedBy == Agency::host;
    if (byHost) position = sim_.entities.position(agent.slot);
    correctPath(agent, position, crowded && !byHost);
    if (agent.followsPath()) detectStuck(agent, position, goalTaken);
}

void MotionSystem::writePose(NavAgent& agent, Vec3 end, float heading, float seconds) {
    Pose& pose = sim_.entities.pose(agent.slot);
    const Vec3 velocity = (end - pose.position) / seconds;
    // An agent that is only jostled does not turn with each nudge.
    const bool facesTravel = allOf(agent.progress == Progress::walking, agent.moveOwner != returnToAnchor,
                                   agent.avoidance.pushedAt != sim_.now(),
                                   lengthSquared(Vec2::of(velocity)) > squared(0.3F * agent.gait.speed));
    const bool hasFacing = agent.faceOwner != noOwner;
    const float yaw = select(anyOf(hasFacing, facesTravel),
                             turnToward(pose.yaw, select(hasFacing, agent.facing, heading),
                                        select(hasFacing, agent.params.faceRate, agent.params.turnRate) * seconds),
                             pose.yaw);
    const bool posed = sim_.now() <= agent.posedAt + agent.poseWindow;
    if (agent.params.movedBy == Agency::host) {
        agent.wantedVelocity = velocity;
        agent.wantedYaw = yaw;
        if (!posed) pose.velocity = {};
    } else {
        pose = {end, yaw, posed && velocity == Vec3{} ? pose.velocity : velocity};
    }
}

} // namespace wits::motion
