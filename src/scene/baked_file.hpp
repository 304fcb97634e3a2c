// The file that `wits bake` makes of a mesh.
#pragma once

#include "level/mesh.hpp"
#include "wits/result.hpp"

namespace wits::scene {

/// The triangles, the settings, the links and the tiles that are baked so far.
Bytes bakedFileOf(const level::Mesh& mesh);

/// Going by how it starts, since it may have any name.
bool isBakedFile(const std::string& path);

Result<Navigation> readBakedFile(const std::string& path);

} // namespace wits::scene

namespace wits {

void serialize(Columns<MeshLink>& columns);

} // namespace wits
