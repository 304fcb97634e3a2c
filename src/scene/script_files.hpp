// Finding and reading a project's Lua files.
#pragma once

#include "wits/commands.hpp"

namespace wits::scene {

/// Their paths from `folder`, such as `scripts/brains/innkeeper.lua`. Modules come before the brains that need them.
std::vector<std::string> scriptsIn(const std::string& folder);

Result<std::string> readScriptFile(const std::string& folder, const std::string& name);

/// As the nodes that these commands spawn leave them.
component::Settings::Scripts scriptSettingsOf(std::span<const TimedCommand> commands);
/// Changes `found`, if the node or one under it has settings.
void takeScriptSettings(const Node& node, component::Settings::Scripts& found);

} // namespace wits::scene
