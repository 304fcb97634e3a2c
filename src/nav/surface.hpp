// Navmesh functions for tools. They also exist in a build without navmesh support, where no level has a mesh.
#pragma once

#include "level/level_geometry.hpp"
#include "nav/nav_provider.hpp"

#include <functional>

namespace wits::nav {

/// Bakes the missing tiles of `mesh` for all its radii, and calls `progress` with the fraction that is done.
void bakeAll(const level::Mesh& mesh, const std::function<void(double)>& progress = {});

/// Bakes a mesh level in place: it stores the tiles in `baked`, and replaces `autoLinks` with the links that it asks
/// for. It does nothing to any other level.
void bakeInPlace(Navigation& navigation, const std::function<void(double)>& progress = {});

/// Returns the geometry of a level, with the links that its `autoLinks` asks for.
std::shared_ptr<const level::LevelGeometry> geometryOf(const Navigation& navigation);
/// The same for a chunk that is not empty. It is built on the first call, from any thread.
const std::shared_ptr<const level::LevelGeometry>& geometryOf(const component::LevelChunk& chunk);

} // namespace wits::nav
