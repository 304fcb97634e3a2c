// The move phase, and its second half: what the crowd makes of where each body would go, and what follows.
#include "core/arc_tangent.hpp"
#include "core/prefetch.hpp"
#include "motion/crowd.hpp"
#include "motion/motion_system.hpp"

namespace wits::motion {

void MotionSystem::move() {
    // Bodies feel each other only over a short stride, so a slow step is taken in parts.
    const int parts = ceilToInt(std::min(toSeconds(sim_.clock.dt) * 24.5F, 8.F));
    for (int part = 0; part < parts; ++part) move(toSeconds(sim_.clock.dt) / static_cast<float>(parts));
}

/// Asks for what is needed of those a little way past `place`.
void MotionSystem::prefetchPlace(std::size_t place) const {
    const std::span<const level::SpatialGrid::Point> points = throng_.places.points();
    if (place + 2 * prefetchAhead >= points.size()) return;
    prefetch(&agents.row(points[place + 2 * prefetchAhead].item), NavAgent::hotBytes);
    prefetch(&sim_.entities.pose(agents.row(points[place + prefetchAhead].item).slot));
}

void MotionSystem::move(float seconds) {
    constexpr float foresightSeconds = 0.8F;
    const std::size_t events = sim_.events.size();
    const std::size_t waiting = pathRequests.newRequests();
    throng_.foresight = foresightSeconds / seconds;
    survey();
    sim_.jobs.forEach(throng_.members.size(), 256, [&](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; row += 4) intend(row, std::min<std::size_t>(4, end - row), seconds);
    });
    const std::vector<std::uint32_t>& starts = throng_.quartets;
    sim_.jobs.forEach(starts.size() - 1, 64, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index)
            moveQuartet(starts[index], starts[index + 1] - starts[index], seconds);
    });
    // The grid's order depends on where everyone is, unseen players too, so it must not outlast the phase.
    std::ranges::sort(std::span(sim_.events).subspan(events), {},
                      [](const Event& event) { return std::pair(event.entity, event.type); });
    pathRequests.sortFrom(waiting);
}

WITS_FOR_EACH_PROCESSOR void MotionSystem::moveQuartet(std::size_t first, std::size_t count, float seconds) {
    Quartet quartet{};
    for (std::size_t lane = 0; lane < 4; ++lane) {
        prefetchPlace(first + lane);
        quartet[lane] = &throng_.members[first + std::min(lane, count - 1)];
    }
    Encounter encounter(quartet, nav_);
    if (nav_ != nullptr) encounter.resolve(throng_, count);
    std::array<Vec3, 4> ends{};
    for (std::size_t lane = 0; lane < count; ++lane)
        ends[lane] = carryOut(agents.row(quartet[lane]->row), *quartet[lane], encounter, lane);

    const auto stepOf = [&](std::size_t lane) { return Vec2::of(ends[lane]) - quartet[lane]->position; };
    const Float4 headings = yawAlong(sideBySide(stepOf(0), stepOf(1), stepOf(2), stepOf(3)));
    for (std::size_t lane = 0; lane < count; ++lane)
        show(agents.row(quartet[lane]->row), ends[lane], laneOf(headings, lane), seconds);
}

Vec3 MotionSystem::carryOut(NavAgent& agent, const CrowdMember& member, const Encounter& encounter, std::size_t lane) {
    const Vec3 start = raised(member.position.toVec3(), member.floor);
    if (agent.onLink) return leap(agent, start, member.stride);

    const bool hindered = encounter.hindered(lane);
    const bool byHost = agent.params.movedBy == Agency::host;
    if (allOf(!hindered, !agent.strayed, !byHost, agent.followsPath())) {
        agent.standing.hopeAt = agent.standing.freeAt = sim_.now();
        agent.leastLeft = INFINITY;
        return followExactly(agent, start, member.stride);
    }

    Vec3 end = start;
    if (hindered) {
        encounter.update(agent.standing, lane, sim_.now());
        if (const Vec2 step = encounter.step(lane); !step.isZero())
            end = nav_->projectToGround(start + step.toVec3(), member.radius);
        if (allOf(agent.progress != Progress::walking, encounter.shoved(lane)) &&
            rankOf(agent.standing.shove) != rankOf(makingRoom) && !std::exchange(agent.displaced, true))
            agent.anchor = start;
    } else if (!member.wanted.isZero() && nav_ != nullptr) {
        end = nav_->moveAlongSurface(start, start + member.wanted.toVec3(), agent.params.radius);
        if (groundDistance(start, end) > member.stride)
            end = lerp(start, end, member.stride / groundDistance(start, end));
    }
    if (agent.followsPath()) {
        const Vec3 position = byHost ? start : end;
        keepToRoute(agent, position, hindered && !byHost);
        if (agent.followsPath()) watchForStuck(agent, position, encounter.goalTaken(lane));
    }
    return end;
}

void MotionSystem::show(NavAgent& agent, Vec3 end, float heading, float seconds) {
    Pose& pose = sim_.entities.pose(agent.slot);
    const Vec3 velocity = (end - pose.position) / seconds;
    // A body that is only jostled does not spin round with each nudge.
    const bool goingSomewhere =
        allOf(agent.progress == Progress::walking, agent.moveOwner != goingBack, agent.standing.shovedAt != sim_.now(),
              lengthSquared(Vec2::of(velocity)) > squared(0.3F * agent.gait.speed));
    const bool told = agent.faceOwner != noOwner;
    const float yaw = select(anyOf(told, goingSomewhere),
                             turnToward(pose.yaw, select(told, agent.facing, heading),
                                        select(told, agent.params.faceRate, agent.params.turnRate) * seconds),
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
