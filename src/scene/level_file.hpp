#pragma once

#include "core/field_pass.hpp"
#include "wits/components.hpp"

namespace wits {

/// Reads a `navigation` component, and the file that it names.
void readNavigation(Fields& fields, const std::string& folder, Navigation& navigation);

/// Whether a file is a level by itself, going by its name.
bool isLevelFile(const std::string& path);

/// Such a file, with the default settings.
Result<Navigation> readLevelFile(const std::string& path);

} // namespace wits
