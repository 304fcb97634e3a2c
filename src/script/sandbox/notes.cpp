#include "script/sandbox/notes.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "script/sandbox/tables.hpp"

#include <fmt/format.h>

#include <map>

namespace wits::lua {
namespace {

constexpr const char* ellipsis = "\u2026";
/// The most entries that are shown of a table, by how deep it lies.
constexpr std::array<std::size_t, 4> mostNoted{100, 10, 10, 0};

std::string spelling(lua_State* lua, int index, std::size_t depth);

std::string keySpelling(lua_State* lua, int index) {
    constexpr std::size_t longestBare = 40;
    if (isText(lua, index) && isTextWithin(textAt(lua, index), longestBare)) return std::string(textAt(lua, index));
    return "[" + spelling(lua, index, mostNoted.size() - 1) + "]";
}

std::vector<DebugValue> notesAt(lua_State* lua, int index, std::size_t depth) {
    const int top = lua_gettop(lua);
    pushContents(lua, index);
    std::map<KeyRank, DebugValue> sorted;
    lua_pushnil(lua);
    while (sorted.size() < mostNoted.at(depth) && lua_next(lua, top + 1) != 0) {
        sorted[KeyRank(lua, -2)] = {keySpelling(lua, -2), spelling(lua, -1, depth + 1)};
        lua_pop(lua, 1);
    }
    const bool hasMore = sorted.size() == mostNoted.at(depth) && lua_next(lua, top + 1) != 0;
    lua_settop(lua, top);

    std::vector<DebugValue> notes;
    notes.reserve(sorted.size() + 1);
    for (auto& [rank, note] : sorted) notes.push_back(std::move(note));
    if (hasMore) notes.push_back({{}, ellipsis});
    return notes;
}

/// As a constructor, in which the items of a list need no keys.
std::string tableSpelling(lua_State* lua, int index, std::size_t depth) {
    if (lua_checkstack(lua, 8) == 0) return ellipsis;
    std::string text;
    std::size_t place = 0;
    for (const auto& [key, value] : notesAt(lua, index, depth)) {
        const bool implied = key == fmt::format("[{}]", ++place) || key.empty();
        if (place > 1) text += ", ";
        text += implied ? value : fmt::format("{} = {}", key, value);
    }
    return "{" + text + "}";
}

std::string spelling(lua_State* lua, int index, std::size_t depth) {
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN: return isTrue(lua, index) ? "true" : "false";
    case LUA_TSTRING: return sanitizeUtf8(inQuotes(textAt(lua, index)));
    case LUA_TTABLE: return tableSpelling(lua, index, depth);
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) != 0 ? std::to_string(lua_tointeger(lua, index))
                                              : fmt::format("{:.7g}", lua_tonumber(lua, index));
    default: return luaL_typename(lua, index);
    }
}

} // namespace

std::vector<DebugValue> popNotes(lua_State* lua) {
    std::vector<DebugValue> notes = notesAt(lua, -1, 0);
    lua_pop(lua, 1);
    return notes;
}

} // namespace wits::lua
