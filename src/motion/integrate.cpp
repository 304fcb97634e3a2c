// The move phase. Its second half is here: solve local avoidance for each batch, move the agents and write their poses.
#include "core/arc_tangent.hpp"
#include "core/float4.hpp"
#include "core/prefetch.hpp"
#include "core/sort.hpp"
#include "motion/motion_system.hpp"

namespace wits::motion {
namespace {

bool hasLane(unsigned lanes, std::size_t lane) {
    return ((lanes >> lane) & 1U) != 0;
}

void recall(const AvoidanceState& avoidance, ReversalHistory& history, std::size_t lane) {
    history.chatter[lane] = avoidance.chatter;
    history.setbacks[lane] = avoidance.setbacks;
    history.heading.x[lane] = avoidance.headingX; // NOLINT(*-signed-char-misuse)
    history.heading.z[lane] = avoidance.headingZ; // NOLINT(*-signed-char-misuse)
}

void remember(AvoidanceState& avoidance, const ReversalHistory& history, std::size_t lane) {
    avoidance.chatter = static_cast<std::uint8_t>(history.chatter[lane]);
    avoidance.setbacks = static_cast<std::uint16_t>(history.setbacks[lane]);
    avoidance.headingX = static_cast<std::int8_t>(history.heading.x[lane]);
    avoidance.headingZ = static_cast<std::int8_t>(history.heading.z[lane]);
}

/// Copies what an agent must remember for later steps from its lane of `result`.
void remember(AvoidanceState& avoidance, const AvoidanceResult& result, std::size_t lane, Duration now) {
    remember(avoidance, result.history, lane);
    avoidance.priority = {result.priority.seniority[lane], result.priority.tieBreak[lane]};
    avoidance.queueDirection = {result.queueDirection.x[lane], result.queueDirection.z[lane]};
    const std::int32_t age = result.progressAge[lane];
    const std::int64_t progressAt =
        select(age != noProgress, now.flicks - (std::int64_t{age} << progressAgeShift), distantPast.flicks);
    avoidance.lastProgressAt.flicks = std::max(avoidance.lastProgressAt.flicks, progressAt);
    avoidance.lastFreeAt.flicks = select(hasLane(result.unjammed, lane), now.flicks, avoidance.lastFreeAt.flicks);
}

/// Returns whether an agent with nobody in its way is on its path, and so needs no collision tests.
bool canFollowExactly(const NavAgent& agent) {
    return allOf(!agent.offPath, agent.params.movedBy != Agency::host, !agent.params.hasInertia, agent.followsPath(),
                 agent.avoidance.setbacks <= maxPatience);
}

/// An agent that is only jostled does not turn with each nudge.
bool facesTravel(const NavAgent& agent, Vec2 step, float seconds) {
    return allOf(agent.progress == Progress::walking, agent.moveOwner != returnToAnchor,
                 lengthSquared(step) > squared(0.3F * agent.gait.speed * seconds));
}

/// Returns the yaw of each agent's step.
Lanes<float> headingsOf(const Batch& batch, const Lanes<Vec3>& ends) {
    const auto fourFrom = [&](std::size_t first) {
        const auto step = [&](std::size_t lane) {
            return Vec2::of(ends[first + lane]) - batch.members[first + lane]->position;
        };
        return approxYawOf<Float4>({Float4({step(0).x, step(1).x, step(2).x, step(3).x}),
                                    Float4({step(0).z, step(1).z, step(2).z, step(3).z})});
    };
    return std::bit_cast<Lanes<float>>(std::array{fourFrom(0), fourFrom(4)});
}

} // namespace

void MotionSystem::move() {
    // Avoidance only works over short distances, so a long time step is divided into substeps.
    const int substeps = ceilToInt(std::min(toSeconds(sim_.clock.dt) * 24.5F, 8.F));
    for (int substep = 0; substep < substeps; ++substep) move(toSeconds(sim_.clock.dt) / static_cast<float>(substeps));
}

void MotionSystem::move(float seconds) {
    const std::size_t events = sim_.events.size();
    const std::size_t waiting = pathRequests.newRequests();
    hasGround_ = nav_.hasGround();
    if (usesFlatGrid) flatGrid_ = nav_.flatGrid();
    checkPeriod_ = std::bit_floor(static_cast<unsigned>(std::clamp(0.14F / toSeconds(sim_.clock.dt), 1.F, 64.F)));
    crowd_.rebuild(sim_.jobs, agents.live(), sim_.entities);
    sim_.jobs.forEach(crowd_.members.size(), 256,
                      [&](std::size_t first, std::size_t end) { takeSnapshots(first, end, seconds); });
    steerAroundMovingBoxes();
    crowd_.listBatches();
    sim_.jobs.forEach(crowd_.batchCount(), 32,
                      [&](std::size_t first, std::size_t end) { moveBatches(first, end, seconds); });
    pushOutOfMovingBoxes();
    // The grid's order depends on every position, including those of unseen players. Sort the events and the path
    // requests, so that this order has no effect outside the phase.
    sortBy(std::span(sim_.events).subspan(events),
           [](const Event& event) { return std::pair(event.entity, event.type); });
    pathRequests.sortFrom(waiting);
}

AvoidanceResult MotionSystem::avoid(const Batch& batch, float seconds) const {
    if (!hasGround_) return {};
    const auto slide = [&](const CrowdMember& member, Vec2 from, Vec2 to) {
        return Vec2::of(nav_.moveAlongSurface(raised(from.toVec3(), member.footHeight),
                                              raised(to.toVec3(), member.footHeight), agents.row(member.row).params));
    };
    ReversalHistory history; // NOLINT(*-member-init): it is filled below.
    for (std::size_t lane = 0; lane < batchSize; ++lane)
        recall(agents.row(batch.members[lane]->row).avoidance, history, lane);
    const AvoidanceQuery query{crowd_, batch, seconds, slide, flatGrid_, history};
#ifdef WITS_WITH_AVX2
    if (__builtin_cpu_supports("avx2")) return avx2::avoid(query);
#endif
    return portable::avoid(query);
}

WITS_TARGET_CLONES void MotionSystem::moveBatches(std::size_t first, std::size_t end, float seconds) {
    if (first == end) return;
    Batch next = crowd_.batchAt(first);
    for (std::size_t index = first; index < end; ++index) {
        const Batch batch = std::exchange(next, crowd_.batchAt(std::min(index + 1, end - 1)));
        for (std::size_t lane = 0; lane < batchSize; ++lane) {
            prefetch(&sim_.entities.pose(agents.row(batch.members[lane]->row).slot));
            prefetch(&agents.row(next.members[lane]->row), NavAgent::hotBytes);
        }
        moveBatch(batch, seconds);
    }
}

/// Each stage loops over the lanes that need it, because a branch for each agent would be unpredictable.
void MotionSystem::moveBatch(const Batch& batch, float seconds) {
    const auto agentIn = [&](std::size_t lane) -> NavAgent& { return agents.row(batch.members[lane]->row); };
    const AvoidanceResult avoidance = avoid(batch, seconds);
    Lanes<Vec3> ends{};
    unsigned toTrack = 0;
    forEachLaneIn(avoidance.pushed, [&](std::size_t lane) { receivePush(agentIn(lane), avoidance, lane); });
    forEachLaneIn(avoidance.obstructed, [&](std::size_t lane) {
        NavAgent& agent = agentIn(lane);
        ends[lane] = stepInCrowd(agent, *batch.members[lane], avoidance, lane);
        toTrack |= static_cast<unsigned>(isTrackingDue(agent, *batch.members[lane])) << lane;
    });
    forEachLaneIn(~avoidance.obstructed & ((1U << batch.count) - 1), [&](std::size_t lane) {
        NavAgent& agent = agentIn(lane);
        toTrack |= static_cast<unsigned>(allOf(!agent.onLink, !canFollowExactly(agent))) << lane;
        ends[lane] = stepAlone(agent, *batch.members[lane], seconds);
        remember(agent.avoidance, avoidance.history, lane);
    });
    const Lanes<float> headings = headingsOf(batch, ends); // It is slow, and overlaps with the branches below.
    forEachLaneIn(toTrack, [&](std::size_t lane) {
        trackPath(agentIn(lane), ends[lane], hasLane(avoidance.obstructed, lane), hasLane(avoidance.goalTaken, lane));
    });
    writePoses(batch, ends, headings, avoidance.pushed, seconds);
}

void MotionSystem::writePoses(const Batch& batch, const Lanes<Vec3>& ends, const Lanes<float>& headings,
                              unsigned pushed, float seconds) {
    unsigned toTurn = 0;
    for (std::size_t lane = 0; lane < batch.count; ++lane) {
        NavAgent& agent = agents.row(batch.members[lane]->row);
        writePosition(agent, ends[lane], seconds);
        const Vec2 step = Vec2::of(ends[lane]) - batch.members[lane]->position;
        const bool turns =
            anyOf(agent.faceOwner != noOwner, allOf(!hasLane(pushed, lane), facesTravel(agent, step, seconds)));
        toTurn |= static_cast<unsigned>(turns) << lane;
    }
    forEachLaneIn(toTurn,
                  [&](std::size_t lane) { turn(agents.row(batch.members[lane]->row), headings[lane], seconds); });
}

void MotionSystem::rest(NavAgent& agent, float seconds) {
    agent.avoidance.setbacks =
        static_cast<std::uint16_t>(std::max(0, agent.avoidance.setbacks - static_cast<int>(1'000 * seconds)));
    writePosition(agent, sim_.entities.position(agent.slot), seconds);
    if (agent.faceOwner != noOwner) turn(agent, 0, seconds);
}

void MotionSystem::receivePush(NavAgent& agent, const AvoidanceResult& result, std::size_t lane) {
    AvoidanceState& avoidance = agent.avoidance;
    avoidance.push = {result.push.seniority[lane], result.push.tieBreak[lane]};
    avoidance.pushDepth = static_cast<std::uint8_t>(result.pushDepth[lane]);
    avoidance.pushDirection = {result.pushDirection.x[lane], result.pushDirection.z[lane]};
    avoidance.pushedAt = sim_.now();
    if (agent.progress == Progress::walking || agent.displaced || avoidance.wasInPile()) return;
    agent.displaced = true;
    agent.anchor = sim_.entities.position(agent.slot);
}

Vec3 MotionSystem::stepInCrowd(NavAgent& agent, const CrowdMember& member, const AvoidanceResult& avoidance,
                               std::size_t lane) {
    remember(agent.avoidance, avoidance, lane, sim_.now());
    agent.offPath = anyOf(agent.offPath, agent.followsPath());
    const Vec2 step{avoidance.displacement.x[lane], avoidance.displacement.z[lane]};
    const Vec3 end{member.position.x + step.x, member.footHeight, member.position.z + step.z};
    return member.is(AgentFlag::onFlatGrid) || step.isZero() ? end : nav_.projectToGround(end, agent.params);
}

Vec3 MotionSystem::stepAlone(NavAgent& agent, const CrowdMember& member, float seconds) {
    const Vec3 start = raised(member.position.toVec3(), member.footHeight);
    if (agent.onLink) return crossLink(agent, start, member.maxDisplacement, seconds);
    if (canFollowExactly(agent)) {
        agent.avoidance.lastProgressAt = agent.avoidance.lastFreeAt = sim_.now();
        agent.minRemaining = INFINITY;
        return followExactly(agent, start, member.maxDisplacement);
    }
    if (member.desiredDisplacement.isZero()) return start;
    const Vec3 end = nav_.moveAlongSurface(start, start + member.desiredDisplacement.toVec3(), agent.params);
    const float distance = groundDistance(start, end);
    return distance > member.maxDisplacement ? lerp(start, end, member.maxDisplacement / distance) : end;
}

void MotionSystem::writePosition(NavAgent& agent, Vec3 end, float seconds) {
    Pose& pose = sim_.entities.pose(agent.slot);
    const Vec3 velocity = (end - pose.position) / seconds;
    const bool posed = sim_.now() <= agent.posedAt + agent.poseWindow;
    if (agent.params.movedBy == Agency::host) {
        agent.wantedVelocity = velocity;
        agent.wantedYaw = pose.yaw;
        if (!posed) pose.velocity = {};
    } else {
        pose.position = end;
        if (!posed || velocity != Vec3{}) pose.velocity = velocity;
    }
}

void MotionSystem::turn(NavAgent& agent, float heading, float seconds) {
    float& yaw = agent.params.movedBy == Agency::host ? agent.wantedYaw : sim_.entities.pose(agent.slot).yaw;
    const bool hasFacing = agent.faceOwner != noOwner;
    yaw = turnToward(yaw, select(hasFacing, agent.facing, heading),
                     select(hasFacing, agent.params.faceRate, agent.params.turnRate) * seconds);
}

} // namespace wits::motion
