#pragma once

#include "nav/level_nav.hpp"

namespace wits::nav {

/// Finds a path over a whole level. It is A* over gates and links, with lazy evaluation: the way to a gate first counts
/// as a straight line, and its piece is searched only when that estimate is the best. On a level of one piece with no
/// links, it is just the search of that piece.
class LevelSearch final : public PathSearch {
public:
    explicit LevelSearch(LevelNav& nav) : nav_(nav) {}

    bool advance(const PathQuery& query, std::int64_t budget, PathResult& path) override;
    void reset() override;
    void serialize(Archive& archive) override;

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    /// The first two hops are always these.
    static constexpr std::uint32_t startHop = 0;
    static constexpr std::uint32_t directHop = 1;

    /// A walk within the piece of the previous hop, and then a crossing. The state refers to nothing by address, so it
    /// stays usable if the level changes.
    struct Hop {
        std::uint32_t previous = none;
        /// Where the walk ends, and where the crossing does.
        Vec3 exit;
        Vec3 entry;
        /// The piece that the crossing leads to.
        Entity piece;
        /// Identifies the gate and the direction. It is 0 for the hop to the goal.
        std::uint64_t gate = 0;
        float crossingCost = 0;
        /// The cost from the start to `entry`, and with the estimate of the rest.
        float cost = 0;
        float total = 0;
        bool byLink = false;
        /// Whether the walk has been searched, so that `cost` is exact.
        bool searched = false;
        /// Whether it has left the open list for good, and if so whether as the best way through its gate.
        bool done = false;
        bool closed = false;
        /// The walk's corners after its start, and the indices of those that are reached over a link of the mesh.
        std::vector<Vec3> corners{};
        std::vector<std::uint32_t> linkEnds{};
        /// See `PathResult::gridLength`. It is not saved, because a search that reports it is never suspended.
        double gridLength = 0;
    };
    friend void serialize(Columns<Hop>& columns);

    /// Returns the search for a piece's kind of ground, set to that piece.
    GroundSearch& searchOn(GroundNav& ground);
    bool searchGround(GroundNav& ground, const PathQuery& query, std::int64_t budget, PathResult& path);
    bool advanceAcrossJoints(const PathQuery& query, std::int64_t budget, PathResult& path);
    bool begin(const PathQuery& query, PathResult& path);
    [[nodiscard]] float estimateFrom(Vec3 point) const {
        return std::min(lowestCost_ * length(goal_ - point), shortcutBound_);
    }
    void push(Hop hop);
    void reopen(std::uint32_t index);
    std::uint32_t popBest();
    /// Continues the search for the walk of `searching_`, and returns whether it has ended.
    bool searchWalk(const PathQuery& query, std::int64_t budget, PathResult& path);
    [[nodiscard]] float costOfWalk(const AgentProfile& agent, std::int64_t& work) const;
    void expand(std::uint32_t index, const AgentProfile& agent, std::int64_t& work);
    void offer(std::uint32_t previous, Joint& joint, std::size_t side, const Gate& gate, const AgentProfile& agent);
    void readPath(std::uint32_t last, const PathQuery& query, PathResult& path);
    void serializeHops(Archive& archive);

    LevelNav& nav_;
    std::array<std::unique_ptr<GroundSearch>, 2> groundSearches_;
    /// The piece that a search is suspended on, and the hash of its geometry.
    std::optional<Entity> suspendedOn_;
    std::uint64_t suspendedHash_ = 0;

    /// Empty unless a search across joints is under way.
    std::vector<Hop> hops_;
    std::uint32_t searching_ = none;
    Vec3 goal_;
    Entity goalPiece_;
    float lowestCost_ = 1;
    /// No path that uses a link that is cheaper than its length, such as a teleport, costs less than this.
    float shortcutBound_ = INFINITY;

    // Derived from `hops_`.
    std::vector<std::pair<float, std::uint32_t>> open_;
    std::vector<std::uint64_t> closedGates_;
    PathResult walk_;
};

} // namespace wits::nav
