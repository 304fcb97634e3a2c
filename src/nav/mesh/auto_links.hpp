#pragma once

#include "level/mesh.hpp"

namespace wits::nav {

/// Returns `drop` and `jump` links for the ledges of a mesh, as its narrowest agent finds them. Each leads one way.
std::vector<MeshLink> findLedgeLinks(const level::Mesh& mesh, AutoLinks limits);

} // namespace wits::nav
