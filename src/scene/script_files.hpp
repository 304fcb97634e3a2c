// Finding and reading a project's Lua files.
#pragma once

#include "wits/commands.hpp"

namespace wits {

/// Their paths from `folder`, such as `scripts/brains/innkeeper.lua`. Modules come before the brains that need them.
std::vector<std::string> scriptsIn(const std::string& folder);

Result<std::string> readScript(const std::string& folder, const std::string& name);

/// As the nodes that these commands spawn leave them.
component::Settings::Scripts scriptSettingsOf(std::span<const TimedCommand> commands);
/// Those of the first scene under a folder that gives any, for a script that is checked by itself.
component::Settings::Scripts scriptSettingsUnder(const std::string& folder);

} // namespace wits
