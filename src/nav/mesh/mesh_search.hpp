#pragma once

#include "nav/mesh/mesh_graph.hpp"
#include "nav/ways.hpp"

namespace wits {

/// A* from portal to portal. Detour's own search can neither weigh a query's areas nor take a long link.
class MeshSearch {
public:
    /// One polygon of a route, and the link that led onto it, if one did.
    struct Step {
        MeshGraph::Node node;
        const MeshGraph::Leap* leap;
    };

    /// After so many polygons a search settles for a partial route, to the one that came nearest.
    explicit MeshSearch(std::int64_t mostPolygons) : mostPolygons_(mostPolygons) {}

    RouteStatus find(const MeshGraph& graph, const Level& level, const RouteQuery& query, const Footing& start,
                     const Footing& goal);

    /// From the start.
    [[nodiscard]] std::span<const Step> steps() const { return steps_; }
    /// How many polygons the last search went through.
    [[nodiscard]] std::int64_t work() const { return work_; }

private:
    using Node = MeshGraph::Node;

    struct Visit {
        /// The search that it belongs to, so that nothing need be cleared between two.
        std::uint64_t search = 0;
        Node parent = 0;
        const MeshGraph::Leap* leap = nullptr;
        Vec3 entry;
        float cost = INFINITY;
        /// What a metre costs in this polygon.
        float rate = 1;
        bool closed = false;
    };

    Visit& visitOf(Node node);
    void expand(Node node);
    void offer(Node from, Node to, Vec3 exit, const MeshGraph::Leap* leap);
    void traceBack(Node last);

    std::int64_t mostPolygons_;
    // These hold for one search.
    const MeshGraph* graph_ = nullptr;
    const Level* level_ = nullptr;
    RouteQuery query_;
    Node goal_ = 0;
    float leastRate_ = 1;

    std::uint64_t search_ = 0;
    std::int64_t work_ = 0;
    std::vector<Visit> visits_;
    std::vector<std::pair<float, Node>> open_;
    std::vector<Step> steps_;
};

} // namespace wits
