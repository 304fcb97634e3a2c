// How `PathRequestQueue` serves a crowd's short searches in parallel. Only agents with the same goal affect each other,
// by sharing paths, so the queue is split by goal into lanes. Each lane has its own part of the budget, which makes the
// result the same for any number of threads. Whatever a lane cannot finish stays queued for the `SearchScheduler`.
#include "motion/path_request_queue.hpp"

namespace wits::motion {

bool PathRequestQueue::suitsLanes(std::int64_t total) const {
    constexpr std::int64_t workPerRequest = 80;
    return !hasBacklog_ && !crowd_.hasField() && npcSearches_.isIdle() && std::ssize(queue_) * workPerRequest <= total;
}

std::size_t PathRequestQueue::serveInLanes(std::int64_t budget, std::int64_t slice, std::int64_t& work) {
    splitIntoLanes();
    sim_.jobs.forEach(lanes_.size(), 1, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index)
            serveLane(lanes_[index], budget / std::ssize(lanes_), slice);
    });
    dropServed();
    std::size_t searches = 0;
    for (Lane& lane : lanes_) {
        work += std::exchange(lane.work, 0);
        searches += std::exchange(lane.searches, 0);
    }
    return searches;
}

void PathRequestQueue::splitIntoLanes() {
    batch_.clear();
    batch_.reserve(agents_.size() / 16);
    for (const Slot slot : queue_) {
        NavAgent* agent = agents_.find(slot);
        batch_.push_back({agent->goal.x, static_cast<std::uint32_t>(batch_.size()), agent});
    }
    sortBy(batch_, &Request::goalX);
    std::span<Request> rest = batch_;
    for (std::size_t index = 0; index < lanes_.size(); ++index) {
        std::size_t count = rest.size() / (lanes_.size() - index);
        while (count > 0 && count < rest.size() && rest[count].goalX - rest[count - 1].goalX <= sameGoalDistance)
            ++count;
        lanes_[index].requests = rest.first(count);
        rest = rest.subspan(count);
    }
}

void PathRequestQueue::serveLane(Lane& lane, std::int64_t budget, std::int64_t slice) {
    sortBy(lane.requests, &Request::indexInQueue);
    lane.path.points.reserve(160);
    for (const Request& request : lane.requests) {
        if (lane.work >= budget) return;
        NavAgent& agent = *request.agent;
        if (!agent.queued || !agent.followsPath() || agent.moveOwner == walkCommand || !agent.params.costs.empty())
            continue;
        chargedTo(Subsystem::navigation, [&] {
            nav_.findPath({startOf(agent), agent.goal, agent.params}, lane.path, std::min(slice, budget - lane.work));
        });
        lane.work += lane.path.work;
        if (lane.path.status != nav::PathStatus::found) continue;
        ++lane.searches;
        agent.queued = false;
        assignPath(agent, lane.path, agent.goal);
        lane.work += sharePath(agent, lane.path, [&](Vec3 corner, FunctionRef<void(NavAgent&)> visit) {
            for (const Request& other : lane.requests) {
                if (std::abs(other.goalX - request.goalX) <= sameGoalDistance && other.agent->queued &&
                    lengthSquared(flat(startOf(*other.agent) - corner)) <= squared(joinDistance))
                    visit(*other.agent);
            }
        });
    }
}

} // namespace wits::motion
