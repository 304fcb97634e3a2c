// The durable memory, as the running character sees it.
#include "script/modules/modules.hpp"
#include "script/sandbox/libraries.hpp"
#include "script/troupe.hpp"

namespace wits::lua {
namespace {

constexpr std::size_t mostKeys = 128;
constexpr std::size_t longestKey = 64;
constexpr std::size_t longestMemory = 256;

const std::string& ownName(lua_State* lua) {
    charge(lua, 20);
    const Slot slot = turnOf(lua).actor.slot;
    return troupeOf(lua).world.entities().identity(slot).name;
}

/// Empty for what cannot be a key.
std::string_view keyArgument(lua_State* lua) {
    return lua_isstring(lua, 1) != 0 && isTextWithin(textAt(lua, 1), longestKey) ? textAt(lua, 1) : "";
}

int memoryGet(lua_State* lua) {
    const std::string& name = ownName(lua);
    const Memory& memory = troupeOf(lua).memories.of(name);
    const auto found = memory.find(keyArgument(lua));
    pushValue(lua, found != memory.end() ? found->second : Value());
    return 1;
}

int memorySet(lua_State* lua) {
    const std::string& name = ownName(lua);
    Memories& memories = troupeOf(lua).memories;
    const std::string_view key = keyArgument(lua);
    const Value value = scalarAt(lua, 2, longestMemory);
    const bool fits = memories.of(name).size() < mostKeys || memories.of(name).contains(key);
    if (name.empty() || key.empty() || value.is(Value::Type::none) || !fits) return answer(lua, false);
    memories.set(name, key, value);
    return answer(lua, true);
}

int memoryDelete(lua_State* lua) {
    const std::string& name = ownName(lua);
    Memories& memories = troupeOf(lua).memories;
    const bool known = memories.of(name).contains(keyArgument(lua));
    if (known) memories.set(name, keyArgument(lua), {});
    return answer(lua, known);
}

int memoryAll(lua_State* lua) {
    const std::string& name = ownName(lua);
    const Memory& memory = troupeOf(lua).memories.of(name);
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
