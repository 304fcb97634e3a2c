// The modules that a game adds. Values cross as JSON, so the game needs no Lua of its own.
#include "core/catch_all.hpp"
#include "script/modules/modules.hpp"
#include "script/troupe.hpp"

namespace wits::lua {
namespace {

/// Its upvalue is the game's function.
int callGame(lua_State* lua) {
    const auto& function = *static_cast<const ScriptFunction*>(lua_touserdata(lua, lua_upvalueindex(1)));
    void* user = troupeOf(lua).world.user();
    charge(lua, 50);
    std::vector<Json> arguments;
    for (int index = 1; index <= lua_gettop(lua); ++index) arguments.push_back(jsonAt(lua, index));
    const Turn* turn = Runtime::of(lua).turn;
    const ScriptCall call{arguments, turn != nullptr ? &turn->mind : nullptr, user};
    Result<Json> result = Json();
    if (const std::optional<std::string> thrown = catchAllButOutOfMemory([&] { result = function(call); }))
        raise(lua, *thrown);
    if (!result) raise(lua, result.diagnostics().empty() ? "the game refuses" : result.diagnostics().begin()->message);
    pushJson(lua, *result);
    return 1;
}

} // namespace

void fillGameModule(lua_State* lua, const ScriptModule& module) {
    for (const auto& [name, function] : module) {
        lua_pushlightuserdata(lua, const_cast<ScriptFunction*>(&function));
        lua_pushcclosure(lua, callGame, 1);
        lua_setfield(lua, -2, name.c_str());
    }
}

} // namespace wits::lua
