// How `PathRequestQueue` serves a crowd's short searches in parallel. Only agents with the same goal affect each other,
// by sharing paths, so the queue is split by goal into shards. Each shard has its own part of the budget, which makes
// the result the same for any number of threads. Whatever a shard cannot finish stays queued for the `SearchScheduler`.
#include "motion/path_request_queue.hpp"

namespace wits::motion {

bool PathRequestQueue::suitsShards(std::int64_t total) const {
    constexpr std::int64_t workPerRequest = 80;
    return !hasBacklog_ && !crowd_.hasField() && npcSearches_.isIdle() && std::ssize(queue_) * workPerRequest <= total;
}

std::size_t PathRequestQueue::serveInShards(std::int64_t budget, std::int64_t slice, std::int64_t& work) {
    splitIntoShards();
    sim_.jobs.forEach(shards_.size(), 1, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index)
            serveShard(shards_[index], budget / std::ssize(shards_), slice);
    });
    dropServed();
    std::size_t searches = 0;
    for (Shard& shard : shards_) {
        work += std::exchange(shard.work, 0);
        searches += std::exchange(shard.searches, 0);
    }
    return searches;
}

void PathRequestQueue::splitIntoShards() {
    batch_.clear();
    batch_.reserve(agents_.size() / 16);
    for (const Slot slot : queue_) {
        NavAgent* agent = agents_.find(slot);
        batch_.push_back({agent->goal.x, static_cast<std::uint32_t>(batch_.size()), agent});
    }
    sortBy(batch_, &Request::goalX);
    std::span<Request> rest = batch_;
    for (std::size_t index = 0; index < shards_.size(); ++index) {
        std::size_t count = rest.size() / (shards_.size() - index);
        while (count > 0 && count < rest.size() && rest[count].goalX - rest[count - 1].goalX <= sameGoalDistance)
            ++count;
        shards_[index].requests = rest.first(count);
        rest = rest.subspan(count);
    }
}

void PathRequestQueue::serveShard(Shard& shard, std::int64_t budget, std::int64_t slice) {
    sortBy(shard.requests, &Request::indexInQueue);
    shard.path.points.reserve(160);
    for (const Request& request : shard.requests) {
        if (shard.work >= budget) return;
        NavAgent& agent = *request.agent;
        if (!agent.queued || !agent.followsPath() || agent.moveOwner == walkCommand || !agent.params.costs.empty())
            continue;
        chargedTo(Subsystem::navigation, [&] {
            nav_.findPath({startOf(agent), agent.goal, agent.params}, shard.path, std::min(slice, budget - shard.work));
        });
        shard.work += shard.path.work;
        if (shard.path.status != nav::PathStatus::found) continue;
        ++shard.searches;
        agent.queued = false;
        assignPath(agent, shard.path, agent.goal);
        shard.work += sharePath(agent, shard.path, [&](Vec3 corner, FunctionRef<void(NavAgent&)> visit) {
            for (const Request& other : shard.requests) {
                if (std::abs(other.goalX - request.goalX) <= sameGoalDistance && other.agent->queued &&
                    lengthSquared(flat(startOf(*other.agent) - corner)) <= squared(joinDistance))
                    visit(*other.agent);
            }
        });
    }
}

} // namespace wits::motion
