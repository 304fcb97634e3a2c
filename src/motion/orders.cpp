// Telling bodies where to go, and putting them there.
#include "motion/motion.hpp"

namespace wits {

Progress Motion::moveTo(Slot slot, Vec3 goal, const Gait& gait, Giver giver) {
    Walker& walker = walkers.ensure(slot);
    if (walker.build.dead) return Progress::idle;
    if (!walker.build.costs.empty() && giver != commanded)
        goal = level_.areaMap().outsideFearedAreas(goal, walker.build.radius, walker.build.costs);
    const bool fresh =
        std::exchange(walker.mover, giver) != giver || walker.progress == Progress::idle || walker.steering;
    walker.steering = false;
    const bool mayRepath = sim_.now() >= walker.routedAt + gait.repathInterval;
    walker.goal = goal;
    walker.gait = gait;
    const bool moved = walker.goalHasMoved();
    if (giver == commanded) walker.refused.clear();

    if (fresh) {
        begin(walker);
    } else if (walker.progress == Progress::walking) {
        if (moved && mayRepath) routing.request(walker);
    } else if (walker.progress == Progress::arrived ? moved : mayRepath) {
        begin(walker);
    }
    return walker.progress;
}

void Motion::begin(Walker& walker) {
    if (isAt(walker.slot, walker.goal, walker.gait.arriveRadius)) {
        arrive(walker, sim_.entities.position(walker.slot));
    } else if (!canReach(walker.slot, walker.goal)) {
        routing.giveUp(walker);
    } else {
        setOff(walker);
        routing.request(walker);
    }
}

void Motion::setOff(Walker& walker) {
    walker.progress = Progress::walking;
    walker.standing.claim = walker.standing.own = freshClaim(walker);
    walker.standing.hopeAt = walker.advancedAt = sim_.now();
    walker.leastLeft = INFINITY;
    if (!walker.leaping) walker.displaced = false;
}

void Motion::steer(Slot slot, Vec3 velocity, Giver giver) {
    Walker& walker = walkers.ensure(slot);
    if (std::exchange(walker.mover, giver) != giver || !walker.steering) setOff(walker);
    walker.steering = true;
    walker.goal = flat(velocity);
    walker.gait.speed = std::max(length(walker.goal), 1e-3F);
    walker.corners.clear();
}

void Motion::stop(Slot slot) {
    Walker* walker = walkers.find(slot);
    if (walker == nullptr) return;
    walker->progress = Progress::idle;
    walker->mover = nobody;
    walker->steering = false;
    walker->corners.clear();
}

void Motion::face(Slot slot, float yaw, Giver giver) {
    Walker& walker = walkers.ensure(slot);
    walker.facing = yaw;
    walker.facer = giver;
}

void Motion::release(Slot slot, Giver giver) {
    Walker* walker = walkers.find(slot);
    if (walker == nullptr) return;
    if (walker->mover == giver) stop(slot);
    if (walker->facer == giver) walker->facer = nobody;
}

bool Motion::isAt(Slot slot, Vec3 goal, float radius) const {
    const Vec3 position = sim_.entities.position(slot);
    if (groundDistance(position, goal) > radius + 1e-3F) return false;
    // A goal may be given at any height, so ask which storey it means.
    const Build build = buildOf(slot);
    const auto onThisStorey = [&](Vec3 point) {
        return std::abs(point.y - position.y) <= std::max(build.height, radius);
    };
    return onThisStorey(goal) || nav_ == nullptr || onThisStorey(nav_->snap(goal, build.radius).value_or(goal));
}

bool Motion::canReach(Slot slot, Vec3 goal) const {
    return nav_ != nullptr && nav_->isReachable(sim_.entities.position(slot), goal, buildOf(slot).radius);
}

void Motion::teleport(Slot slot, Vec3 to) {
    Pose& pose = sim_.entities.pose(slot);
    pose.position = to;
    pose.velocity = {};
    if (Walker* walker = walkers.find(slot)) relocated(*walker);
}

void Motion::pose(Slot slot, Vec3 to) {
    Pose& pose = sim_.entities.pose(slot);
    const Vec3 travelled = to - std::exchange(pose.position, to);
    Walker* walker = walkers.find(slot);
    if (walker == nullptr) return;
    if (const Duration since = sim_.now() - std::exchange(walker->posedAt, sim_.now()); since > Duration{}) {
        walker->poseWindow = std::min(since, Duration::seconds(1));
        pose.velocity = {};
    }
    pose.velocity += travelled / std::max(toSeconds(walker->poseWindow), 1e-3F);
    if (walker->build.movedBy == Agency::wits && travelled != Vec3{}) relocated(*walker);
}

void Motion::relocated(Walker& walker) {
    if (walker.mover == commanded || walker.mover == goingBack) stop(walker.slot);
    if (walker.progress == Progress::arrived) walker.progress = Progress::idle;
    walker.corners.clear();
    walker.leaping = walker.displaced = false;
    walker.leastLeft = INFINITY;
    if (walker.followsRoute()) routing.request(walker);
}

void Motion::ground(Slot slot) {
    const Walker* walker = walkers.find(slot);
    if (walker == nullptr || nav_ == nullptr || walker->build.movedBy == Agency::host || walker->build.player ||
        walker->leaping)
        return;
    const Vec3 position = sim_.entities.position(slot);
    const Vec3 snapped = nav_->snap(position, walker->build.radius).value_or(position);
    if (flat(snapped) != flat(position)) teleport(slot, snapped);
    sim_.entities.pose(slot).position = snapped;
}

void Motion::unbury(Slot slot) {
    const Walker* walker = walkers.find(slot);
    if (walker == nullptr || walker->build.movedBy == Agency::host || !level_.geometry().hasHeightfield()) return;
    Vec3& position = sim_.entities.pose(slot).position;
    position.y = std::max(position.y, level_.geometry().heightAt(position));
}

void Motion::adapt(std::span<const level::Aabb> changed) {
    routing.noteLevelChanged();
    for (Walker& walker : walkers.live()) {
        const Vec3 position = sim_.entities.position(walker.slot);
        const level::Aabb near = level::Aabb{position, position}.grown(
            {walker.build.radius + nav::snapDistance, INFINITY, walker.build.radius + nav::snapDistance});
        for (const level::Aabb& extent : changed) {
            if (extent.overlaps(near)) ground(walker.slot);
            if (walker.followsRoute()) routing.reconsider(walker, extent);
        }
    }
}

void Motion::recheck(Slot slot) {
    Walker* walker = walkers.find(slot);
    if (walker == nullptr) return;
    ground(slot);
    if (walker->followsRoute() && (nav_ == nullptr || routing.isCut(*walker))) relocated(*walker);
}

void Motion::refit(Slot slot) {
    constexpr int rings = 64;
    Walker* walker = walkers.find(slot);
    if (walker == nullptr || nav_ == nullptr || walker->build.movedBy == Agency::host) return;
    Vec3& position = sim_.entities.pose(slot).position;
    std::optional<Vec3> place = nav_->snap(position, walker->build.radius);
    for (int ring = 1; ring <= rings && !place; ++ring) {
        for (int spoke = 0; spoke < 6 * ring && !place; ++spoke) {
            const Vec3 outward = forward(pi * static_cast<float>(spoke) / static_cast<float>(3 * ring));
            place = nav_->snap(position + outward * (nav::snapDistance * static_cast<float>(ring)), walker->build.radius);
        }
    }
    Random random(sim_.seedOf(slot));
    position = place ? *place : nav_->randomPoint(random, walker->build.radius).value_or(position);
    walker->corners.clear();
    walker->leaping = walker->displaced = false;
    if (walker->followsRoute()) begin(*walker);
}

} // namespace wits
