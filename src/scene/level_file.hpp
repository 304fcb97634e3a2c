#pragma once

#include "core/field_pass.hpp"
#include "wits/navigation.hpp"

namespace wits::scene {

/// Reads a `navigation` component, and the file that it names.
void readNavigation(Fields& fields, const std::string& folder, Navigation& navigation);

/// Whether a file is a level by itself, going by its name, or by what is in it where that does not tell.
bool isLevelFile(const std::string& path);

/// Whether a file that is found in a folder is to be taken for a level. Beside scenes, most kinds are left to the scene
/// that names them, since it has their settings and the rest may be props; and a PNG is seldom a heightmap.
bool isLevelInFolder(const std::string& path, bool besideScenes);

/// Such a file, with the keys of a `navigation` component that `settings` has and the defaults for the rest.
Result<Navigation> readLevelFile(const std::string& path, const Json& settings = Json::object());

} // namespace wits::scene
