// Reads project files: `wits.project.json` and `awake.project.json`.
#pragma once

#include "scene/zone_settings.hpp"
#include "wits/logic.hpp"

namespace wits::scene {

/// The scene that a project file names as its `entryScene`.
struct EntryScene {
    std::string path;
    std::string text;
};

Result<EntryScene> readEntryScene(const std::string& projectFile);

/// Returns the zones of a project folder or file. The result lists at least one scene, by a path that can be opened.
/// Any other file is taken as the scene of a single zone.
Result<ZoneSettings> readZoneSettings(const std::string& path);

/// Returns `registry` with do-nothing stubs for the code that the project file says its game registers. The result is
/// suitable only for validation.
Registry withStubs(Registry registry, const std::string& projectFile, Diagnostics& diagnostics);

/// Returns the names that the project of a scene file or folder says its game registers, and that `registry` lacks.
std::vector<std::string> missingGameCode(const std::string& scenePath, const Registry& registry);

} // namespace wits::scene
