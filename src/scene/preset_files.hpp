#pragma once

#include "scene/links.hpp"

namespace wits {

/// Reads a `presets` component, and the files that it names.
void readPresets(Fields& fields, const std::string& folder, Links& links);

/// `guard`, for `presets/guard.preset.json`.
std::string presetNameOf(const std::string& path);

/// A `*.preset.json` file, which is named after it. A file that cannot be read is reported with no file of its own.
Diagnostics readPresetFile(const std::string& path, Links& links);

} // namespace wits
