#include "script/lua_system.hpp"
#include "script/modules/modules.hpp"

#include <fmt/format.h>

namespace wits::lua {

CallContext& currentCall(lua_State* lua) {
    CallContext* current = Runtime::of(lua).current;
    if (current == nullptr) raise(lua, "this acts as a character, so it can only be called in a hook");
    return *current;
}

LuaSystem& systemOf(lua_State* lua) {
    const Runtime& runtime = Runtime::of(lua);
    if (runtime.assets != nullptr) raise(lua, "this uses the world, so it cannot be called while the file loads");
    return *runtime.system;
}

Entity idAt(lua_State* lua, int index) {
    const lua_Integer id = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : 0;
    return {static_cast<std::uint64_t>(std::max<lua_Integer>(id, 0))};
}

Symbol symbolArgument(lua_State* lua, int index) {
    constexpr std::size_t maxNameLength = 64;
    constexpr std::size_t maxNames = 10'000;
    const std::string_view text = textArgument(lua, index);
    luaL_argcheck(lua, isTextWithin(text, maxNameLength), index, "a name is UTF-8 of at most 64 characters");
    std::unordered_set<std::string_view>& symbols = Runtime::of(lua).symbols;
    if (symbols.size() >= maxNames && !symbols.contains(text))
        raise(lua, fmt::format("scripts may make up at most {} names of keys, states and events", maxNames));
    const Symbol symbol(text);
    symbols.insert(symbol.text());
    return symbol;
}

Value scalarAt(lua_State* lua, int index, std::size_t characters) {
    if (lua_isboolean(lua, index)) return isTrue(lua, index);
    if (lua_isinteger(lua, index) != 0) return lua_tointeger(lua, index);
    if (isText(lua, index)) return isTextWithin(textAt(lua, index), characters) ? textAt(lua, index) : Value();
    const bool finite = lua_type(lua, index) == LUA_TNUMBER && std::isfinite(lua_tonumber(lua, index));
    return finite ? lua_tonumber(lua, index) : Value();
}

void putId(lua_State* lua, const char* key, Entity entity) {
    if (entity) put(lua, key, entity.id);
}

void pushVector(lua_State* lua, Vec3 vector) {
    lua_createtable(lua, 0, 3);
    put(lua, "x", vector.x);
    put(lua, "y", vector.y);
    put(lua, "z", vector.z);
}

void pushValue(lua_State* lua, const Value& value) {
    switch (value.type()) {
    case Value::Type::none: lua_pushnil(lua); break;
    case Value::Type::boolean: push(lua, value.boolean()); break;
    case Value::Type::integer: push(lua, value.integer()); break;
    case Value::Type::number: push(lua, value.number()); break;
    case Value::Type::text: push(lua, value.text()); break;
    case Value::Type::vector: pushVector(lua, value.vector()); break;
    case Value::Type::entity: push(lua, value.entity().id); break;
    }
}

} // namespace wits::lua
