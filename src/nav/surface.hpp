// What tools ask of a navmesh. These are here in a build without one too, where no level has a mesh.
#pragma once

#include "nav/nav_provider.hpp"

#include <functional>

namespace wits::nav {

/// Bakes all that `mesh` lacks for its radii, and tells `progress` the share that is done.
void bakeAll(const level::Mesh& mesh, const std::function<void(double)>& progress = {});

/// The ground where the narrowest body can stand, as things are now. Empty unless `ways` are over a mesh.
std::vector<Triangle> walkableSurface(NavProvider& nav);

} // namespace wits::nav
