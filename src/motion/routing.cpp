#include "motion/routing.hpp"

namespace wits {
namespace {

/// With this many in the queue, one search may serve all who stand within `joinsWithin` metres of its route's corners.
constexpr std::size_t fewestToShare = 64;
constexpr float joinsWithin = 12;

bool isSamePlace(Vec3 a, Vec3 b) {
    return lengthSquared(a - b) < squared(2.5F);
}

/// Moves the start of a path to where an agent can best join it. The agent has walked on from the start while the
/// search was suspended.
void skipPassedLegs(nav::PathResult& route, Vec3 position) {
    std::vector<Vec3>& points = route.points;
    const std::size_t end = route.linkEnds.empty() ? points.size() : route.linkEnds.front();
    const float walked = length(position - points.front());
    std::size_t bestLeg = 0;
    Vec3 nearest = points.front();
    float along = 0;
    // Later legs may also pass close by, but on the other side of a wall.
    for (std::size_t leg = 0; leg + 1 < end && along <= 2 * walked; ++leg) {
        const Vec3 line = points[leg + 1] - points[leg];
        const float share = dot(position - points[leg], line) / std::max(lengthSquared(line), 1e-6F);
        const Vec3 point = points[leg] + line * std::clamp(share, 0.F, 1.F);
        if (lengthSquared(point - position) < lengthSquared(nearest - position)) {
            nearest = point;
            bestLeg = leg;
        }
        along += length(line);
    }
    points.erase(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(bestLeg));
    for (std::size_t& leap : route.linkEnds) leap -= bestLeg;
    // Aiming a little further along the leg merges with it at an angle.
    const float lead = 2 * length(nearest - position);
    points.front() = end > bestLeg + 1 ? nearest + clampLength(points[1] - nearest, lead) : nearest;
}

} // namespace

Routing::Routing(SimContext& sim, nav::NavProvider* nav, SparseSet<Walker>& walkers) : sim_(sim), nav_(nav), walkers_(walkers) {}

void Routing::request(Walker& walker) {
    if (!std::exchange(walker.queued, true)) requests_.push(walker.slot);
}

void Routing::withdraw(Slot slot) {
    Walker* walker = walkers_.find(slot);
    if (walker == nullptr || !std::exchange(walker->queued, false)) return;
    std::erase(queue_, slot);
    for (SearchScheduler* scheduler : {&npcSearches_, &walkSearches_})
        scheduler->dropIf([&](Slot each) { return each == slot; });
}

void Routing::noteLevelChanged() {
    npcSearches_.noteLevelChanged();
    walkSearches_.noteLevelChanged();
}

std::size_t Routing::askHost() {
    constexpr std::size_t workEach = 200;
    const std::size_t most = 1 + static_cast<std::size_t>(sim_.settings.routeBudget) / workEach;
    std::size_t budgeted = 0;
    forHost_.clear();
    for (const Slot slot : queue_) {
        Walker& walker = *walkers_.find(slot);
        if (walker.mover != commanded && ++budgeted > most) continue;
        if (std::exchange(walker.queued, false) && walker.followsRoute())
            forHost_.push_back({sim_.entities.id(slot), startOf(walker), walker.goal, walker.build.radius});
    }
    dropServed();
    sim_.hostBridge.query(forHost_);
    for (const RouteRequest& answer : forHost_) {
        Walker* walker = walkers_.find(sim_.entities.find(answer.entity));
        if (walker == nullptr) continue;
        fromHost_.status = answer.partial ? nav::PathStatus::partial : nav::PathStatus::found;
        if (answer.corners.empty()) fromHost_.status = nav::PathStatus::unreachable;
        fromHost_.points.assign({startOf(*walker)});
        fromHost_.points.insert(fromHost_.points.end(), answer.corners.begin(), answer.corners.end());
        take(*walker, fromHost_, walker->goal);
    }
    return forHost_.size();
}

void Routing::dropServed() {
    const auto isServed = [&](Slot slot) { return slot == noSlot || !walkers_.find(slot)->queued; };
    std::erase_if(queue_, isServed);
    npcSearches_.dropIf(isServed);
    walkSearches_.dropIf(isServed);
}

std::size_t Routing::serve() {
    queue_.reserve(walkers_.size());
    decltype(Walker::corners)::reservePoolFor(walkers_.size());
    if (sim_.hostBridge.has(HostBridge::Callback::routes)) return askHost();
    // The budget is for each ten thousand bodies, so that a larger crowd waits no longer.
    const std::int64_t perSearch = sim_.settings.routeBudget;
    const std::int64_t total =
        perSearch * static_cast<std::int64_t>(std::max<std::size_t>(1, walkers_.size() / 10'000));

    servingWalks_ = true;
    nextRequest_ = 0;
    sharing_ = false;
    walkSearches_.run(total, perSearch);
    dropServed();

    servingWalks_ = false;
    nextRequest_ = 0;
    sharing_ = queue_.size() + npcSearches_.waiting() >= fewestToShare;
    if (sharing_) indexWaitingAgents();
    const std::size_t searches = npcSearches_.run(total, perSearch);
    dropServed();

    for (const Slot slot : searchAgain_) request(*walkers_.find(slot));
    searchAgain_.clear();
    return searches;
}

Walker* Routing::takeRequest() {
    while (nextRequest_ < queue_.size()) {
        Slot& entry = queue_[nextRequest_++];
        if ((walkers_.find(entry)->mover == commanded) != servingWalks_) continue;
        if (Walker* walker = waitingAgent(std::exchange(entry, noSlot))) return walker;
    }
    return nullptr;
}

Walker* Routing::waitingAgent(Slot slot) {
    Walker& walker = *walkers_.find(slot);
    walker.queued = walker.queued && walker.followsRoute();
    return walker.queued ? &walker : nullptr;
}

Vec3 Routing::startOf(const Walker& walker) const {
    return walker.leaping ? walker.post : sim_.entities.position(walker.slot);
}

std::int64_t Routing::deliver(Walker& walker, const SearchScheduler::Search& search, nav::PathResult& route) {
    walker.queued = false;
    const bool sameRequest = isSamePlace(search.to, walker.goal) && search.radius == walker.build.radius;
    const bool hasMoved = startOf(walker) != search.from;
    if (route.status == nav::PathStatus::unreachable && !sameRequest) {
        searchAgain_.push_back(walker.slot);
        return 0;
    }
    if (hasMoved && route.status != nav::PathStatus::unreachable) skipPassedLegs(route, startOf(walker));
    take(walker, route, search.to);
    if (!walker.followsRoute()) return 0;

    walker.strayed = hasMoved;
    const bool mayBeBlocked = search.levelChanged || search.radius != walker.build.radius;
    if (mayBeBlocked && isCut(walker)) walker.corners.clear();
    if (mayBeBlocked || !sameRequest) searchAgain_.push_back(walker.slot);
    return sharing_ && !mayBeBlocked ? share(walker, route) : 0;
}

void Routing::take(Walker& walker, const nav::PathResult& route, Vec3 goal) {
    const bool goesNowhere =
        route.status == nav::PathStatus::partial && groundDistance(route.points.back(), startOf(walker)) < 0.5F;
    if (route.status == nav::PathStatus::unreachable || goesNowhere) {
        giveUp(walker);
        return;
    }
    // The first point is where the body stands, unless it must first step onto walkable ground or onto a link.
    const bool standsThere = groundDistance(route.points.front(), startOf(walker)) < 1e-3F && route.points.size() > 1;
    adopt(walker, route, standsThere && !walker.leaping && std::ranges::count(route.linkEnds, 1) == 0 ? 1 : 0, goal);
}

void Routing::adopt(Walker& walker, const nav::PathResult& route, std::size_t first, Vec3 goal) {
    const std::span<const Vec3> ahead = std::span(route.points).subspan(first);
    walker.corners.resize(ahead.size());
    std::ranges::reverse_copy(ahead.first(walker.corners.size()), walker.corners.begin());
    walker.leaps = 0;
    const std::size_t end = first + walker.corners.size();
    for (const std::size_t point : route.linkEnds) {
        if (point > first && point < end) walker.leaps |= static_cast<std::uint16_t>(1U << (end - 1 - point));
    }
    if (walker.goalHasMoved() || !walker.routeWhole) walker.leastLeft = INFINITY;
    walker.routeWhole = walker.corners.size() == ahead.size() && route.status == nav::PathStatus::found;
    walker.strayed = false;
    walker.routedGoal = goal;
    walker.routedAt = sim_.now();
    walker.refused.eraseIf([&](Vec3 refused) { return isSamePlace(refused, goal); });
}

void Routing::indexWaitingAgents() {
    const auto add = [&](Slot slot) { waiting_.add(sim_.entities.position(slot), slot); };
    waiting_.clear();
    std::ranges::for_each(queue_, add);
    npcSearches_.forEachWaiting(add);
    waiting_.sort(4);
}

std::int64_t Routing::share(const Walker& leader, const nav::PathResult& route) {
    if (route.points.size() < 3 || !leader.build.costs.empty()) return 0;
    std::int64_t work = 0;
    // Each joins at the corner after the one that it is near, if it can, so that it does not go back for that.
    for (std::size_t next = route.points.size(); --next > 0;) {
        if (std::ranges::count(route.linkEnds, next) > 0) continue;
        waiting_.within(
            route.points[next - 1], joinsWithin, [&](const level::SpatialGrid::Point& point, float /*squaredDistance*/) {
                Walker& other = *walkers_.find(point.item);
                if (!other.queued || lengthSquared(other.goal - leader.routedGoal) > squared(0.05F) ||
                    !other.followsRoute())
                    return;
                if (other.leaping || other.build.radius != leader.build.radius || !other.build.costs.empty()) return;
                work += 5;
                for (const std::size_t first : {next, next - 1}) {
                    if (first == 0 || !other.queued ||
                        !nav_->canWalkStraight(point.position, route.points[first], other.build.radius))
                        continue;
                    other.queued = false;
                    adopt(other, route, first, other.goal);
                }
            });
    }
    return work;
}

void Routing::giveUp(Walker& walker) {
    walker.progress = Progress::unreachable;
    walker.corners.clear();
    walker.routedGoal = walker.goal;
    walker.routedAt = sim_.now();
    if (walker.mover != goingBack) reportUnreachable(walker, walker.goal);
}

void Routing::reportUnreachable(Walker& walker, Vec3 goal) {
    // The record follows a goal that moves, so one chase is one report.
    Vec3* known = std::ranges::find_if(walker.refused, [&](Vec3 each) { return isSamePlace(each, goal); });
    if (known != walker.refused.end()) {
        *known = goal;
        return;
    }
    walker.refused.insertSorted(goal, [](Vec3, Vec3) { return true; });
    sim_.report(EventType::unreachable, walker.slot, {.position = goal});
}

bool Routing::isCut(const Walker& walker) const {
    Vec3 from = sim_.entities.position(walker.slot);
    for (std::size_t corner = walker.corners.size(); corner-- > 0;) {
        const Vec3 to = walker.corners[corner];
        if (!walker.leapsTo(corner) && !nav_->canWalkStraight(from, to, walker.build.radius)) return true;
        from = to;
    }
    return false;
}

void Routing::reconsider(Walker& walker, const level::Aabb& changed) {
    const Vec3 position = sim_.entities.position(walker.slot);
    const float remaining = walker.lengthLeft(position);
    // A change matters only if a way through it could be as short as the rest of this route.
    const float margin = length(flat(changed.size())) + 2 * (walker.build.radius + nav::snapDistance);
    const float through = groundDistance(position, changed.centre()) + groundDistance(changed.centre(), walker.goal);
    if (walker.routeWhole && through - margin > remaining) return;

    if (isCut(walker)) walker.corners.clear();
    walker.leastLeft = INFINITY;
    if (!walker.onLastLeg() || !walker.build.costs.empty()) request(walker);
}

void Routing::serialize(Archive& archive, SerializeScope scope) {
    if (!scope.whole()) {
        Walker* walker = walkers_.find(scope.only);
        if (archive.loading() && walker != nullptr && walker->queued) queue_.push_back(scope.only);
        return;
    }
    archive.value("routeQueue", queue_);
    npcSearches_.serialize(archive, "npcSearches", "routeDebt");
    walkSearches_.serialize(archive, "walkSearches", "walkDebt");
    if (!archive.loading()) return;
    std::vector<bool> listed(scope.slots);
    const auto check = [&](Slot slot) {
        archive.require(walkers_.has(slot) && walkers_.find(slot)->queued && !listed[slot],
                        "its route queue is out of step");
        if (!archive.failed()) listed[slot] = true;
    };
    std::ranges::for_each(queue_, check);
    npcSearches_.forEachWaiting(check);
    walkSearches_.forEachWaiting(check);
}

} // namespace wits
