#pragma once

#include "nav/mesh/corridor_search.hpp"
#include "nav/mesh/mesh_nav.hpp"

namespace wits::nav {

/// Finds a path over a navmesh: A* finds a corridor of polygons, and string pulling turns that into corners. A
/// search that has no budget first tries `MeshNav::lookUpPath`.
class MeshSearch final : public GroundSearch {
public:
    explicit MeshSearch(std::int64_t maxPolygons) : search_(maxPolygons) {}

    void use(GroundNav& nav) override { nav_ = &static_cast<MeshNav&>(nav); }
    bool advance(const PathQuery& query, std::int64_t budget, PathResult& path) override;
    void reset() override { searching_ = false; }
    void serialize(Archive& archive) override;

private:
    /// Returns whether a search is needed. Otherwise `path` is complete.
    bool begin(const PathQuery& query, PathResult& path);
    /// Turns the corridor into points: a leg on foot up to each off-mesh link, and one after the last.
    void followCorridor(const PathQuery& query, PathResult& path);
    void addLeg(const PathQuery& query, Vec3 to, PathResult& path);

    [[nodiscard]] const level::AreaMap& areas() const { return nav_->level.areaMap(); }

    MeshNav* nav_ = nullptr;
    bool searching_ = false;
    CorridorSearch search_;
    /// Scratch space for the polygons of one leg.
    std::vector<dtPolyRef> leg_;
};

} // namespace wits::nav
