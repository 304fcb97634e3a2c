// The modules that a game adds. Values are passed as JSON, so the game does not need the Lua API.
#include "core/catch_all.hpp"
#include "script/lua_system.hpp"
#include "script/modules/modules.hpp"

namespace wits::lua {
namespace {

/// Calls the game's function, which is its upvalue.
int callGame(lua_State* lua) {
    const auto& function = *static_cast<const ScriptFunction*>(lua_touserdata(lua, lua_upvalueindex(1)));
    void* user = systemOf(lua).world.user();
    charge(lua, 50);
    std::vector<Json> arguments;
    for (int index = 1; index <= lua_gettop(lua); ++index) arguments.push_back(jsonAt(lua, index));
    const CallContext* current = Runtime::of(lua).current;
    const ScriptCall call{arguments, current != nullptr ? &current->mind : nullptr, user};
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
