#pragma once

#include "script/sandbox/sandbox.hpp"

#include <array>

namespace wits::lua {

/// The keys of the Lua table that describes an agent (a "mobile").
enum class Key : std::uint8_t {
    x,
    y,
    z,
    id,
    name,
    isPlayer,
    mapId,
    position,
    hits,
    hitsMax,
    hitsPercent,
    warmode,
    criminal,
    kills
};

/// Caches each `Key` as an interned Lua string. Most hooks receive a mobile's table, and interning its keys every time
/// would be much of the cost of building it.
class Keys {
public:
    explicit Keys(const Sandbox& sandbox) {
        for (std::size_t index = 0; index < names.size(); ++index) {
            lua::push(sandbox.main(), names[index]);
            strings_[index] = sandbox.popRef(sandbox.main());
        }
    }

    void push(lua_State* lua, Key key) const { strings_[static_cast<std::size_t>(key)].push(lua); }

    /// Sets a field of the table on top of the stack.
    template <class T>
    void put(lua_State* lua, Key key, const T& value) const {
        push(lua, key);
        lua::push(lua, value);
        lua_rawset(lua, -3);
    }

private:
    static constexpr std::array names{"x",        "y",    "z",        "id",           "name",    "is_player", "map_id",
                                      "position", "hits", "hits_max", "hits_percent", "warmode", "criminal",  "kills"};

    std::array<Ref, names.size()> strings_;
};

} // namespace wits::lua
