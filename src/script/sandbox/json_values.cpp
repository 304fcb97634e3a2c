#include "core/encoding.hpp"
#include "script/sandbox/plain_data.hpp"
#include "script/sandbox/sandbox.hpp"
#include "script/sandbox/tables.hpp"

#include <cmath>

namespace wits::lua {
namespace {

constexpr int maxJsonDepth = 32;

Json nestedJsonAt(lua_State* lua, int index, int depth);

Json tableAsJson(lua_State* lua, int index, int depth) {
    if (depth > maxJsonDepth) raise(lua, "this table nests too deeply, or holds itself");
    luaL_checkstack(lua, 8, nullptr);
    pushContents(lua, index);
    const int table = lua_gettop(lua);
    const lua_Integer count = pushSortedKeys(lua, table);
    lua_rawgeti(lua, -1, 1);
    Json json = isText(lua, -1) ? Json::object() : Json::array();
    for (lua_Integer at = 1; at <= count; ++at) {
        lua_settop(lua, table + 1);
        lua_rawgeti(lua, -1, at);
        const bool isList = json.is(Json::Type::array);
        if (isList ? lua_isinteger(lua, -1) == 0 || lua_tointeger(lua, -1) != at : !isText(lua, -1))
            raise(lua, "this table must be a list, or have only strings as keys");
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        if (isList) {
            json.push(nestedJsonAt(lua, -1, depth + 1));
        } else {
            charge(lua, at / 8); // `Json::set` searches the earlier members.
            const std::string key = sanitizeUtf8(textAt(lua, -2));
            json.set(key, nestedJsonAt(lua, -1, depth + 1));
        }
    }
    lua_settop(lua, table - 1);
    return json;
}

Json nestedJsonAt(lua_State* lua, int index, int depth) {
    charge(lua, 2 + (isText(lua, index) ? lua_rawlen(lua, index) / Sandbox::bytesPerInstruction : 0));
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
    case LUA_TNONE: return {};
    case LUA_TBOOLEAN: return isTrue(lua, index);
    case LUA_TSTRING: return sanitizeUtf8(textAt(lua, index));
    case LUA_TTABLE: return tableAsJson(lua, index, depth);
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index) != 0) return lua_tointeger(lua, index);
        if (!std::isfinite(lua_tonumber(lua, index))) raise(lua, "a number that leaves a script must be finite");
        return lua_tonumber(lua, index);
    default: raise(lua, std::string("a ") + luaL_typename(lua, index) + " cannot leave a script");
    }
}

} // namespace

Json jsonAt(lua_State* lua, int index) {
    return nestedJsonAt(lua, index, 0);
}

void pushJson(lua_State* lua, const Json& json) {
    if (lua_checkstack(lua, 4) == 0) raise(lua, "this value nests too deeply");
    charge(lua, 1);
    switch (json.type()) {
    case Json::Type::null: lua_pushnil(lua); break;
    case Json::Type::boolean: push(lua, json.boolean()); break;
    case Json::Type::integer: push(lua, json.integer()); break;
    case Json::Type::number: push(lua, json.number()); break;
    case Json::Type::text: push(lua, json.text()); break;
    case Json::Type::array:
        lua_createtable(lua, static_cast<int>(json.items().size()), 0);
        for (std::ptrdiff_t at = 0; at < std::ssize(json.items()); ++at) {
            pushJson(lua, json.items()[at]);
            lua_rawseti(lua, -2, at + 1);
        }
        break;
    case Json::Type::object:
        lua_createtable(lua, 0, static_cast<int>(json.members().size()));
        for (const Json::Member& member : json.members()) {
            push(lua, member.key);
            pushJson(lua, member.value);
            lua_rawset(lua, -3);
        }
        break;
    }
}

} // namespace wits::lua
