// How `PathRequestQueue` serves many agents with one search, or with a flow field.
#include "motion/path_request_queue.hpp"

namespace wits::motion {

void PathRequestQueue::forEachWaiting(FunctionRef<void(NavAgent&)> visit) {
    const auto visitSlot = [&](Slot slot) { visit(*agents_.find(slot)); };
    npcSearches_.forEachWaiting(visitSlot);
    std::ranges::for_each(queue_, visitSlot);
}

bool PathRequestQueue::serveCrowd(std::int64_t budget, std::int64_t& work) {
    nav::SearchStatus status = nav::SearchStatus::failed;
    forEachWaiting([&](NavAgent& agent) {
        if (work >= budget || !crowd_.serves(agent)) return;
        status = crowd_.findPath(agent, startOf(agent), budget - work, path_);
        work += path_.work;
        if (status != nav::SearchStatus::succeeded) return;
        agent.queued = false;
        setCorners(agent, path_, firstCornerOf(path_, agent), agent.goal);
        if (crowd_.isStale()) searchAgain_.push_back(agent.slot);
    });
    dropServed();
    return work < budget || status == nav::SearchStatus::failed;
}

void PathRequestQueue::considerFlowField(std::size_t rate) {
    constexpr std::size_t maxStepsToWait = 8;
    const NavAgent* leader = windingAgent_;
    npcSearches_.forEachWaiting([&](Slot slot) { leader = agents_.find(slot); });
    if (leader == nullptr) return;
    std::size_t followers = 0;
    forEachWaiting([&](const NavAgent& agent) { followers += CrowdRouter::canShare(agent, *leader) ? 1 : 0; });
    if (followers >= std::max(minQueueToShare, maxStepsToWait * rate)) crowd_.start(*leader);
}

void PathRequestQueue::indexWaitingAgents() {
    const auto add = [&](Slot slot) { waiting_.add(sim_.entities.position(slot), slot); };
    waiting_.clear();
    std::ranges::for_each(queue_, add);
    npcSearches_.forEachWaiting(add);
    waiting_.sort(4);
}

std::int64_t PathRequestQueue::sharePath(const NavAgent& leader, const nav::PathResult& path, ForEachNear forEachNear) {
    if (path.points.size() < 3 || !leader.params.costs.empty()) return 0;
    std::int64_t work = 0;
    // If it can, an agent joins at the corner after the one that it is near, so that it does not walk backward.
    for (std::size_t next = path.points.size(); --next > 0;) {
        if (std::ranges::count(path.linkEnds, next) > 0) continue;
        forEachNear(path.points[next - 1], [&](NavAgent& other) {
            if (!other.queued || lengthSquared(other.goal - leader.searchedGoal) > squared(sameGoalDistance) ||
                !other.followsPath())
                return;
            if (other.onLink || !other.params.hasSizeOf(leader.params) || !other.params.costs.empty()) return;
            work += 5;
            for (const std::size_t first : {next, next - 1}) {
                if (first == 0 || !other.queued ||
                    !nav_.canWalkStraight(startOf(other), path.points[first], other.params))
                    continue;
                other.queued = false;
                setCorners(other, path, first, other.goal);
            }
        });
    }
    return work;
}

} // namespace wits::motion
