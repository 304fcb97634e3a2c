// A table as people read it.
#pragma once

#include "brain/script_system.hpp"
#include "script/sandbox/stack.hpp"

namespace wits::lua {

/// Pops a table, and puts its entries into words, in the order of `pairs`. What is long or deep ends in an ellipsis. It
/// runs none of the script's code.
std::vector<DebugValue> popNotes(lua_State* lua);

} // namespace wits::lua
