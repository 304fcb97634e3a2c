// Move and facing requests, and the functions that place an agent directly.
#include "motion/motion_system.hpp"

namespace wits::motion {

Progress MotionSystem::moveTo(Slot slot, Vec3 goal, const Gait& gait, RequestOwner owner) {
    NavAgent& agent = agents.ensure(slot);
    if (agent.params.dead) return Progress::idle;
    if (agent.inReflex() && owner != reflex && owner != walkCommand) return Progress::walking;
    if (!agent.params.costs.empty() && owner != walkCommand)
        goal = level_.areaMap().outsideFearedAreas(goal, agent.params.radius, agent.params.costs);
    const bool fresh =
        std::exchange(agent.moveOwner, owner) != owner || agent.progress == Progress::idle || agent.steering;
    agent.steering = false;
    const bool mayRepath = sim_.now() >= agent.searchedAt + gait.repathInterval;
    const bool moved = NavAgent::areApart(goal, agent.searchedGoal);
    agent.goal = goal;
    agent.gait = gait;
    if (owner == walkCommand) agent.reportedGoals.set({});

    if (fresh) {
        begin(agent);
    } else if (agent.progress == Progress::walking) {
        if (moved && mayRepath) pathRequests.request(agent);
    } else if (agent.progress == Progress::arrived ? moved : mayRepath) {
        begin(agent);
    }
    return agent.progress;
}

/// Starts a move to `agent.goal`, unless the agent is already there or cannot reach it.
void MotionSystem::begin(NavAgent& agent) {
    if (isAt(agent.slot, agent.goal, agent.gait.arriveRadius)) {
        arrive(agent, sim_.entities.position(agent.slot));
    } else if (!canReach(agent.slot, agent.goal)) {
        pathRequests.failUnreachable(agent);
    } else {
        startWalking(agent);
        pathRequests.request(agent);
    }
}

void MotionSystem::startWalking(NavAgent& agent) {
    agent.progress = Progress::walking;
    agent.avoidance.priority = agent.avoidance.ownPriority = newPriority(agent);
    agent.avoidance.lastProgressAt = agent.advancedAt = sim_.now();
    agent.minRemaining = INFINITY;
    if (!agent.onLink) agent.displaced = false;
}

void MotionSystem::steer(Slot slot, Vec3 velocity, RequestOwner owner) {
    NavAgent& agent = agents.ensure(slot);
    if (agent.inReflex()) return;
    const bool wasSteering = std::exchange(agent.steering, true);
    agent.goal = flat(velocity);
    if (std::exchange(agent.moveOwner, owner) != owner || !wasSteering) startWalking(agent);
    if (!agent.params.costs.empty()) {
        // Slide along the edge of a feared area instead of entering it.
        const Vec3 ahead = sim_.entities.position(slot) + normalized(agent.goal) * agent.params.radius;
        const Vec3 outward =
            normalized(level_.areaMap().outsideFearedAreas(ahead, agent.params.radius, agent.params.costs) - ahead);
        agent.goal -= outward * std::min(0.F, dot(agent.goal, outward));
    }
    agent.gait.speed = std::max(length(agent.goal), 1e-3F);
    agent.corners.clear();
}

void MotionSystem::stop(Slot slot) {
    NavAgent* agent = agents.find(slot);
    if (agent == nullptr) return;
    agent->progress = Progress::idle;
    agent->moveOwner = noOwner;
    agent->steering = false;
    agent->corners.clear();
}

void MotionSystem::face(Slot slot, float yaw, RequestOwner owner) {
    NavAgent& agent = agents.ensure(slot);
    agent.facing = yaw;
    agent.faceOwner = owner;
}

void MotionSystem::release(Slot slot, RequestOwner owner) {
    NavAgent* agent = agents.find(slot);
    if (agent == nullptr) return;
    if (agent->moveOwner == owner) {
        // An agent that has arrived keeps its place in the crowd around its goal.
        const bool hadArrived = agent->progress == Progress::arrived;
        stop(slot);
        if (hadArrived) agent->progress = Progress::arrived;
    }
    if (agent->faceOwner == owner) agent->faceOwner = noOwner;
}

void MotionSystem::closeRanks(std::span<const Entity> dead) {
    constexpr float queueLength = 4;
    if (dead.empty()) return;
    // A grid is worth building, since a battle has thousands of waiting agents and dozens of deaths in a step.
    fallen_.clear();
    for (const Entity entity : dead) {
        const Slot slot = sim_.entities.find(entity);
        if (agents.has(slot)) fallen_.add(sim_.entities.position(slot), slot);
    }
    fallen_.sort(queueLength);
    for (NavAgent& agent : agents.live()) {
        if (agent.progress != Progress::arrived || agent.gait.reportsArrival) continue;
        const Vec3 position = sim_.entities.position(agent.slot);
        if (groundDistance(position, agent.goal) <= agent.gait.arriveRadius + 0.1F) continue;
        fallen_.within(position, queueLength, [&](const level::SpatialGrid::Point& point, float /*squaredDistance*/) {
            if (length(agents.find(point.item)->goal - agent.goal) < agent.params.radius)
                agent.progress = Progress::idle;
        });
    }
}

bool MotionSystem::isAt(Slot slot, Vec3 goal, float radius) const {
    const Vec3 position = sim_.entities.position(slot);
    const float distance = groundDistance(position, goal);
    if (distance > radius + 1e-3F) return false;
    const AgentParams params = paramsOf(slot);
    const auto isNear = [&](Vec3 point) {
        const float middle = params.height / 2;
        const float above = point.y - position.y;
        return std::max(above, -above - params.fly) <= std::max(params.height, radius) &&
               (distance <= params.radius ||
                level_.isClear(raised(position, middle),
                               raised(params.fly > 0 ? raised(flat(point), position.y) : point, middle),
                               Passage::walk));
    };
    // A goal may be given at any height, or inside an object, so also try the place that it snaps to.
    if (isNear(goal) || !nav_.hasGround()) return true;
    const std::optional<Vec3> snapped = nav_.snap(goal, params);
    return snapped ? isNear(*snapped) : std::abs(goal.y - position.y) <= std::max(params.height, radius);
}

bool MotionSystem::canReach(Slot slot, Vec3 goal) const {
    return nav_.isReachable(sim_.entities.position(slot), goal, paramsOf(slot));
}

void MotionSystem::teleport(Slot slot, Vec3 to) {
    Pose& pose = sim_.entities.pose(slot);
    pose.position = to;
    pose.velocity = {};
    if (NavAgent* agent = agents.find(slot)) onRelocated(*agent);
}

void MotionSystem::setPose(Slot slot, Vec3 to) {
    Pose& pose = sim_.entities.pose(slot);
    const Vec3 travelled = to - std::exchange(pose.position, to);
    NavAgent* agent = agents.find(slot);
    if (agent == nullptr) return;
    if (const Duration since = sim_.now() - std::exchange(agent->posedAt, sim_.now()); since > Duration{}) {
        agent->poseWindow = std::min(since, Duration::seconds(1));
        pose.velocity = {};
    }
    pose.velocity += travelled / std::max(toSeconds(agent->poseWindow), 1e-3F);
    if (agent->params.movedBy == Agency::wits && travelled != Vec3{}) onRelocated(*agent);
}

/// Discards the path of an agent that has been moved from outside, and requests a new one if it still needs one.
void MotionSystem::onRelocated(NavAgent& agent) {
    if (agent.moveOwner == walkCommand || agent.moveOwner == returnToAnchor) stop(agent.slot);
    if (agent.progress == Progress::arrived) agent.progress = Progress::idle;
    agent.corners.clear();
    agent.onLink = agent.displaced = false;
    agent.minRemaining = INFINITY;
    if (agent.followsPath()) pathRequests.request(agent);
}

void MotionSystem::snapToGround(Slot slot) {
    const NavAgent* agent = agents.find(slot);
    if (agent == nullptr || agent->params.movedBy == Agency::host || agent->params.player || agent->onLink) return;
    const Vec3 position = sim_.entities.position(slot);
    std::optional<Vec3> place = nav_.snap(position, agent->params);
    if (!place && level_.encloses(position, agent->params.height)) place = findGroundAround(position, *agent, 24);
    const Vec3 snapped = place.value_or(position);
    if (flat(snapped) != flat(position)) teleport(slot, snapped);
    sim_.entities.pose(slot).position = snapped;
}

void MotionSystem::liftAboveTerrain(Slot slot) {
    const NavAgent* agent = agents.find(slot);
    if (agent == nullptr || agent->params.movedBy == Agency::host || !level_.grounds().hasTerrain()) return;
    Vec3& position = sim_.entities.pose(slot).position;
    const level::LevelGeometry& ground = level_.grounds().under(position).geometry;
    if (ground.hasHeightfield()) position.y = std::max(position.y, ground.heightAt(position));
}

void MotionSystem::onLevelChanged(std::span<const level::Aabb> changed) {
    pathRequests.noteLevelChanged();
    const std::size_t fixtures = level_.changedFixtures().size();
    float widest = 0;
    for (const level::Aabb& each : changed) widest = std::max(widest, length(flat(each.size())));
    for (NavAgent& agent : agents.live()) {
        const Vec3 position = sim_.entities.position(agent.slot);
        const auto around = [&](float metres) {
            return level::Aabb{position, position}.grown({metres, INFINITY, metres});
        };
        const float clearance = agent.params.radius + nav::snapDistance;
        const bool isOpenEnded = agent.followsPath() && !agent.pathComplete;
        const float pathLength = isOpenEnded ? INFINITY : agent.remainingLength(position);
        const level::Aabb near = around(clearance);
        const level::Aabb relevant = around(pathLength + widest + 2 * clearance);
        for (std::size_t index = 0; index < changed.size(); ++index) {
            if (!changed[index].overlaps(relevant)) continue;
            if (changed[index].overlaps(near)) snapToGround(agent.slot);
            if (!agent.followsPath()) continue;
            // The test for a shorter way would pass for most agents around something as large as a chunk.
            if (index < fixtures || agent.pathMayEnter(position, changed[index]))
                pathRequests.repathIfAffected(agent, changed[index]);
        }
    }
}

void MotionSystem::revalidatePath(Slot slot) {
    NavAgent* agent = agents.find(slot);
    if (agent == nullptr) return;
    snapToGround(slot);
    if (agent->followsPath() && (!nav_.hasGround() || pathRequests.isPathBlocked(*agent))) onRelocated(*agent);
}

std::optional<Vec3> MotionSystem::findGroundAround(Vec3 centre, const NavAgent& agent, int rings) const {
    std::optional<Vec3> nearest;
    for (int ring = 1; ring <= rings && !nearest; ++ring) {
        for (int spoke = 0; spoke < 6 * ring; ++spoke) {
            const Vec3 outward = forward(pi * static_cast<float>(spoke) / static_cast<float>(3 * ring));
            const std::optional<Vec3> place =
                nav_.snap(centre + outward * (nav::snapDistance * static_cast<float>(ring)), agent.params);
            if (place && (!nearest || lengthSquared(*place - centre) < lengthSquared(*nearest - centre)))
                nearest = place;
        }
    }
    return nearest;
}

void MotionSystem::relocateToGround(Slot slot) {
    NavAgent* agent = agents.find(slot);
    if (agent == nullptr || !nav_.hasGround() || agent->params.movedBy == Agency::host) return;
    Vec3& position = sim_.entities.pose(slot).position;
    std::optional<Vec3> place = nav_.snap(position, agent->params);
    if (!place) place = findGroundAround(position, *agent, 64);
    Random random(sim_.seedOf(slot));
    position = place ? *place : nav_.randomPoint(random, agent->params).value_or(position);
    agent->corners.clear();
    agent->onLink = agent->displaced = false;
    if (agent->followsPath()) begin(*agent);
}

} // namespace wits::motion
