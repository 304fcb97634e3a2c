#pragma once

#include "scene/links.hpp"

namespace wits::scene {

/// Reads a `presets` component, and the files that it names.
void readPresets(Fields& fields, const std::string& folder, Links& links);

/// `guard`, for `presets/guard.preset.json`.
std::string presetNameOf(const std::string& path);

/// A `*.preset.json` file. One that cannot be read is reported with no file of its own.
std::optional<Json> readPresetFile(const std::string& path, Links& links, Diagnostics& diagnostics);

/// The same, and adds it to the scene's presets under its file's name.
void addPresetFile(const std::string& path, Links& links, Diagnostics& diagnostics);

} // namespace wits::scene
