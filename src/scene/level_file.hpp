#pragma once

#include "core/field_pass.hpp"
#include "wits/components.hpp"

namespace wits::scene {

/// The nodes that the objects of a Tiled map or a glTF file become, if the `objects` key is on.
struct LevelObjects {
    /// Set by the caller: the folder that the nodes' asset paths are to be relative to.
    std::string folder;
    /// Set by the caller: the presets that are classes, in addition to the built-in ones.
    std::vector<std::string> presets{};

    /// The level file, the nodes in its order, and the line of each. Positions and routes are in the level's space.
    std::string file{};
    std::vector<Node> nodes{};
    std::vector<std::uint32_t> lines{};
};

/// Reads a `navigation` component, and the level file that it names relative to `folder`. The nodes of the file are
/// appended to `objects`, or dropped if that is null. Their references are recorded by the pass of `fields`.
void readNavigation(Fields& fields, const std::string& folder, Navigation& navigation, LevelObjects* objects = nullptr);

/// Returns whether a level file is a Tiled map or a glTF file, and so can hold objects.
bool canHoldObjects(const std::string& path);
bool isRawHeightmap(const std::string& path);

/// Returns whether a file is a standalone level, judging by its suffix, or by its contents if the suffix is ambiguous.
bool isLevelFile(const std::string& path);

/// Returns whether a file that was found by scanning a folder should be checked as a level. In a folder with scenes,
/// most formats are left to the scene that names them, because it has their settings and other meshes may be props. A
/// PNG or RAW file never counts, because few are heightmaps.
bool isLevelInFolder(const std::string& path, bool besideScenes);

/// Reads a standalone level file. `settings` may hold keys of a `navigation` component, and the rest take defaults.
Result<Navigation> readLevelFile(const std::string& path, const Json& settings = Json::object());

/// Reads a level file in place of a scene, with default settings and with its objects.
void readLevelWithObjects(const std::string& path, FieldPass& pass, Navigation& navigation, LevelObjects& objects);

} // namespace wits::scene
