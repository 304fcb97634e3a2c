#pragma once

#include "wits/logic.hpp"

namespace wits::scene {

/// The form of its commands. What they name can be checked only beside a scene.
Diagnostics checkCommandFile(const std::string& path, const Registry& registry);

} // namespace wits::scene
