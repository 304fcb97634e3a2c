#include "motion/path_request_queue.hpp"

namespace wits::motion {
namespace {

bool isSamePlace(Vec3 a, Vec3 b) {
    return lengthSquared(a - b) < squared(2.5F);
}

/// Moves the start of a path to where an agent can best join it. The agent has walked on from the start while the
/// search was suspended.
void skipPassedLegs(nav::PathResult& path, Vec3 position) {
    std::vector<Vec3>& points = path.points;
    const std::size_t end = path.linkEnds.empty() ? points.size() : path.linkEnds.front();
    const float walked = length(position - points.front());
    std::size_t bestLeg = 0;
    Vec3 nearest = points.front();
    float along = 0;
    // Later legs may also pass close by, but on the other side of a wall.
    for (std::size_t leg = 0; leg + 1 < end && along <= 2 * walked; ++leg) {
        const Vec3 line = points[leg + 1] - points[leg];
        const float fraction = dot(position - points[leg], line) / std::max(lengthSquared(line), 1e-6F);
        const Vec3 point = points[leg] + line * std::clamp(fraction, 0.F, 1.F);
        if (lengthSquared(point - position) < lengthSquared(nearest - position)) {
            nearest = point;
            bestLeg = leg;
        }
        along += length(line);
    }
    points.erase(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(bestLeg));
    for (std::size_t& linkEnd : path.linkEnds) linkEnd -= bestLeg;
    // Aiming a little further along the leg merges with it at an angle.
    const float lead = 2 * length(nearest - position);
    points.front() = end > bestLeg + 1 ? nearest + clampLength(points[1] - nearest, lead) : nearest;
}

} // namespace

PathRequestQueue::PathRequestQueue(SimContext& sim, nav::NavProvider& nav, SparseSet<NavAgent>& agents)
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
    crowd_.noteLevelChanged();
}

/// Has the host find the paths in one batch. Returns the number of requests that it sent.
std::size_t PathRequestQueue::serveByHost() {
    constexpr std::size_t workPerRequest = 200;
    const std::size_t maxRequests = 1 + static_cast<std::size_t>(sim_.settings.routeBudget) / workPerRequest;
    std::size_t budgeted = 0;
    forHost_.clear();
    for (const Slot slot : queue_) {
        NavAgent& agent = *agents_.find(slot);
        if (agent.moveOwner != walkCommand && ++budgeted > maxRequests) continue;
        if (std::exchange(agent.queued, false) && agent.followsPath())
            forHost_.push_back({sim_.entities.id(slot), startOf(agent), agent.goal, agent.params.radius});
    }
    dropServed();
    sim_.hostBridge.query(forHost_);
    for (const RouteRequest& result : forHost_) {
        NavAgent* agent = agents_.find(sim_.entities.find(result.entity));
        if (agent == nullptr) continue;
        path_.status = result.partial ? nav::PathStatus::partial : nav::PathStatus::found;
        if (result.corners.empty()) path_.status = nav::PathStatus::unreachable;
        path_.points.assign({startOf(*agent)});
        path_.points.insert(path_.points.end(), result.corners.begin(), result.corners.end());
        assignPath(*agent, path_, agent->goal);
    }
    return forHost_.size();
}

void PathRequestQueue::dropServed() {
    const auto isServed = [&](Slot slot) { return slot == noSlot || !agents_.find(slot)->queued; };
    std::erase_if(queue_, isServed);
    npcSearches_.dropIf(isServed);
    walkSearches_.dropIf(isServed);
}

std::size_t PathRequestQueue::process() {
    queue_.reserve(agents_.size());
    decltype(NavAgent::corners)::reservePool(agents_.size() / 16);
    if (sim_.hostBridge.has(HostBridge::Callback::routes)) return serveByHost();
    // The budget applies to each 10,000 agents, so that a larger crowd waits no longer.
    const std::int64_t perSearch = sim_.settings.routeBudget;
    const std::int64_t total = perSearch * static_cast<std::int64_t>(std::max<std::size_t>(1, agents_.size() / 10'000));

    servingWalks_ = true;
    nextRequest_ = 0;
    sharing_ = false;
    walkSearches_.run(total, perSearch);
    dropServed();

    const std::size_t searches = serveNpcs(total, perSearch);
    for (const Slot slot : searchAgain_) request(*agents_.find(slot));
    searchAgain_.clear();
    return searches;
}

std::size_t PathRequestQueue::serveNpcs(std::int64_t total, std::int64_t perSearch) {
    std::int64_t crowdWork = 0;
    const std::int64_t crowdBudget = total / 4 * 3;
    const bool isFieldBusy = crowd_.hasField() && !serveCrowd(crowdBudget, crowdWork);
    const std::size_t before = waiting();
    servingWalks_ = false;
    nextRequest_ = 0;
    windingAgent_ = nullptr;
    sharing_ = queue_.size() + npcSearches_.waiting() >= minQueueToShare;
    std::int64_t work = std::min(crowdWork, crowdBudget);
    const std::int64_t slice = SearchScheduler::sliceOf(perSearch);
    std::size_t searches = sharing_ && suitsShards(total) ? serveInShards(total - work - slice, slice, work) : 0;
    if (sharing_) indexWaitingAgents();
    searches += npcSearches_.run(total - work, perSearch);
    dropServed();
    crowd_.endStep(isFieldBusy);
    hasBacklog_ = waiting() >= minQueueToShare;
    if (!isFieldBusy && hasBacklog_) considerFlowField(before - waiting());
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

std::int64_t PathRequestQueue::deliver(NavAgent& agent, const SearchScheduler::Search& search, nav::PathResult& path) {
    agent.queued = false;
    const bool sameRequest = isSamePlace(search.to, agent.goal) && search.radius == agent.params.radius;
    const bool hasMoved = startOf(agent) != search.from;
    if (path.status == nav::PathStatus::unreachable && !sameRequest) {
        searchAgain_.push_back(agent.slot);
        return 0;
    }
    if (hasMoved && path.status != nav::PathStatus::unreachable) skipPassedLegs(path, startOf(agent));
    assignPath(agent, path, search.to);
    if (!agent.followsPath()) return 0;

    agent.offPath = hasMoved;
    if (!agent.pathComplete) windingAgent_ = &agent;
    const bool mayBeBlocked = search.levelChanged || search.radius != agent.params.radius;
    if (mayBeBlocked && isPathBlocked(agent)) agent.corners.clear();
    if (mayBeBlocked || !sameRequest) searchAgain_.push_back(agent.slot);
    if (!sharing_ || mayBeBlocked) return 0;
    return sharePath(agent, path, [&](Vec3 corner, FunctionRef<void(NavAgent&)> visit) {
        waiting_.within(corner, joinDistance, [&](const level::SpatialGrid::Point& point, float /*squaredDistance*/) {
            visit(*agents_.find(point.item));
        });
    });
}

void PathRequestQueue::assignPath(NavAgent& agent, const nav::PathResult& path, Vec3 goal) {
    const bool goesNowhere =
        path.status == nav::PathStatus::partial && groundDistance(path.points.back(), startOf(agent)) < 0.5F;
    if (path.status == nav::PathStatus::unreachable || goesNowhere) {
        failUnreachable(agent);
        return;
    }
    setCorners(agent, path, firstCornerOf(path, agent), goal);
}

std::size_t PathRequestQueue::firstCornerOf(const nav::PathResult& path, const NavAgent& agent) const {
    // The first point is the agent's position, unless it must first step onto walkable ground or onto a link.
    const bool startsAtAgent = groundDistance(path.points.front(), startOf(agent)) < 1e-3F && path.points.size() > 1;
    return startsAtAgent && !agent.onLink && std::ranges::count(path.linkEnds, 1) == 0 ? 1 : 0;
}

void PathRequestQueue::setCorners(NavAgent& agent, const nav::PathResult& path, std::size_t first, Vec3 goal) {
    const std::span<const Vec3> ahead = std::span(path.points).subspan(first);
    agent.corners.resize(ahead.size());
    std::ranges::reverse_copy(ahead.first(agent.corners.size()), agent.corners.begin());
    agent.linkMask = 0;
    const std::size_t end = first + agent.corners.size();
    for (const std::size_t point : path.linkEnds) {
        if (point > first && point < end) agent.linkMask |= static_cast<std::uint16_t>(1U << (end - 1 - point));
    }
    if (agent.goalHasMoved() || !agent.pathComplete) agent.minRemaining = INFINITY;
    agent.pathComplete = agent.corners.size() == ahead.size() && path.status == nav::PathStatus::found;
    const float offset = agent.pathComplete ? groundDistance(path.points.back(), goal) : 0;
    agent.goalOffset = static_cast<std::uint16_t>(100 * std::min(offset, 600.F));
    agent.offPath = false;
    agent.searchedGoal = goal;
    agent.searchedAt = sim_.now();
    if (auto* reported = agent.reportedGoals.find())
        reported->eraseIf([&](Vec3 each) { return isSamePlace(each, goal); });
}

void PathRequestQueue::failUnreachable(NavAgent& agent) {
    agent.progress = Progress::unreachable;
    agent.corners.clear();
    agent.searchedGoal = agent.goal;
    agent.searchedAt = sim_.now();
    if (agent.moveOwner != returnToAnchor) reportUnreachable(agent, agent.goal);
}

void PathRequestQueue::reportUnreachable(NavAgent& agent, Vec3 goal) {
    // The stored goal follows a moving one, so that one chase gives one report.
    FixedVector<Vec3, 2>& reported = agent.reportedGoals.edit();
    Vec3* known = std::ranges::find_if(reported, [&](Vec3 each) { return isSamePlace(each, goal); });
    if (known != reported.end()) {
        *known = goal;
        return;
    }
    reported.insertSorted(goal, [](Vec3, Vec3) { return true; });
    sim_.report(EventType::unreachable, agent.slot, {.position = goal, .name = whyUnreachable(agent, goal)});
}

Symbol PathRequestQueue::whyUnreachable(const NavAgent& agent, Vec3 goal) const {
    static const Symbol start = "start";
    static const Symbol end = "goal";
    static const Symbol noPath = "noPath";
    if (!nav_.snap(startOf(agent), agent.params)) return start;
    return nav_.snap(goal, agent.params) ? noPath : end;
}

bool PathRequestQueue::isPathBlocked(const NavAgent& agent) const {
    Vec3 from = startOf(agent);
    for (std::size_t corner = agent.corners.size(); corner-- > 0;) {
        const Vec3 to = agent.corners[corner];
        if (!agent.isLinkEnd(corner) && !nav_.canWalkStraight(from, to, agent.params)) return true;
        from = to;
    }
    return false;
}

void PathRequestQueue::repathIfAffected(NavAgent& agent, const level::Aabb& changed) {
    const Vec3 position = sim_.entities.position(agent.slot);
    const float remaining = agent.remainingLength(position);
    // A change matters only if a path through it could be as short as the rest of this path.
    const float margin = length(flat(changed.size())) + 2 * (agent.params.radius + nav::snapDistance);
    const float through = groundDistance(position, changed.centre()) + groundDistance(changed.centre(), agent.goal);
    if (agent.pathComplete && through - margin > remaining) return;

    if (isPathBlocked(agent)) agent.corners.clear();
    agent.minRemaining = INFINITY;
    if (!agent.onLastLeg() || !agent.params.costs.empty()) request(agent);
}

void PathRequestQueue::serialize(Archive& archive, SerializeScope scope) {
    if (!scope.whole()) {
        NavAgent* agent = agents_.find(scope.only);
        if (archive.loading() && agent != nullptr && agent->queued) queue_.push_back(scope.only);
        return;
    }
    archive.value("routeQueue", queue_);
    if (archive.loading() || hasBacklog_) archive.value("routeBacklog", hasBacklog_);
    npcSearches_.serialize(archive, "npcSearches", "routeDebt");
    walkSearches_.serialize(archive, "walkSearches", "walkDebt");
    crowd_.serialize(archive);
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
