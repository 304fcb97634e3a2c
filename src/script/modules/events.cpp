// The `events` module, which subscribes to world events, and the conversion of those events to Lua tables.
#include "model/event_table.hpp"
#include "script/modules/conversions.hpp"
#include "script/sandbox/libraries.hpp"

namespace wits::lua {
namespace {

constexpr std::size_t maxSubscriptions = 64;

int subscribe(lua_State* lua) {
    const Symbol name = symbolArgument(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    Runtime& runtime = Runtime::of(lua);
    std::vector<Script::Subscription>& subscriptions = runtime.script->subscriptions;
    if (subscriptions.size() >= maxSubscriptions) return pushResult(lua, false);
    lua_Debug handler{};
    lua_pushvalue(lua, 2);
    lua_getinfo(lua, ">u", &handler);
    subscriptions.push_back({name, runtime.sandbox.popRef(lua), runtime.assets == nullptr, handler.nparams >= 2});
    return pushResult(lua, true);
}

std::string toSnakeCase(std::string_view name) {
    std::string snake;
    for (const char letter : name) {
        const bool isUpper = letter >= 'A' && letter <= 'Z';
        if (isUpper) snake += '_';
        snake += isUpper ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return snake;
}

} // namespace

bool eventMatches(const Event& event, Symbol name) {
    return (event.type == EventType::emitted && event.event() == name) || nameOf(event.type) == name.text();
}

void pushEvent(lua_State* lua, const Event& event) {
    lua_newtable(lua);
    put(lua, "type", nameOf(event.type));
    putId(lua, "entity", event.entity);
    for (const EventKey& key : declarationOf(event.type).keys)
        visitValue(event, key.source,
                   [&](const auto& value) { putConverted(lua, toSnakeCase(key.name).c_str(), value); });
}

void fillEventsModule(lua_State* lua) {
    setFunctions(lua, {{"subscribe", subscribe}});
}

} // namespace wits::lua
