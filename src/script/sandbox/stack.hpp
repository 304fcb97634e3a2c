// Helpers for Lua's stack. Lua is built as C++, so its errors are exceptions and destructors run.
#pragma once

#include "script/sandbox/lua_api.hpp"

#include <cstdlib>
#include <string_view>
#include <type_traits>
#include <utility>

namespace wits::lua {

template <class T>
void push(lua_State* lua, const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        lua_pushboolean(lua, static_cast<int>(value));
    } else if constexpr (std::is_integral_v<T>) {
        lua_pushinteger(lua, static_cast<lua_Integer>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
        lua_pushnumber(lua, static_cast<lua_Number>(value));
    } else {
        const std::string_view text(value);
        lua_pushlstring(lua, text.data(), text.size());
    }
}

/// Pushes a C function's only result. Use as `return pushResult(lua, value)`.
template <class T>
int pushResult(lua_State* lua, const T& value) {
    push(lua, value);
    return 1;
}

/// Sets a field of the table on top of the stack.
template <class T>
void put(lua_State* lua, const char* key, const T& value) {
    push(lua, value);
    lua_setfield(lua, -2, key);
}

/// Returns the string at `index`. The view is valid for as long as Lua holds the string.
inline std::string_view textAt(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    return {text, size};
}

inline std::string_view textArgument(lua_State* lua, int index) {
    luaL_checkstring(lua, index);
    return textAt(lua, index);
}

inline bool isText(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING;
}

inline bool isTrue(lua_State* lua, int index) {
    return lua_toboolean(lua, index) != 0;
}

/// Raises an error at the line that called the running C function.
[[noreturn]] inline void raise(lua_State* lua, std::string_view message) {
    luaL_where(lua, 1);
    push(lua, message);
    lua_concat(lua, 2);
    lua_error(lua);
    std::abort(); // Unreachable, but `lua_error` is not declared noreturn.
}

/// A registry reference that keeps a Lua value alive. It must not outlive its Lua state.
class Ref {
public:
    Ref() = default;
    /// Pops the value. `main` is the state's main thread, and `from` any thread of it.
    Ref(lua_State* main, lua_State* from) : main_(main), key_(luaL_ref(from, LUA_REGISTRYINDEX)) {}
    Ref(Ref&& other) noexcept : main_(other.main_), key_(std::exchange(other.key_, LUA_REFNIL)) {}
    Ref& operator=(Ref&& other) noexcept {
        std::swap(main_, other.main_);
        std::swap(key_, other.key_);
        return *this;
    }
    ~Ref() {
        if (*this) luaL_unref(main_, LUA_REGISTRYINDEX, key_);
    }

    /// False for nil.
    explicit operator bool() const { return key_ != LUA_REFNIL; }
    void push(lua_State* lua) const { lua_rawgeti(lua, LUA_REGISTRYINDEX, key_); }

private:
    lua_State* main_ = nullptr;
    int key_ = LUA_REFNIL;
};

} // namespace wits::lua
