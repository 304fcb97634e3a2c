#include "motion/routing.hpp"

namespace wits {
namespace {

/// With this many in the queue, one search may serve all who stand within `joinsWithin` metres of its route's corners.
constexpr std::size_t fewestToShare = 64;
constexpr float joinsWithin = 12;

bool isSamePlace(Vec3 a, Vec3 b) {
    return lengthSquared(a - b) < squared(2.5F);
}

} // namespace

Routing::Routing(Stage& stage, Ways* ways, Table<Walker>& walkers) : stage_(stage), ways_(ways), walkers_(walkers) {
    found_.points.reserve(256);
}

void Routing::request(Walker& walker) {
    if (!std::exchange(walker.queued, true)) requests_.post(walker.slot);
}

void Routing::withdraw(Slot slot) {
    Walker* walker = walkers_.find(slot);
    if (walker != nullptr && std::exchange(walker->queued, false)) std::erase(queue_, slot);
}

/// A player's walk stays out of the budget: where an unseen player goes must not delay anyone's route.
void Routing::serveCommanded() {
    for (const Slot slot : queue_) {
        Walker& walker = *walkers_.find(slot);
        if (walker.mover == commanded && std::exchange(walker.queued, false) && walker.followsRoute()) search(walker);
    }
    dropServed();
}

std::size_t Routing::askHost() {
    constexpr std::size_t workEach = 200;
    const std::size_t most = 1 + static_cast<std::size_t>(stage_.settings.routeBudget) / workEach;
    std::size_t budgeted = 0;
    forHost_.clear();
    for (const Slot slot : queue_) {
        Walker& walker = *walkers_.find(slot);
        if (walker.mover != commanded && ++budgeted > most) continue;
        if (std::exchange(walker.queued, false) && walker.followsRoute())
            forHost_.push_back({stage_.entities.id(slot), startOf(walker), walker.goal, walker.build.radius});
    }
    dropServed();
    stage_.providers.ask(forHost_);
    found_.leaps.clear();
    for (const RouteRequest& answer : forHost_) {
        Walker* walker = walkers_.find(stage_.entities.find(answer.entity));
        if (walker == nullptr) continue;
        found_.status = answer.partial ? RouteStatus::partial : RouteStatus::found;
        if (answer.corners.empty()) found_.status = RouteStatus::unreachable;
        found_.points.assign({startOf(*walker)});
        found_.points.insert(found_.points.end(), answer.corners.begin(), answer.corners.end());
        take(*walker);
    }
    return forHost_.size();
}

void Routing::dropServed() {
    std::erase_if(queue_, [&](Slot slot) { return !walkers_.find(slot)->queued; });
}

std::size_t Routing::serve() {
    queue_.reserve(walkers_.size());
    decltype(Walker::corners)::expect(walkers_.size());
    if (stage_.providers.has(Providers::Kind::routes)) return askHost();
    serveCommanded();
    // The budget is for each ten thousand bodies, so that a larger crowd waits no longer.
    const auto shares = static_cast<std::int64_t>(std::max<std::size_t>(1, walkers_.size() / 10'000));
    std::int64_t left = stage_.settings.routeBudget * shares - debt_;
    const bool sharing = queue_.size() >= fewestToShare && left > 0;
    if (sharing) surveyQueue();
    std::size_t searches = 0;
    for (std::size_t next = 0; next < queue_.size() && left > 0; ++next) {
        Walker& walker = *walkers_.find(queue_[next]);
        if (!std::exchange(walker.queued, false) || !walker.followsRoute()) continue;
        search(walker);
        left -= found_.work + (sharing ? share(walker) : 0);
        ++searches;
    }
    dropServed();
    debt_ = std::max<std::int64_t>(0, -left);
    return searches;
}

Vec3 Routing::startOf(const Walker& walker) const {
    return walker.leaping ? walker.post : stage_.entities.position(walker.slot);
}

void Routing::search(Walker& walker) {
    found_.leaps.clear();
    if (ways_ != nullptr)
        ways_->find(
            {.from = startOf(walker), .to = walker.goal, .radius = walker.build.radius, .costs = walker.build.costs},
            found_);
    take(walker);
}

void Routing::take(Walker& walker) {
    const bool goesNowhere =
        found_.status == RouteStatus::partial && groundDistance(found_.points.back(), startOf(walker)) < 0.5F;
    if (found_.status == RouteStatus::unreachable || goesNowhere) {
        giveUp(walker);
        return;
    }
    // The first point is where the body stands, unless it must first step onto walkable ground or onto a link.
    const bool standsThere = groundDistance(found_.points.front(), startOf(walker)) < 1e-3F && found_.points.size() > 1;
    adopt(walker, standsThere && !walker.leaping && std::ranges::count(found_.leaps, 1) == 0 ? 1 : 0);
}

void Routing::adopt(Walker& walker, std::size_t first) {
    const std::span<const Vec3> ahead = std::span(found_.points).subspan(first);
    walker.corners.resize(ahead.size());
    std::ranges::reverse_copy(ahead.first(walker.corners.size()), walker.corners.begin());
    walker.leaps = 0;
    const std::size_t end = first + walker.corners.size();
    for (const std::size_t point : found_.leaps) {
        if (point > first && point < end) walker.leaps |= static_cast<std::uint16_t>(1U << (end - 1 - point));
    }
    if (walker.goalHasMoved() || !walker.routeWhole) walker.leastLeft = INFINITY;
    walker.routeWhole = walker.corners.size() == ahead.size() && found_.status == RouteStatus::found;
    walker.strayed = false;
    walker.routedGoal = walker.goal;
    walker.routedAt = stage_.now();
    walker.refused.eraseIf([&](Vec3 goal) { return isSamePlace(goal, walker.goal); });
}

void Routing::surveyQueue() {
    waiting_.clear();
    for (const Slot slot : queue_) waiting_.add(stage_.entities.position(slot), slot);
    waiting_.sort(4);
}

std::int64_t Routing::share(const Walker& leader) {
    if (!leader.followsRoute() || found_.points.size() < 3 || !leader.build.costs.empty()) return 0;
    std::int64_t work = 0;
    // Each joins at the corner after the one that it is near, if it can, so that it does not go back for that.
    for (std::size_t next = found_.points.size(); --next > 0;) {
        if (std::ranges::count(found_.leaps, next) > 0) continue;
        waiting_.within(
            found_.points[next - 1], joinsWithin, [&](const Nearby::Point& point, float /*squaredDistance*/) {
                Walker& other = *walkers_.find(point.item);
                if (!other.queued || lengthSquared(other.goal - leader.goal) > squared(0.05F) || !other.followsRoute())
                    return;
                if (other.leaping || other.build.radius != leader.build.radius || !other.build.costs.empty()) return;
                work += 5;
                for (const std::size_t first : {next, next - 1}) {
                    if (first == 0 || !other.queued ||
                        !ways_->straight(point.position, found_.points[first], other.build.radius))
                        continue;
                    other.queued = false;
                    adopt(other, first);
                }
            });
    }
    return work;
}

void Routing::giveUp(Walker& walker) {
    walker.progress = Progress::unreachable;
    walker.corners.clear();
    walker.routedGoal = walker.goal;
    walker.routedAt = stage_.now();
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
    stage_.report(EventType::unreachable, walker.slot, {.position = goal});
}

bool Routing::isCut(const Walker& walker) const {
    Vec3 from = stage_.entities.position(walker.slot);
    for (std::size_t corner = walker.corners.size(); corner-- > 0;) {
        const Vec3 to = walker.corners[corner];
        if (!walker.leapsTo(corner) && !ways_->straight(from, to, walker.build.radius)) return true;
        from = to;
    }
    return false;
}

void Routing::reconsider(Walker& walker, const Extent& changed) {
    const Vec3 position = stage_.entities.position(walker.slot);
    const float remaining = walker.lengthLeft(position);
    // A change matters only if a way through it could be as short as the rest of this route.
    const float margin = length(flat(changed.size())) + 2 * (walker.build.radius + snapDistance);
    const float through = groundDistance(position, changed.centre()) + groundDistance(changed.centre(), walker.goal);
    if (walker.routeWhole && through - margin > remaining) return;

    if (isCut(walker)) walker.corners.clear();
    walker.leastLeft = INFINITY;
    if (!walker.onLastLeg() || !walker.build.costs.empty()) request(walker);
}

void Routing::serialize(Archive& archive, Scope scope) {
    if (!scope.whole()) {
        Walker* walker = walkers_.find(scope.only);
        if (archive.loading() && walker != nullptr && walker->queued) queue_.push_back(scope.only);
        return;
    }
    archive.value("routeQueue", queue_);
    archive.value("routeDebt", debt_);
    if (!archive.loading()) return;
    std::vector<bool> listed(scope.slots);
    for (const Slot slot : queue_) {
        archive.require(walkers_.has(slot) && walkers_.find(slot)->queued && !listed[slot],
                        "its route queue is out of step");
        if (!archive.failed()) listed[slot] = true;
    }
    archive.require(debt_ >= 0, "its route budget is impossible");
}

} // namespace wits
