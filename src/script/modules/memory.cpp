// The `memory` module, which reads and writes the calling character's entries in the `PersistentStore`.
#include "script/lua_system.hpp"
#include "script/modules/modules.hpp"
#include "script/sandbox/libraries.hpp"

namespace wits::lua {
namespace {

constexpr std::size_t maxKeys = 128;
constexpr std::size_t maxKeyLength = 64;
constexpr std::size_t maxValueLength = 256;

const std::string& ownName(lua_State* lua) {
    charge(lua, 20);
    const Slot slot = currentCall(lua).instance.slot;
    return systemOf(lua).world.entities().identity(slot).name;
}

/// Returns the first argument, or an empty string if it is not a valid key.
std::string_view keyArgument(lua_State* lua) {
    return lua_isstring(lua, 1) != 0 && isTextWithin(textAt(lua, 1), maxKeyLength) ? textAt(lua, 1) : "";
}

int memoryGet(lua_State* lua) {
    const std::string& name = ownName(lua);
    const Memory& memory = systemOf(lua).store.of(name);
    const auto found = memory.find(keyArgument(lua));
    pushValue(lua, found != memory.end() ? found->second : Value());
    return 1;
}

int memorySet(lua_State* lua) {
    const std::string& name = ownName(lua);
    PersistentStore& store = systemOf(lua).store;
    const std::string_view key = keyArgument(lua);
    const Value value = scalarAt(lua, 2, maxValueLength);
    const bool fits = store.of(name).size() < maxKeys || store.of(name).contains(key);
    if (name.empty() || key.empty() || value.is(Value::Type::none) || !fits) return pushResult(lua, false);
    store.set(name, key, value);
    return pushResult(lua, true);
}

int memoryDelete(lua_State* lua) {
    const std::string& name = ownName(lua);
    PersistentStore& store = systemOf(lua).store;
    const bool known = store.of(name).contains(keyArgument(lua));
    if (known) store.set(name, keyArgument(lua), {});
    return pushResult(lua, known);
}

int memoryAll(lua_State* lua) {
    const std::string& name = ownName(lua);
    const Memory& memory = systemOf(lua).store.of(name);
    charge(lua, 4 * memory.size());
    lua_createtable(lua, 0, static_cast<int>(memory.size()));
    for (const auto& [key, value] : memory) {
        push(lua, key);
        pushValue(lua, value);
        lua_rawset(lua, -3);
    }
    return 1;
}

} // namespace

void fillMemoryModule(lua_State* lua) {
    setFunctions(lua, {{"get", memoryGet}, {"set", memorySet}, {"delete", memoryDelete}, {"all", memoryAll}});
}

} // namespace wits::lua
