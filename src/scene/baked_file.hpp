// The `.navmesh` file that `wits bake` writes.
#pragma once

#include "level/mesh.hpp"
#include "wits/result.hpp"

namespace wits::scene {

/// Returns the file's contents: the mesh's triangles, settings and off-mesh links, and the tiles baked so far.
Bytes writeBakedFile(const level::Mesh& mesh);

/// Returns whether a file is a baked navmesh, judging by its `.navmesh` suffix or else by its first bytes.
bool isBakedFile(const std::string& path);

Result<Navigation> readBakedFile(const std::string& path);

} // namespace wits::scene

namespace wits {

void serialize(Columns<MeshLink>& columns);

} // namespace wits
