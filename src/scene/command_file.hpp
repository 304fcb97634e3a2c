#pragma once

#include "wits/result.hpp"

namespace wits {

/// The form of its commands. What they name can be checked only beside a scene.
Diagnostics checkCommandFile(const std::string& path);

} // namespace wits
