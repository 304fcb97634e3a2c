#pragma once

#include "script/sandbox/sandbox.hpp"

#include <vector>

namespace wits::lua {

/// Pops a table, and finds where the functions that it leads to assign a variable that they share between calls, or a
/// field of one. Each `message` is that variable's name.
std::vector<Failure> popSharedWrites(lua_State* lua);

} // namespace wits::lua
