// Navmesh functions for tools. They also exist in a build without navmesh support, where no level has a mesh.
#pragma once

#include "nav/nav_provider.hpp"

#include <functional>

namespace wits::nav {

/// Bakes the missing tiles of `mesh` for all its radii, and calls `progress` with the fraction that is done.
void bakeAll(const level::Mesh& mesh, const std::function<void(double)>& progress = {});

} // namespace wits::nav
