// The `events` module, which subscribes to world events, and the conversion of those events to Lua tables.
#include "script/modules/modules.hpp"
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
    subscriptions.push_back({name, runtime.sandbox.popRef(lua), runtime.assets == nullptr});
    return pushResult(lua, true);
}

void putName(lua_State* lua, const char* key, Symbol name) {
    if (name) put(lua, key, name.text());
}

void putPosition(lua_State* lua, const Event& event) {
    pushVector(lua, event.position());
    lua_setfield(lua, -2, "position");
}

void putDetails(lua_State* lua, const Event& event) {
    switch (event.type) {
    case EventType::heard:
        putName(lua, "kind", event.kind());
        put(lua, "strength", event.strength());
        [[fallthrough]];
    case EventType::spotted:
    case EventType::lost:
    case EventType::forgot: putId(lua, "who", event.who()); [[fallthrough]];
    case EventType::arrived:
    case EventType::unreachable:
    case EventType::stuck: putPosition(lua, event); break;
    case EventType::stateChanged:
        putName(lua, "from", event.from());
        putName(lua, "to", event.to());
        putName(lua, "reason", event.reason());
        break;
    case EventType::emitted:
        putName(lua, "event", event.event());
        pushJson(lua, event.payload());
        lua_setfield(lua, -2, "payload");
        break;
    case EventType::acted:
    case EventType::actionRequested:
    case EventType::actionCancelled:
        putName(lua, "action", event.action());
        putId(lua, "target", event.target());
        break;
    case EventType::damaged:
    case EventType::healed:
    case EventType::died:
    case EventType::hit:
        putId(lua, "by", event.by());
        put(lua, "amount", event.amount());
        putName(lua, "damage_type", event.damageType());
        break;
    case EventType::said: put(lua, "text", event.text()); break;
    case EventType::rejected:
    case EventType::scriptFailed:
    case EventType::reloaded: put(lua, "message", event.message()); break;
    default: break;
    }
}

} // namespace

bool eventMatches(const Event& event, Symbol name) {
    return (event.type == EventType::emitted && event.event() == name) || nameOf(event.type) == name.text();
}

void pushEvent(lua_State* lua, const Event& event) {
    lua_newtable(lua);
    put(lua, "type", nameOf(event.type));
    putId(lua, "entity", event.entity);
    putDetails(lua, event);
}

void fillEventsModule(lua_State* lua) {
    setFunctions(lua, {{"subscribe", subscribe}});
}

} // namespace wits::lua
