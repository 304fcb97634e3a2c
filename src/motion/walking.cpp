// The move phase: where each body would go alone, what the crowd makes of that, and what follows.
#include "core/arc_tangent.hpp"
#include "core/prefetch.hpp"
#include "motion/crowd.hpp"
#include "motion/motion.hpp"

namespace wits {
namespace {

/// An idle body that stepped aside waits this long before it goes back.
constexpr Duration returnsAfter = Duration::seconds(0.6);

/// Where a route leads from here, taking in the leg after the next as that corner comes near.
Flat courseOf(const Walker& walker, Flat towardCorner, float distance) {
    const std::size_t count = walker.corners.size();
    const Flat nextLeg = Flat::of(walker.corners[std::max<std::size_t>(count, 2) - 2] - walker.corners.back());
    return choose(allOf(count >= 2, distance <= 4), unit(towardCorner + unit(nextLeg)), towardCorner);
}

/// Fills in where a body would go alone.
void aim(const Walker& walker, CrowdMember& member, float seconds) {
    member.wanted = member.course = member.pushing = {};
    member.ahead = 0;
    if (walker.progress != Progress::walking || walker.leaping) return;
    if (walker.steering) {
        member.wanted = Flat::of(walker.goal) * seconds;
        member.course = member.pushing = unit(Flat::of(walker.goal));
        member.ahead = INFINITY;
    } else if (!walker.corners.empty()) {
        const Flat toCorner = Flat::of(walker.corners.back()) - member.position;
        const float distance = length(toCorner);
        const Flat toward = toCorner * (1 / std::max(distance, 1e-6F));
        const bool last = walker.onLastLeg();
        member.ahead = std::max(0.F, distance - choose(last, walker.gait.arriveRadius, 0));
        member.wanted = toward * std::min(member.stride, choose(last, member.ahead, member.stride));
        member.course = courseOf(walker, toward, distance);
        member.pushing = choose(member.wanted.zero(), Flat{}, toward);
    }
}

/// Brings a body's claim up to date with its course, and fills in what others may know of its standing.
void showStanding(Walker& walker, CrowdMember& member, Duration now) {
    constexpr Duration shoveLasts = Duration::seconds(0.25);
    constexpr Duration wedgedAfter = Duration::seconds(0.3);
    const auto either = [](bool first, Claim a, Claim b) {
        return Claim{choose(first, a.seniority, b.seniority), choose(first, a.lot, b.lot)};
    };
    Standing& standing = walker.standing;
    const bool walking = walker.progress == Progress::walking;
    standing.own = either(walking, standing.own, {});
    standing.claim =
        either(allOf(walking, dot(member.course, standing.claimWay) > sameFile), standing.claim, standing.own);
    standing.claimWay = choose(rankOf(standing.claim) == rankOf(standing.own), member.course, standing.claimWay);

    const bool shoved = allOf(now <= standing.shovedAt + shoveLasts, rankOf(standing.shove) > rankOf(standing.claim));
    const bool walks = !member.course.zero();
    member.own = standing.own;
    member.claim = standing.claim;
    member.force = either(shoved, standing.shove, standing.claim);
    member.depth = standing.shoveDepth * static_cast<int>(shoved);
    member.pushing = choose(shoved, standing.shoveWay, member.pushing);
    member.claimWay = standing.claimWay;
    member.hopeAt.flicks =
        choose(allOf(!walker.build.player, anyOf(walks, shoved)), standing.hopeAt.flicks, longAgo.flicks);
    member.marks |= markIf(walks, Mark::walks) | markIf(now > standing.freeAt + wedgedAfter, Mark::wedged) |
                    markIf(now < standing.hopeAt + patience, Mark::hopeful);
}

} // namespace

void Motion::move() {
    // Bodies feel each other only over a short stride, so a slow step is taken in parts.
    const int parts = ceilToInt(std::min(secondsOf(stage_.clock.dt) * 24.5F, 8.F));
    for (int part = 0; part < parts; ++part) move(secondsOf(stage_.clock.dt) / static_cast<float>(parts));
}

/// Asks for what is needed of those a little way past `place`.
void Motion::prefetchPlace(std::size_t place) const {
    const std::span<const Nearby::Point> points = throng_.places.points();
    if (place + 2 * prefetchAhead >= points.size()) return;
    prefetch(&walkers.row(points[place + 2 * prefetchAhead].item), Walker::busyBytes);
    prefetch(&stage_.entities.pose(walkers.row(points[place + prefetchAhead].item).slot));
}

void Motion::move(float seconds) {
    constexpr float foresightSeconds = 0.8F;
    const std::size_t events = stage_.events.size();
    const std::size_t waiting = routing.waiting();
    throng_.foresight = foresightSeconds / seconds;
    survey();
    stage_.jobs.forEach(throng_.members.size(), 256, [&](std::size_t first, std::size_t end) {
        const auto memberOf = [&](std::size_t row) { return &throng_.members[throng_.places.placeOf(row)]; };
        for (std::size_t row = first; row < end; ++row) {
            if (row + prefetchAhead < end) prefetch(memberOf(row + prefetchAhead));
            memberOf(row)->row = static_cast<std::int32_t>(row);
            intend(walkers.row(row), *memberOf(row), seconds);
        }
    });
    const std::vector<std::uint32_t>& starts = throng_.quartets;
    stage_.jobs.forEach(starts.size() - 1, 64, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index)
            moveQuartet(starts[index], starts[index + 1] - starts[index], seconds);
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
    throng_.quartets.clear();
    throng_.quartets.reserve(points.size() / 3);
    throng_.places.forEachSpan({-INFINITY, 0, -INFINITY}, {INFINITY, 0, INFINITY},
                               [&](std::size_t first, std::size_t end) {
                                   for (; first < end; first += 4)
                                       throng_.quartets.push_back(static_cast<std::uint32_t>(first));
                               });
    throng_.quartets.push_back(static_cast<std::uint32_t>(points.size()));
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
    member.goal = Flat::of(walker.goal);
    member.goalHeight = walker.goal.y;
    const bool arrived = walker.progress == Progress::arrived;
    member.marks = static_cast<std::int32_t>(walker.build.hash << 8U) |
                   markIf(anyOf(allOf(walking, !walker.steering), arrived), Mark::hasGoal) |
                   markIf(allOf(arrived, !walker.displaced), Mark::arrived) |
                   markIf(walker.build.fixed() || walker.leaping, Mark::fixed) |
                   markIf(walker.build.player, Mark::player);
    aim(walker, member, seconds);
    showStanding(walker, member, stage_.now());
}

void Motion::goBack(Walker& walker) {
    walker.displaced = false;
    if (walker.progress != Progress::idle && walker.progress != Progress::arrived) return;
    stop(walker.slot);
    moveTo(walker.slot, walker.post, {.speed = walker.build.speed, .arriveRadius = 0, .reportsArrival = false},
           goingBack);
}

void Motion::moveQuartet(std::size_t first, std::size_t count, float seconds) {
    Quartet quartet{};
    for (std::size_t lane = 0; lane < 4; ++lane) {
        prefetchPlace(first + lane);
        quartet[lane] = &throng_.members[first + std::min(lane, count - 1)];
    }
    Encounter encounter(quartet, ways_);
    if (ways_ != nullptr) encounter.resolve(throng_, count);
    std::array<Vec3, 4> ends{};
    for (std::size_t lane = 0; lane < count; ++lane)
        ends[lane] = carryOut(walkers.row(quartet[lane]->row), *quartet[lane], encounter, lane);

    const auto stepOf = [&](std::size_t lane) { return Flat::of(ends[lane]) - quartet[lane]->position; };
    const Float4 headings = yawAlong(sideBySide(stepOf(0), stepOf(1), stepOf(2), stepOf(3)));
    for (std::size_t lane = 0; lane < count; ++lane)
        show(walkers.row(quartet[lane]->row), ends[lane], laneOf(headings, lane), seconds);
}

Vec3 Motion::carryOut(Walker& walker, const CrowdMember& member, const Encounter& encounter, std::size_t lane) {
    const Vec3 start = raised(member.position.level(), member.floor);
    if (walker.leaping) return leap(walker, start, member.stride);

    const bool hindered = encounter.hindered(lane);
    const bool byHost = walker.build.movedBy == Agency::host;
    if (allOf(!hindered, !walker.strayed, !byHost, walker.followsRoute())) {
        walker.standing.hopeAt = walker.standing.freeAt = stage_.now();
        walker.leastLeft = INFINITY;
        return followExactly(walker, start, member.stride);
    }

    Vec3 end = start;
    if (hindered) {
        encounter.update(walker.standing, lane, stage_.now());
        if (const Flat step = encounter.step(lane); !step.zero())
            end = ways_->underfoot(start + step.level(), member.radius);
        if (allOf(walker.progress != Progress::walking, encounter.shoved(lane)) &&
            !std::exchange(walker.displaced, true))
            walker.post = start;
    } else if (!member.wanted.zero() && ways_ != nullptr) {
        end = ways_->slide(start, start + member.wanted.level(), walker.build.radius);
        if (groundDistance(start, end) > member.stride)
            end = lerp(start, end, member.stride / groundDistance(start, end));
    }
    if (walker.followsRoute()) {
        const Vec3 position = byHost ? start : end;
        keepToRoute(walker, position, hindered && !byHost);
        if (walker.followsRoute()) watchForStuck(walker, position, encounter.goalTaken(lane));
    }
    return end;
}

void Motion::show(Walker& walker, Vec3 end, float heading, float seconds) {
    Pose& pose = stage_.entities.pose(walker.slot);
    const Vec3 velocity = (end - pose.position) / seconds;
    // A body that is only jostled does not spin round with each nudge.
    const bool goingSomewhere =
        allOf(walker.progress == Progress::walking, walker.mover != goingBack, walker.standing.shovedAt != stage_.now(),
              lengthSquared(Flat::of(velocity)) > squared(0.3F * walker.gait.speed));
    const bool told = walker.facer != nobody;
    const float yaw = choose(anyOf(told, goingSomewhere),
                             turnToward(pose.yaw, choose(told, walker.facing, heading),
                                        choose(told, walker.build.faceRate, walker.build.turnRate) * seconds),
                             pose.yaw);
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
