// Finding and reading a project's Lua files.
#pragma once

#include "wits/commands.hpp"

namespace wits::scene {

/// Returns the paths of a project's scripts relative to `folder`, such as `scripts/brains/innkeeper.lua`. Lua modules
/// come before the brains that may require them.
std::vector<std::string> scriptsIn(const std::string& folder);

Result<std::string> readScriptFile(const std::string& folder, const std::string& name);

/// Returns the script settings that are in effect after these commands have spawned their nodes.
component::Settings::Scripts scriptSettingsOf(std::span<const TimedCommand> commands);
/// Overwrites `found` with the script settings of each `settings` component in the node and its descendants.
void collectScriptSettings(const Node& node, component::Settings::Scripts& found);

} // namespace wits::scene
