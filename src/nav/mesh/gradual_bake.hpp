#pragma once

#include "nav/mesh/bake_tile.hpp"
#include "nav/mesh/navmesh.hpp"

namespace wits::nav {

/// Fills a navmesh with tiles over many steps. The tiles pass through the stages of their bakes as through a pipeline,
/// one stage in each step. The step in which a tile is added depends only on `BakeProgress`, and not on what is cached
/// or on how many threads there are.
class GradualBake {
public:
    /// `navmesh` must outlive this object.
    GradualBake(Navmesh& navmesh, Vec3 focus);

    /// Runs the stages that are due. Returns whether it added a tile.
    bool advance(const BakeProgress& progress, JobScheduler& jobs);
    [[nodiscard]] bool isFinished() const { return added_ == order_.size(); }

private:
    struct Running {
        /// The tile's position in `order_`.
        std::size_t position;
        TileBake bake;
    };

    Navmesh& navmesh_;
    std::vector<int> order_;
    /// How many of `order_` have been started, and how many added.
    std::size_t started_ = 0;
    std::size_t added_ = 0;
    std::vector<Running> running_;
};

} // namespace wits::nav
