#pragma once

#include "scene/reference_resolver.hpp"

namespace wits::scene {

/// Reads a `presets` component, and the files that it names.
void readPresets(Fields& fields, const std::string& folder, ReferenceResolver& resolver);

/// Returns the name of the preset in a file, such as `guard` for `presets/guard.preset.json`.
std::string presetNameOf(const std::string& path);

/// Reads and validates a `*.preset.json` file. A read error has no location, as in `readFile`.
std::optional<Json> readPresetFile(const std::string& path, ReferenceResolver& resolver, Diagnostics& diagnostics);

/// Reads a preset file, and adds it to the scene's presets under the file's name.
void addPresetFile(const std::string& path, ReferenceResolver& resolver, Diagnostics& diagnostics);

} // namespace wits::scene
