#pragma once

#include "nav/frontier.hpp"
#include "nav/funnel.hpp"

namespace wits::nav {

/// The shortest paths from the nodes of a grid to one goal. Dijkstra's algorithm spreads from the goal, only as far as
/// agents ask for, and each agent then follows the parents of the nodes. The grid may change meanwhile.
class FlowField {
public:
    void start(level::Cell goal);

    /// Finds a path, or its first part, for an agent whose goal is at or near that of the field. It is suspended once
    /// its work reaches `budget`, and fails if the agent needs a search of its own.
    SearchStatus findPath(const GridLayer& layer, const PathQuery& query, std::int64_t budget, PathResult& path);

    void serialize(Archive& archive);

private:
    /// Returns the visit of a node whose path is known, or `Frontier::none`.
    std::uint32_t settled(level::Cell node);
    SearchStatus spreadTo(level::Cell node, const level::BitGrid& open, std::int64_t budget, std::int64_t& work);
    /// Lists the first turns of the path from a visit, and returns the visit where they end. Returns null if the path
    /// has been blocked.
    const Frontier::Visit* follow(const Frontier::Visit* visit, const level::BitGrid& open, std::int64_t& work);

    Frontier frontier_;

    // Scratch space.
    std::vector<level::Cell> turns_;
    Funnel funnel_;
};

} // namespace wits::nav
