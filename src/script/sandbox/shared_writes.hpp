#pragma once

#include "script/sandbox/sandbox.hpp"

#include <vector>

namespace wits::lua {

/// Pops a table, and finds where the functions reachable from it assign a variable that outlives a call, or a field of
/// one. Each `message` is the name of the variable.
std::vector<Failure> popSharedWrites(lua_State* lua);

} // namespace wits::lua
