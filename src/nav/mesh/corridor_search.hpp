#pragma once

#include "nav/mesh/mesh_graph.hpp"
#include "nav/path_search.hpp"

namespace wits::nav {

/// A resumable A* from portal to portal, which finds a corridor of polygons. Detour's own search can neither weigh an
/// agent's areas, take a link that spans several tiles, nor be saved.
class CorridorSearch {
public:
    /// One polygon of a corridor, and the off-mesh link that leads onto it, if one does.
    struct Step {
        dtPolyRef polygon;
        const MeshGraph::OffMeshLink* link;
    };

    /// After `maxPolygons`, a search settles for a partial corridor to the polygon that is nearest to the goal.
    explicit CorridorSearch(std::int64_t maxPolygons) : maxPolygons_(maxPolygons) {}

    /// `lowestCost` is the lowest cost multiplier in the level, which scales the heuristic.
    void start(const NavLocation& from, const NavLocation& goal, float lowestCost);
    /// Expands polygons until the search ends or `work` reaches `budget`. Returns nothing in the second case. `costs`
    /// is null for an agent that no area affects.
    std::optional<PathStatus> run(const MeshGraph& graph, const AgentProfile& agent, level::CostSampler* costs,
                                  std::int64_t budget, std::int64_t& work);

    /// Returns the result, from the start onward. It is valid until the graph is rebuilt.
    [[nodiscard]] std::span<const Step> corridor() const { return corridor_; }
    [[nodiscard]] Vec3 startPoint() const { return visits_.front().entry; }
    [[nodiscard]] Vec3 goalPoint() const { return goal_.point; }

    void serialize(Archive& archive);

private:
    using Node = MeshGraph::Node;
    static constexpr std::uint32_t noVisit = UINT32_MAX;

    /// A visit names its polygon by reference, since rebuilding any tile renumbers the graph's nodes.
    struct Visit {
        dtPolyRef polygon = 0;
        std::uint32_t parent = noVisit;
        /// Where the best known path enters the polygon.
        Vec3 entry;
        /// The cost of that path so far, and with the estimate of the rest.
        float cost = INFINITY;
        float total = INFINITY;
        /// The cost of one metre in this polygon. It is 0 until the polygon has been sampled.
        float multiplier = 0;
        bool byLink = false;
        bool closed = false;
    };
    friend void serialize(Columns<Visit>& columns);

    /// Maps the graph's nodes to visits again, if the graph is not the one that they were last mapped for.
    void useGraph(const MeshGraph& graph);
    /// Returns the index of a node's visit, which is added if the node has none.
    std::uint32_t visitOf(Node node);
    /// Closes the open visit with the lowest total and returns its index, or returns `noVisit`.
    std::uint32_t closeBest();
    void pushOpen(std::uint32_t index);
    void expand(Node node);
    void offer(std::uint32_t from, std::uint32_t to, Vec3 exit, const MeshGraph::OffMeshLink* link);
    /// Returns the step from a visit's parent into it, if the graph still has that connection.
    [[nodiscard]] std::optional<Step> stepInto(const Visit& visit) const;
    /// Fills `corridor_`. Returns false if a change to the level has broken the corridor since it was found.
    bool traceBack(std::uint32_t last);

    std::int64_t maxPolygons_;
    NavLocation goal_;
    float lowestCost_ = 1;
    std::int64_t closedCount_ = 0;
    /// The closed visit that is nearest to the goal, and the square of its distance.
    std::uint32_t nearest_ = 0;
    float nearestDistanceSquared_ = INFINITY;
    std::vector<Visit> visits_;

    // The members below are derived, and are not saved.
    const MeshGraph* graph_ = nullptr;
    std::uint64_t graphVersion_ = 0;
    level::CostSampler* costs_ = nullptr;
    const AgentProfile* agent_ = nullptr;
    /// A sparse set: a node's entry counts only if that visit names the node's polygon, so it is never cleared.
    std::vector<std::uint32_t> visitOfNode_;
    /// A min-heap of totals, each with the index of its visit. It may hold a visit more than once.
    std::vector<std::pair<float, std::uint32_t>> open_;
    std::vector<Step> corridor_;
};

} // namespace wits::nav
