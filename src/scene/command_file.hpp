#pragma once

#include "wits/logic.hpp"

namespace wits::scene {

/// Checks the syntax and fields of a command file. The names that it uses can be checked only against a scene.
Diagnostics checkCommandFile(const std::string& path, const Registry& registry);

} // namespace wits::scene
