// `wits.project.json` and `awake.project.json`.
#pragma once

#include "wits/logic.hpp"

namespace wits::scene {

/// The text of the scene that a project file names.
struct EntryScene {
    std::string path;
    std::string text;
};

Result<EntryScene> readEntryScene(const std::string& projectFile);

/// With stand-ins that do nothing for the code which the project says that its game registers. Good for checking only.
Registry withStandIns(Registry registry, const std::string& projectFile, Diagnostics& diagnostics);

} // namespace wits::scene
