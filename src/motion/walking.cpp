// The move phase: where each body would go alone, what the crowd makes of that, and what follows.
#include "core/prefetch.hpp"
#include "motion/motion.hpp"

namespace wits {
namespace {

/// An idle body that stepped aside waits this long before it goes back.
constexpr Duration returnsAfter = Duration::seconds(0.6);

/// Where a route leads from here, taking in the leg after the next as that corner comes near.
Flat courseOf(const Walker& walker, Flat towardCorner, float distance) {
    const std::size_t count = walker.corners.size();
    if (!allOf(count >= 2, distance <= 4)) return towardCorner;
    return unit(towardCorner + unit(Flat::of(walker.corners[count - 2] - walker.corners.back())));
}

/// Fills in where a body would go alone.
void aim(const Walker& walker, CrowdMember& member, float seconds) {
    member.wanted = member.course = {};
    member.ahead = 0;
    if (walker.progress != Progress::walking || walker.leaping) return;
    if (walker.steering) {
        member.wanted = Flat::of(walker.goal) * seconds;
        member.course = unit(Flat::of(walker.goal));
        member.ahead = INFINITY;
    } else if (!walker.corners.empty()) {
        const Flat toCorner = Flat::of(walker.corners.back()) - member.position;
        const float distance = length(toCorner);
        const Flat toward = toCorner * (1 / std::max(distance, 1e-6F));
        const bool last = walker.onLastLeg();
        member.ahead = std::max(0.F, distance - choose(last, walker.gait.arriveRadius, 0));
        member.wanted = toward * std::min(member.stride, choose(last, member.ahead, member.stride));
        member.course = courseOf(walker, toward, distance);
    }
}

} // namespace

void Motion::move() {
    // Bodies feel each other only over a short stride, so a slow step is taken in parts.
    const int parts = ceilToInt(std::min(secondsOf(stage_.clock.dt) * 24.5F, 8.F));
    for (int part = 0; part < parts; ++part) move(secondsOf(stage_.clock.dt) / static_cast<float>(parts));
}

/// Calls `work(walker, place)` for every body that is awake, in the order of the grid.
template <class Work>
void Motion::forEachPlace(Work work) {
    const std::span<const Nearby::Point> points = throng_.places.points();
    stage_.jobs.forEach(points.size(), 256, [&](std::size_t first, std::size_t end) {
        for (std::size_t place = first; place < end; ++place) {
            if (place + 2 * prefetchAhead < end)
                prefetch(&walkers.row(points[place + 2 * prefetchAhead].item), Walker::busyBytes);
            if (place + prefetchAhead < end)
                prefetch(&stage_.entities.pose(walkers.row(points[place + prefetchAhead].item).slot));
            work(walkers.row(points[place].item), static_cast<std::uint32_t>(place));
        }
    });
}

void Motion::move(float seconds) {
    constexpr float foresightSeconds = 0.8F;
    const std::size_t events = stage_.events.size();
    const std::size_t waiting = routing.waiting();
    throng_.foresight = foresightSeconds / seconds;
    survey();
    forEachPlace([&](Walker& walker, std::uint32_t place) { intend(walker, throng_.members[place], seconds); });
    forEachPlace([&](Walker& walker, std::uint32_t place) {
        Neighbours neighbours;
        show(walker, stage_.entities.pose(walker.slot), carryOut(walker, place, neighbours), seconds);
    });
    // The grid's order depends on where everyone is, unseen players too, so it must not outlast the phase.
    std::ranges::sort(std::span(stage_.events).subspan(events), {},
                      [](const Event& event) { return std::pair(event.entity, event.type); });
    routing.sortFrom(waiting);
}

void Motion::survey() {
    const std::span<Nearby::Point> points = throng_.places.resize(walkers.live().size());
    PerJob<float> widest{};
    stage_.jobs.forEach(points.size(), 1'024, [&](std::size_t first, std::size_t end) {
        float most = 0;
        for (std::size_t row = first; row < end; ++row) {
            if (row + 4 * prefetchAhead < end) prefetch(&walkers.row(row + 4 * prefetchAhead), 1);
            points[row] = {stage_.entities.position(walkers.row(row).slot), static_cast<std::uint32_t>(row)};
            most = std::max(most, walkers.row(row).build.radius);
        }
        widest[Jobs::current()] = most;
    });
    throng_.widest = std::ranges::max(widest);
    throng_.places.sort(2);
    throng_.members.resize(points.size());
}

void Motion::intend(Walker& walker, CrowdMember& member, float seconds) {
    if (allOf(walker.displaced, stage_.now() >= walker.standing.shovedAt + returnsAfter)) goBack(walker);
    const Pose& pose = stage_.entities.pose(walker.slot);
    const bool walking = walker.progress == Progress::walking;
    member.position = Flat::of(pose.position);
    member.floor = pose.position.y;
    member.height = walker.build.dead ? -INFINITY : walker.build.height; // The dead are in nobody's way.
    member.moved = Flat::of(pose.velocity) * seconds;
    member.radius = walker.build.radius;
    member.stride = choose(walking, walker.gait.speed, walker.build.speed) * seconds;
    member.heeded = walker.build.player ? 0 : 1;
    member.goal = walker.goal;
    member.hash = walker.build.hash;
    member.hasGoal = anyOf(walker.followsRoute(), walker.progress == Progress::arrived);
    member.arrived = allOf(walker.progress == Progress::arrived, !walker.displaced);
    member.fixed = walker.build.fixed() || walker.leaping;
    member.player = walker.build.player;
    aim(walker, member, seconds);
    member.walks = !member.course.zero();

    Standing& standing = walker.standing;
    if (!walking) standing.own = 0;
    standing.claim = anyOf(!walking, dot(member.course, standing.claimWay) <= sameFile) ? standing.own : standing.claim;
    standing.claimWay = choose(standing.claim == standing.own, member.course, standing.claimWay);
    showStanding(member, standing, stage_.now());
}

void Motion::goBack(Walker& walker) {
    walker.displaced = false;
    if (walker.progress != Progress::idle && walker.progress != Progress::arrived) return;
    stop(walker.slot);
    moveTo(walker.slot, walker.post, {.speed = walker.build.speed, .arriveRadius = 0, .reportsArrival = false},
           goingBack);
}

Vec3 Motion::carryOut(Walker& walker, std::uint32_t place, Neighbours& neighbours) {
    const CrowdMember& member = throng_.members[place];
    const Vec3 start = raised(member.position.level(), member.floor);
    if (walker.leaping) return leap(walker, start, member.stride);
    if (ways_ != nullptr && !(member.fixed && member.wanted.zero())) throng_.findNeighbours(place, neighbours);
    const bool hindered = anyOf(!neighbours.contacts.empty(), neighbours.threat != nullptr);
    const bool byHost = walker.build.movedBy == Agency::host;
    if (allOf(!hindered, !walker.strayed, !byHost, walker.followsRoute())) {
        walker.standing.hopeAt = walker.standing.freeAt = stage_.now();
        walker.leastLeft = INFINITY;
        return followExactly(walker, start, member.stride);
    }

    Vec3 end = start;
    Encounter encounter{member, walker.standing, neighbours, stage_.now()};
    if (hindered) {
        end = stepAmong(encounter, *ways_);
        if (allOf(walker.progress != Progress::walking, encounter.shoved) && !std::exchange(walker.displaced, true))
            walker.post = start;
    } else if (!member.wanted.zero() && ways_ != nullptr) {
        end = ways_->slide(start, start + member.wanted.level(), walker.build.radius);
        if (groundDistance(start, end) > member.stride)
            end = lerp(start, end, member.stride / groundDistance(start, end));
    }
    if (walker.followsRoute()) {
        const Vec3 position = byHost ? start : end;
        keepToRoute(walker, position, hindered && !byHost);
        if (walker.followsRoute()) watchForStuck(walker, position, encounter.goalTaken);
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
