// The move phase: where each body would go alone, what the crowd makes of that, and what follows.
#include "core/prefetch.hpp"
#include "motion/motion.hpp"

namespace wits {
namespace {

/// An idle body that stepped aside waits this long before it goes back.
constexpr Duration returnsAfter = Duration::seconds(0.6);

/// Where a route leads from here, taking in the leg after the next as that corner comes near.
Vec3 courseOf(const Walker& walker, Vec3 position) {
    const std::size_t count = walker.corners.size();
    const Vec3 toCorner = flat(walker.corners.back() - position);
    if (count < 2 || lengthSquared(toCorner) > squared(4)) return unit(toCorner);
    return unit(unit(toCorner) + unit(flat(walker.corners[count - 2] - walker.corners.back())));
}

} // namespace

void Motion::move() {
    // Bodies feel each other only over a short stride, so a slow step is taken in parts.
    const int parts = ceilToInt(std::min(secondsOf(stage_.clock.dt) * 24.5F, 8.F));
    for (int part = 0; part < parts; ++part) move(secondsOf(stage_.clock.dt) / static_cast<float>(parts));
}

void Motion::move(float seconds) {
    const std::size_t count = walkers.live().size();
    crowd_.clear(count);
    for (std::uint32_t row = 0; row < count; ++row) {
        if (row + prefetchAhead < count) prefetch(&walkers.row(row + prefetchAhead));
        crowd_.add(intend(walkers.row(row), seconds));
    }
    crowd_.resolve(seconds);
    for (std::uint32_t row = 0; row < count; ++row) {
        if (const auto ahead = static_cast<std::uint32_t>(row + prefetchAhead); ahead < count) {
            prefetch(&walkers.row(ahead));
            prefetch(crowd_.stepOf(ahead));
        }
        Walker& walker = walkers.row(row);
        Pose& pose = stage_.entities.pose(walker.slot);
        const Vec3 start = pose.position;
        const Vec3 end = carryOut(walker, start, crowd_.member(row), crowd_.stepOf(row));
        show(walker, pose, end, seconds);
    }
}

Crowd::Member Motion::intend(Walker& walker, float seconds) {
    if (walker.displaced && stage_.now() >= walker.standing.shovedAt + returnsAfter) goBack(walker);
    const Pose& pose = stage_.entities.pose(walker.slot);
    const bool walking = walker.progress == Progress::walking;
    Crowd::Member member{.position = pose.position,
                         .radius = walker.build.radius,
                         .height = walker.build.dead ? -INFINITY : walker.build.height, // The dead are in nobody's way.
                         .moved = flat(pose.velocity) * seconds,
                         .stride = (walking ? walker.gait.speed : walker.build.speed) * seconds,
                         .standing = walker.standing,
                         .entity = stage_.entities.id(walker.slot),
                         .goal = walker.goal,
                         .hasGoal = walker.followsRoute() || walker.progress == Progress::arrived,
                         .arrived = walker.progress == Progress::arrived && !walker.displaced,
                         .fixed = walker.build.fixed() || walker.leaping,
                         .player = walker.build.player};
    if (!walking) member.standing.claim = member.standing.own = 0;
    if (walker.leaping) return member;
    if (walking && walker.steering) {
        member.wanted = walker.goal * seconds;
        member.course = unit(walker.goal);
        member.ahead = INFINITY;
    } else if (walking && !walker.corners.empty()) {
        const Vec3 toCorner = flat(walker.corners.back() - pose.position);
        const float distance = length(toCorner);
        member.ahead = std::max(0.F, distance - (walker.onLastLeg() ? walker.gait.arriveRadius : 0));
        if (distance > 0)
            member.wanted =
                toCorner * (std::min(member.stride, walker.onLastLeg() ? member.ahead : member.stride) / distance);
        member.course = courseOf(walker, pose.position);
    }
    Standing& standing = member.standing;
    if (dot(member.course, standing.claimWay) <= sameFile) standing.claim = standing.own;
    if (standing.claim == standing.own) standing.claimWay = member.course;
    return member;
}

void Motion::goBack(Walker& walker) {
    walker.displaced = false;
    if (walker.progress != Progress::idle && walker.progress != Progress::arrived) return;
    stop(walker.slot);
    moveTo(walker.slot, walker.post, {.speed = walker.build.speed, .arriveRadius = 0, .reportsArrival = false},
           goingBack);
}

Vec3 Motion::carryOut(Walker& walker, Vec3 start, const Crowd::Member& member, const Crowd::Step* step) {
    if (walker.leaping) return leap(walker, start, member.stride);
    const bool byHost = walker.build.movedBy == Agency::host;
    if (step == nullptr && !walker.strayed && !byHost && walker.followsRoute()) {
        walker.standing.hopeAt = walker.standing.freeAt = stage_.now();
        walker.leastLeft = INFINITY;
        return followExactly(walker, start, member.stride);
    }

    Vec3 end = start;
    if (step != nullptr) {
        walker.standing = step->standing;
        if (step->to != start) end = ways_->underfoot(step->to, walker.build.radius);
        if (walker.progress != Progress::walking && step->standing.shovedAt == stage_.now() &&
            !std::exchange(walker.displaced, true)) {
            walker.post = start;
        }
    } else if (member.wanted != Vec3{} && ways_ != nullptr) {
        end = ways_->slide(start, start + member.wanted, walker.build.radius);
        if (groundDistance(start, end) > member.stride)
            end = lerp(start, end, member.stride / groundDistance(start, end));
    }
    if (walker.followsRoute()) {
        const Vec3 position = byHost ? start : end;
        keepToRoute(walker, position, step != nullptr && !byHost);
        if (walker.followsRoute()) watchForStuck(walker, position, step != nullptr && step->goalTaken);
    }
    return end;
}

void Motion::show(Walker& walker, Pose& pose, Vec3 end, float seconds) {
    const Vec3 velocity = (end - pose.position) / seconds;
    // A body that is only jostled does not spin round with each nudge.
    const bool goingSomewhere = lengthSquared(flat(velocity)) >
                                squared(0.3F * (walker.progress == Progress::walking ? walker.gait.speed : INFINITY));
    float wanted = pose.yaw;
    if (walker.facer != nobody) {
        wanted = walker.facing;
    } else if (goingSomewhere && walker.mover != goingBack && walker.standing.shovedAt != stage_.now()) {
        wanted = yawOf(velocity);
    }
    const float yaw =
        wanted != pose.yaw
            ? turnToward(pose.yaw, wanted,
                         (walker.facer != nobody ? walker.build.faceRate : walker.build.turnRate) * seconds)
            : pose.yaw;
    const bool posed = stage_.now() <= walker.posedAt + walker.poseWindow;
    if (walker.build.movedBy == Agency::host) {
        walker.wantedVelocity = velocity;
        walker.wantedYaw = yaw;
        if (!posed) pose.velocity = {};
    } else {
        pose = {end, yaw, posed && velocity == Vec3{} ? pose.velocity : velocity};
    }
}

} // namespace wits
