// Finds writes to file-level locals without running any hook, which `wits check` could not do: it has no world.
#include "script/sandbox/shared_writes.hpp"

#include "script/sandbox/upvalue_writes.hpp"

namespace wits::lua {

std::vector<Failure> popSharedWrites(lua_State* lua) {
    std::vector<UpvalueWrite> writes;
    std::set<const void*> scanned;
    std::set<const void*> seen;
    lua_Integer pending = 0;
    lua_newtable(lua);
    lua_insert(lua, -2);
    const int list = lua_gettop(lua) - 1;
    const auto popAndQueue = [&] {
        const bool traversable = lua_istable(lua, -1) || (lua_isfunction(lua, -1) && lua_iscfunction(lua, -1) == 0);
        if (traversable && seen.insert(lua_topointer(lua, -1)).second) {
            lua_rawseti(lua, list, ++pending);
        } else {
            lua_pop(lua, 1);
        }
    };
    for (popAndQueue(); pending > 0; lua_settop(lua, list)) {
        if (lua_rawgeti(lua, list, pending--) == LUA_TFUNCTION) {
            findUpvalueWrites(lua, scanned, writes);
            for (int index = 1; lua_getupvalue(lua, -1, index) != nullptr; ++index) popAndQueue();
            continue;
        }
        if (lua_getmetatable(lua, -1) != 0) popAndQueue(); // This also reaches a frozen table's contents.
        for (lua_pushnil(lua); lua_next(lua, -2) != 0;) popAndQueue();
    }
    lua_pop(lua, 1);
    std::vector<Failure> found;
    found.reserve(writes.size());
    for (const auto& [file, line, variable] : writes)
        found.push_back({std::string(file), static_cast<std::uint32_t>(line), std::string(variable)});
    return found;
}

} // namespace wits::lua
