// The move phase. Its second half is here: solve local avoidance for each batch, move the agents and write their poses.
#include "core/arc_tangent.hpp"
#include "core/prefetch.hpp"
#include "core/sort.hpp"
#include "motion/avoidance_solver.hpp"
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
    int setbacks = std::max(0, avoidance.setbacks - static_cast<int>(1'000 * seconds));
    if (lengthSquared(step) > minStepSquared) {
        const Vec2 heading = normalized(step);
        const Vec2 before =
            lengthSquared(lastStep) > minStepSquared
                ? normalized(lastStep)
                : Vec2{static_cast<float>(avoidance.headingX), static_cast<float>(avoidance.headingZ)} * (1.F / 127);
        // A walking queue sorts itself out by backing up, and would only be slowed by waiting. Runners overshoot.
        const bool isQueued = rankOf(avoidance.priority) != rankOf(avoidance.ownPriority) && agent.gait.speed < 2.5F;
        if (dot(heading, before) < -0.3F && !isQueued) setbacks = std::min(setbacks + setbackMillis, maxSetbacks);
        avoidance.headingX = static_cast<std::int8_t>(127 * heading.x);
        avoidance.headingZ = static_cast<std::int8_t>(127 * heading.z);
    }
    avoidance.setbacks = static_cast<std::uint16_t>(setbacks);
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
    crowd_.rebuild(sim_.jobs, agents.live(), sim_.entities);
    sim_.jobs.forEach(crowd_.members.size(), 256, [&](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; row += 4)
            prepareBatch(row, std::min<std::size_t>(4, end - row), seconds);
    });
    steerAroundMovingBoxes();
    const std::vector<std::uint32_t>& starts = crowd_.batchStarts;
    sim_.jobs.forEach(starts.size() - 1, 64, [&](std::size_t first, std::size_t end) {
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

WITS_TARGET_CLONES void MotionSystem::moveBatch(std::size_t first, std::size_t count, float seconds) {
    AgentBatch batch{};
    for (std::size_t lane = 0; lane < 4; ++lane) {
        prefetchAfter(first + lane);
        batch[lane] = &crowd_.members[first + std::min(lane, count - 1)];
    }
    AvoidanceSolver solver(batch, {nav_, agents.live()});
    if (hasGround_) solver.solve(crowd_, count);
    std::array<Vec3, 4> ends{};
    for (std::size_t lane = 0; lane < count; ++lane)
        ends[lane] = integrate(agents.row(batch[lane]->row), *batch[lane], solver, lane, seconds);

    const auto stepOf = [&](std::size_t lane) { return Vec2::of(ends[lane]) - batch[lane]->position; };
    const Float4 headings = approxYawOf(packLanes(stepOf(0), stepOf(1), stepOf(2), stepOf(3)));
    for (std::size_t lane = 0; lane < count; ++lane)
        writePose(agents.row(batch[lane]->row), ends[lane], laneOf(headings, lane), seconds);
}

Vec3 MotionSystem::integrate(NavAgent& agent, const CrowdMember& member, const AvoidanceSolver& solver,
                             std::size_t lane, float seconds) {
    const Vec3 start = raised(member.position.toVec3(), member.footHeight);
    if (agent.onLink) return crossLink(agent, start, member.maxDisplacement, seconds);

    const bool obstructed = solver.obstructed(lane);
    const bool byHost = agent.params.movedBy == Agency::host;
    // The usual case: an agent that is on its path with nobody in the way needs no collision tests.
    if (allOf(!obstructed, !agent.offPath, !byHost, !agent.params.hasInertia, agent.followsPath(),
              agent.avoidance.setbacks <= maxPatience)) {
        agent.avoidance.lastProgressAt = agent.avoidance.lastFreeAt = sim_.now();
        agent.avoidance.chatter = 0;
        agent.minRemaining = INFINITY;
        const Vec3 end = followExactly(agent, start, member.maxDisplacement);
        if (agent.avoidance.setbacks != 0)
            countSetbacks(agent, Vec2::of(end - start), member.lastDisplacement, seconds);
        return end;
    }

    Vec3 end = start;
    if (obstructed) {
        solver.update(agent.avoidance, lane, sim_.now());
        const Vec2 step = dampChatter(solver.displacement(lane), member.lastDisplacement, agent.avoidance.chatter);
        if (!step.isZero()) end = nav_.projectToGround(start + step.toVec3(), agent.params);
        if (allOf(agent.progress != Progress::walking, solver.pushed(lane)) &&
            rankOf(agent.avoidance.push) != rankOf(depenetrationPriority) && !std::exchange(agent.displaced, true))
            agent.anchor = start;
    } else if (!member.desiredDisplacement.isZero()) {
        end = nav_.moveAlongSurface(start, start + member.desiredDisplacement.toVec3(), agent.params);
        if (groundDistance(start, end) > member.maxDisplacement)
            end = lerp(start, end, member.maxDisplacement / groundDistance(start, end));
    }
    if (anyOf(obstructed, agent.avoidance.setbacks != 0))
        countSetbacks(agent, Vec2::of(end - start), member.lastDisplacement, seconds);
    if (agent.followsPath()) {
        const Vec3 position = byHost ? start : end;
        correctPath(agent, position, obstructed && !byHost);
        if (agent.followsPath()) detectStuck(agent, position, solver.goalTaken(lane));
    }
    return end;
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
