// Finds what makes a mesh unusable for walking.
#pragma once

#include "level/mesh.hpp"
#include "wits/result.hpp"

namespace wits::nav {

/// Returns an error if part of the mesh is too tall to bake, and a warning if it has no walkable floor. It bakes the
/// tiles that are not baked yet.
Diagnostics checkMesh(const level::Mesh& mesh);

/// Returns the message for a mesh that has no walkable floor, with the likely cause.
std::string explainMissingFloor(const level::Mesh& mesh);

} // namespace wits::nav
