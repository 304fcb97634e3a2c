// Finding and reading a project's Lua files.
#pragma once

#include "wits/result.hpp"

namespace wits {

/// Their paths from `folder`, such as `scripts/brains/innkeeper.lua`. Modules come before the brains that need them.
std::vector<std::string> scriptsIn(const std::string& folder);

Result<std::string> readScript(const std::string& folder, const std::string& name);

} // namespace wits
