// Formats a Lua table for the debug view.
#pragma once

#include "brain/script_system.hpp"
#include "script/sandbox/stack.hpp"

namespace wits::lua {

/// Pops a table, and returns its entries as text, in the order of `pairs`. Long or deeply nested values end in an
/// ellipsis. No script code runs.
std::vector<DebugValue> popDebugValues(lua_State* lua);

} // namespace wits::lua
