#pragma once

#include "nav/mesh/tiling.hpp"

namespace wits::nav {

/// Bakes one tile with Recast, in stages that may be spread over several steps. The outlines of tagged triangles become
/// edges of its polygons.
class TileBake {
public:
    /// `tiling` must outlive the bake.
    TileBake(const Tiling& tiling, int index);
    TileBake(TileBake&& other) noexcept;
    TileBake& operator=(TileBake&& other) noexcept;
    ~TileBake();

    /// Runs the next stage, if one is left. Each height band has `bakeStages`.
    void advance();
    /// Runs the remaining stages, and returns the tile.
    level::BakedTile finish();

private:
    class Band;

    const Tiling* tiling_;
    std::vector<Triangle> triangles_;
    /// The bands that have not been started, from the highest down.
    std::vector<level::Aabb> waiting_;
    std::unique_ptr<Band> band_;
    level::BakedTile tile_;
};

} // namespace wits::nav
