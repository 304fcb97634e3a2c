#pragma once

#include "core/field_pass.hpp"
#include "wits/navigation.hpp"

namespace wits::scene {

/// Reads a `navigation` component, and the level file that it names relative to `folder`.
void readNavigation(Fields& fields, const std::string& folder, Navigation& navigation);

/// Returns whether a file is a standalone level, judging by its suffix, or by its contents if the suffix is ambiguous.
bool isLevelFile(const std::string& path);

/// Returns whether a file that was found by scanning a folder should be checked as a level. In a folder with scenes,
/// most formats are left to the scene that names them, because it has their settings and other meshes may be props. A
/// PNG never counts, because few are heightmaps.
bool isLevelInFolder(const std::string& path, bool besideScenes);

/// Reads a standalone level file. `settings` may hold keys of a `navigation` component, and the rest take defaults.
Result<Navigation> readLevelFile(const std::string& path, const Json& settings = Json::object());

} // namespace wits::scene
