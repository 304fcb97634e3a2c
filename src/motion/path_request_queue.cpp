#include "motion/path_request_queue.hpp"

namespace wits::motion {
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

PathRequestQueue::PathRequestQueue(SimContext& sim, nav::NavProvider* nav, SparseSet<NavAgent>& agents)
    : sim_(sim), nav_(nav), agents_(agents) {}

void PathRequestQueue::request(NavAgent& agent) {
    if (!std::exchange(agent.queued, true)) requests_.push(agent.slot);
}

void PathRequestQueue::withdraw(Slot slot) {
    NavAgent* agent = agents_.find(slot);
    if (agent == nullptr || !std::exchange(agent->queued, false)) return;
    std::erase(queue_, slot);
    for (SearchScheduler* scheduler : {&npcSearches_, &walkSearches_})
        scheduler->dropIf([&](Slot each) { return each == slot; });
}

void PathRequestQueue::noteLevelChanged() {
    npcSearches_.noteLevelChanged();
    walkSearches_.noteLevelChanged();
}

std::size_t PathRequestQueue::askHost() {
    constexpr std::size_t workEach = 200;
    const std::size_t most = 1 + static_cast<std::size_t>(sim_.settings.routeBudget) / workEach;
    std::size_t budgeted = 0;
    forHost_.clear();
    for (const Slot slot : queue_) {
        NavAgent& agent = *agents_.find(slot);
        if (agent.moveOwner != walkCommand && ++budgeted > most) continue;
        if (std::exchange(agent.queued, false) && agent.followsPath())
            forHost_.push_back({sim_.entities.id(slot), startOf(agent), agent.goal, agent.params.radius});
    }
    dropServed();
    sim_.hostBridge.query(forHost_);
    for (const RouteRequest& answer : forHost_) {
        NavAgent* agent = agents_.find(sim_.entities.find(answer.entity));
        if (agent == nullptr) continue;
        fromHost_.status = answer.partial ? nav::PathStatus::partial : nav::PathStatus::found;
        if (answer.corners.empty()) fromHost_.status = nav::PathStatus::unreachable;
        fromHost_.points.assign({startOf(*agent)});
        fromHost_.points.insert(fromHost_.points.end(), answer.corners.begin(), answer.corners.end());
        take(*agent, fromHost_, agent->goal);
    }
    return forHost_.size();
}

void PathRequestQueue::dropServed() {
    const auto isServed = [&](Slot slot) { return slot == noSlot || !agents_.find(slot)->queued; };
    std::erase_if(queue_, isServed);
    npcSearches_.dropIf(isServed);
    walkSearches_.dropIf(isServed);
}

std::size_t PathRequestQueue::serve() {
    queue_.reserve(agents_.size());
    decltype(NavAgent::corners)::reservePoolFor(agents_.size());
    if (sim_.hostBridge.has(HostBridge::Callback::routes)) return askHost();
    // The budget is for each ten thousand bodies, so that a larger crowd waits no longer.
    const std::int64_t perSearch = sim_.settings.routeBudget;
    const std::int64_t total = perSearch * static_cast<std::int64_t>(std::max<std::size_t>(1, agents_.size() / 10'000));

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

    for (const Slot slot : searchAgain_) request(*agents_.find(slot));
    searchAgain_.clear();
    return searches;
}

NavAgent* PathRequestQueue::takeRequest() {
    while (nextRequest_ < queue_.size()) {
        Slot& entry = queue_[nextRequest_++];
        if ((agents_.find(entry)->moveOwner == walkCommand) != servingWalks_) continue;
        if (NavAgent* agent = waitingAgent(std::exchange(entry, noSlot))) return agent;
    }
    return nullptr;
}

NavAgent* PathRequestQueue::waitingAgent(Slot slot) {
    NavAgent& agent = *agents_.find(slot);
    agent.queued = agent.queued && agent.followsPath();
    return agent.queued ? &agent : nullptr;
}

Vec3 PathRequestQueue::startOf(const NavAgent& agent) const {
    return agent.onLink ? agent.anchor : sim_.entities.position(agent.slot);
}

std::int64_t PathRequestQueue::deliver(NavAgent& agent, const SearchScheduler::Search& search, nav::PathResult& route) {
    agent.queued = false;
    const bool sameRequest = isSamePlace(search.to, agent.goal) && search.radius == agent.params.radius;
    const bool hasMoved = startOf(agent) != search.from;
    if (route.status == nav::PathStatus::unreachable && !sameRequest) {
        searchAgain_.push_back(agent.slot);
        return 0;
    }
    if (hasMoved && route.status != nav::PathStatus::unreachable) skipPassedLegs(route, startOf(agent));
    take(agent, route, search.to);
    if (!agent.followsPath()) return 0;

    agent.strayed = hasMoved;
    const bool mayBeBlocked = search.levelChanged || search.radius != agent.params.radius;
    if (mayBeBlocked && isPathBlocked(agent)) agent.corners.clear();
    if (mayBeBlocked || !sameRequest) searchAgain_.push_back(agent.slot);
    return sharing_ && !mayBeBlocked ? share(agent, route) : 0;
}

void PathRequestQueue::take(NavAgent& agent, const nav::PathResult& route, Vec3 goal) {
    const bool goesNowhere =
        route.status == nav::PathStatus::partial && groundDistance(route.points.back(), startOf(agent)) < 0.5F;
    if (route.status == nav::PathStatus::unreachable || goesNowhere) {
        giveUp(agent);
        return;
    }
    // The first point is where the body stands, unless it must first step onto walkable ground or onto a link.
    const bool standsThere = groundDistance(route.points.front(), startOf(agent)) < 1e-3F && route.points.size() > 1;
    adopt(agent, route, standsThere && !agent.onLink && std::ranges::count(route.linkEnds, 1) == 0 ? 1 : 0, goal);
}

void PathRequestQueue::adopt(NavAgent& agent, const nav::PathResult& route, std::size_t first, Vec3 goal) {
    const std::span<const Vec3> ahead = std::span(route.points).subspan(first);
    agent.corners.resize(ahead.size());
    std::ranges::reverse_copy(ahead.first(agent.corners.size()), agent.corners.begin());
    agent.leaps = 0;
    const std::size_t end = first + agent.corners.size();
    for (const std::size_t point : route.linkEnds) {
        if (point > first && point < end) agent.leaps |= static_cast<std::uint16_t>(1U << (end - 1 - point));
    }
    if (agent.goalHasMoved() || !agent.routeWhole) agent.leastLeft = INFINITY;
    agent.routeWhole = agent.corners.size() == ahead.size() && route.status == nav::PathStatus::found;
    agent.strayed = false;
    agent.routedGoal = goal;
    agent.routedAt = sim_.now();
    agent.refused.eraseIf([&](Vec3 refused) { return isSamePlace(refused, goal); });
}

void PathRequestQueue::indexWaitingAgents() {
    const auto add = [&](Slot slot) { waiting_.add(sim_.entities.position(slot), slot); };
    waiting_.clear();
    std::ranges::for_each(queue_, add);
    npcSearches_.forEachWaiting(add);
    waiting_.sort(4);
}

std::int64_t PathRequestQueue::share(const NavAgent& leader, const nav::PathResult& route) {
    if (route.points.size() < 3 || !leader.params.costs.empty()) return 0;
    std::int64_t work = 0;
    // Each joins at the corner after the one that it is near, if it can, so that it does not go back for that.
    for (std::size_t next = route.points.size(); --next > 0;) {
        if (std::ranges::count(route.linkEnds, next) > 0) continue;
        waiting_.within(route.points[next - 1], joinsWithin,
                        [&](const level::SpatialGrid::Point& point, float /*squaredDistance*/) {
                            NavAgent& other = *agents_.find(point.item);
                            if (!other.queued || lengthSquared(other.goal - leader.routedGoal) > squared(0.05F) ||
                                !other.followsPath())
                                return;
                            if (other.onLink || other.params.radius != leader.params.radius ||
                                !other.params.costs.empty())
                                return;
                            work += 5;
                            for (const std::size_t first : {next, next - 1}) {
                                if (first == 0 || !other.queued ||
                                    !nav_->canWalkStraight(point.position, route.points[first], other.params.radius))
                                    continue;
                                other.queued = false;
                                adopt(other, route, first, other.goal);
                            }
                        });
    }
    return work;
}

void PathRequestQueue::giveUp(NavAgent& agent) {
    agent.progress = Progress::unreachable;
    agent.corners.clear();
    agent.routedGoal = agent.goal;
    agent.routedAt = sim_.now();
    if (agent.moveOwner != goingBack) reportUnreachable(agent, agent.goal);
}

void PathRequestQueue::reportUnreachable(NavAgent& agent, Vec3 goal) {
    // The record follows a goal that moves, so one chase is one report.
    Vec3* known = std::ranges::find_if(agent.refused, [&](Vec3 each) { return isSamePlace(each, goal); });
    if (known != agent.refused.end()) {
        *known = goal;
        return;
    }
    agent.refused.insertSorted(goal, [](Vec3, Vec3) { return true; });
    sim_.report(EventType::unreachable, agent.slot, {.position = goal});
}

bool PathRequestQueue::isPathBlocked(const NavAgent& agent) const {
    Vec3 from = sim_.entities.position(agent.slot);
    for (std::size_t corner = agent.corners.size(); corner-- > 0;) {
        const Vec3 to = agent.corners[corner];
        if (!agent.leapsTo(corner) && !nav_->canWalkStraight(from, to, agent.params.radius)) return true;
        from = to;
    }
    return false;
}

void PathRequestQueue::reconsider(NavAgent& agent, const level::Aabb& changed) {
    const Vec3 position = sim_.entities.position(agent.slot);
    const float remaining = agent.lengthLeft(position);
    // A change matters only if a way through it could be as short as the rest of this route.
    const float margin = length(flat(changed.size())) + 2 * (agent.params.radius + nav::snapDistance);
    const float through = groundDistance(position, changed.centre()) + groundDistance(changed.centre(), agent.goal);
    if (agent.routeWhole && through - margin > remaining) return;

    if (isPathBlocked(agent)) agent.corners.clear();
    agent.leastLeft = INFINITY;
    if (!agent.onLastLeg() || !agent.params.costs.empty()) request(agent);
}

void PathRequestQueue::serialize(Archive& archive, SerializeScope scope) {
    if (!scope.whole()) {
        NavAgent* agent = agents_.find(scope.only);
        if (archive.loading() && agent != nullptr && agent->queued) queue_.push_back(scope.only);
        return;
    }
    archive.value("routeQueue", queue_);
    npcSearches_.serialize(archive, "npcSearches", "routeDebt");
    walkSearches_.serialize(archive, "walkSearches", "walkDebt");
    if (!archive.loading()) return;
    std::vector<bool> listed(scope.slots);
    const auto check = [&](Slot slot) {
        archive.require(agents_.has(slot) && agents_.find(slot)->queued && !listed[slot],
                        "its route queue is out of step");
        if (!archive.failed()) listed[slot] = true;
    };
    std::ranges::for_each(queue_, check);
    npcSearches_.forEachWaiting(check);
    walkSearches_.forEachWaiting(check);
}

} // namespace wits::motion
