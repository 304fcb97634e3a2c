#pragma once

#include "core/sort.hpp"
#include "level/spatial_grid.hpp"
#include "motion/crowd_router.hpp"
#include "motion/search_scheduler.hpp"

namespace wits::motion {

/// The queue of agents that want a path. It has their searches run under a budget of work for each step, and gives
/// them the results.
class PathRequestQueue final : SearchScheduler::Client {
public:
    PathRequestQueue(SimContext& sim, nav::NavProvider& nav, SparseSet<NavAgent>& agents);

    void request(NavAgent& agent);
    /// Sorts by slot the requests that were added since the queue had this length.
    void sortFrom(std::size_t length) { sortBy(std::span(queue_).subspan(length)); }
    /// Removes an agent's request and its search. Call it before the agent is removed.
    void withdraw(Slot slot);
    /// Ends a move as unreachable.
    void failUnreachable(NavAgent& agent);
    /// Reports the `unreachable` event, unless it has already been reported for this goal.
    void reportUnreachable(NavAgent& agent, Vec3 goal);
    /// Requests a new path if a change to the level has blocked the agent's path, or may allow a shorter one.
    void repathIfAffected(NavAgent& agent, const level::Aabb& changed);
    /// Marks the suspended searches, whose results must now be checked.
    void noteLevelChanged();
    [[nodiscard]] bool isPathBlocked(const NavAgent& agent) const;

    /// Runs the pathfinding phase, and returns the number of searches that it completed.
    std::size_t process();
    [[nodiscard]] std::size_t waiting() const {
        return queue_.size() + npcSearches_.waiting() + walkSearches_.waiting();
    }
    /// Returns the length of the queue of new requests, for `sortFrom`.
    [[nodiscard]] std::size_t newRequests() const { return queue_.size(); }

    void serialize(Archive& archive, SerializeScope scope);

private:
    /// With this many requests waiting, one search may serve several agents.
    static constexpr std::size_t minQueueToShare = 64;
    /// An agent may join the path of another if their goals are within the first distance, and it is within the second
    /// of one of the path's corners. Both are in metres.
    static constexpr float sameGoalDistance = 0.05F;
    static constexpr float joinDistance = 12;

    /// Calls its second argument for each waiting agent within `joinDistance` of a point.
    using ForEachNear = FunctionRef<void(Vec3, FunctionRef<void(NavAgent&)>)>;
    struct Request {
        float goalX;
        std::uint32_t indexInQueue;
        NavAgent* agent;
    };
    /// The requests that one job serves, and what it has done for them.
    struct alignas(64) Shard {
        std::span<Request> requests;
        std::int64_t work = 0;
        std::size_t searches = 0;
        nav::PathResult path;
    };

    NavAgent* takeRequest() override;
    NavAgent* waitingAgent(Slot slot) override;
    [[nodiscard]] Vec3 startOf(const NavAgent& agent) const override;
    std::int64_t deliver(NavAgent& agent, const SearchScheduler::Search& search, nav::PathResult& path) override;

    /// Returns the reason of an `unreachable` event: the end that is off walkable ground, or `noPath`.
    [[nodiscard]] Symbol whyUnreachable(const NavAgent& agent, Vec3 goal) const;
    std::size_t serveByHost();
    void dropServed();
    /// Gives an agent its path, or ends its move if the path leads nowhere. `goal` is the goal that was searched for.
    void assignPath(NavAgent& agent, const nav::PathResult& path, Vec3 goal);
    [[nodiscard]] std::size_t firstCornerOf(const nav::PathResult& path, const NavAgent& agent) const;
    /// Makes an agent follow `path` from the point `first` onward.
    void setCorners(NavAgent& agent, const nav::PathResult& path, std::size_t first, Vec3 goal);
    /// Calls `visit(agent)` for each agent that waits for a path, except those in the long searches of `walk` commands.
    void forEachWaiting(FunctionRef<void(NavAgent&)> visit);
    /// Serves the NPCs' requests with up to `total` units of work, and returns how many searches finished.
    std::size_t serveNpcs(std::int64_t total, std::int64_t perSearch);
    /// Gives paths to the agents that the flow field serves. Returns false if the field has more to do.
    bool serveCrowd(std::int64_t budget, std::int64_t& work);
    /// Starts a flow field if searches, of which the last step finished `rate`, would keep a crowd waiting too long.
    void considerFlowField(std::size_t rate);
    void indexWaitingAgents();
    /// Gives a path to the agents that wait beside it with the same goal. Returns the work that this took.
    std::int64_t sharePath(const NavAgent& leader, const nav::PathResult& path, ForEachNear forEachNear);

    /// Returns whether the whole queue is likely to be served in this step, so that the order does not matter.
    [[nodiscard]] bool suitsShards(std::int64_t total) const;
    /// Serves the requests that need only a short search, and returns how many searches finished.
    std::size_t serveInShards(std::int64_t budget, std::int64_t slice, std::int64_t& work);
    void splitIntoShards();
    void serveShard(Shard& shard, std::int64_t budget, std::int64_t slice);

    SimContext& sim_;
    nav::NavProvider& nav_;
    SparseSet<NavAgent>& agents_;
    std::vector<Slot> queue_;
    JobOutput<Slot> requests_{sim_.jobs, queue_};
    /// Moves that the `walk` command ordered have a budget of their own. Players walk by that command, and where an
    /// unseen player goes must not delay any NPC.
    SearchScheduler npcSearches_{*this, nav_};
    SearchScheduler walkSearches_{*this, nav_};
    CrowdRouter crowd_{nav_};
    /// Whether the last step left at least `minQueueToShare` requests waiting.
    bool hasBacklog_ = false;

    // The members below are only used during one call of `process`.

    /// Whether `takeRequest` returns `walk` commands, and the next entry of `queue_` that it examines.
    bool servingWalks_ = false;
    std::size_t nextRequest_ = 0;
    bool sharing_ = false;
    /// The last agent whose search found more corners than it can keep.
    const NavAgent* windingAgent_ = nullptr;
    /// The agents that wait for a path, by position.
    level::SpatialGrid waiting_;
    /// The requests of all the shards.
    std::vector<Request> batch_;
    std::array<Shard, 16> shards_;
    /// Agents whose results were out of date when they arrived.
    std::vector<Slot> searchAgain_;
    std::vector<RouteRequest> forHost_;
    /// A path from the host or from the flow field.
    nav::PathResult path_;
};

} // namespace wits::motion
