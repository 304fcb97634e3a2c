// Static analysis of one compiled Lua function. It needs Lua's internal headers, so lua_api.cpp defines it.
#pragma once

#include "script/sandbox/lua_api.hpp"

#include <set>
#include <string_view>
#include <vector>

namespace wits::lua {

/// An instruction that assigns an upvalue, or a field of one. The strings live as long as the function does.
struct UpvalueWrite {
    std::string_view file;
    int line = 0;
    std::string_view variable;
};

/// Appends the writes that the Lua closure on top of the stack, or a function nested in it, makes to the closure's
/// upvalues. Skips code that came from no file, and code that `scanned` shows an earlier call to have covered.
void findUpvalueWrites(lua_State* lua, std::set<const void*>& scanned, std::vector<UpvalueWrite>& writes);

} // namespace wits::lua
