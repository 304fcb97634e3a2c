#pragma once

#include "nav/mesh/corridor_search.hpp"
#include "nav/mesh/mesh_ways.hpp"

namespace wits {

/// Finds a path over a navmesh: A* finds a corridor of polygons, and string pulling turns that into corners.
class MeshSearch final : public PathSearch {
public:
    MeshSearch(MeshWays& ways, const level::AreaMap& areas, std::int64_t maxPolygons)
        : ways_(ways), areas_(areas), search_(maxPolygons) {}

    bool advance(const RouteQuery& query, std::int64_t budget, FoundRoute& route) override;
    void reset() override { searching_ = false; }
    void serialize(Archive& archive) override;

private:
    /// Returns whether a search is needed. Otherwise `route` is complete.
    bool begin(const RouteQuery& query, FoundRoute& route);
    /// Turns the corridor into points: a leg on foot up to each off-mesh link, and one after the last.
    void followCorridor(const RouteQuery& query, FoundRoute& route);
    void addLeg(const RouteQuery& query, Vec3 to, FoundRoute& route);

    MeshWays& ways_;
    const level::AreaMap& areas_;
    bool searching_ = false;
    CorridorSearch search_;
    /// Scratch space for the polygons of one leg.
    std::vector<dtPolyRef> leg_;
};

} // namespace wits
