// Builds a hook's `ctx` and `event` tables, and implements the `mobile` module. Most hooks read little of `ctx`, so
// each field is created when it is first read.
#include "script/lua_system.hpp"
#include "script/modules/modules.hpp"
#include "script/sandbox/libraries.hpp"

namespace wits::lua {
namespace {

constexpr int defaultMapId = 0;
constexpr std::uint64_t mobileCost = 20;

void pushTile(lua_State* lua, const Keys& keys, Tile tile) {
    lua_createtable(lua, 0, 3);
    keys.put(lua, Key::x, tile.x);
    keys.put(lua, Key::y, tile.y);
    keys.put(lua, Key::z, tile.z);
}

void putTile(lua_State* lua, const char* key, Tile tile) {
    pushTile(lua, Runtime::of(lua).keys, tile);
    lua_setfield(lua, -2, key);
}

lua_Integer roundedUp(float number) {
    return static_cast<lua_Integer>(std::ceil(std::min(number, 1e15F)));
}

void putHits(lua_State* lua, const Keys& keys, const combat::HealthState* healthState, Duration now) {
    const lua_Integer hits = healthState != nullptr ? roundedUp(healthState->valueAt(now)) : 0;
    const lua_Integer max = healthState != nullptr ? roundedUp(healthState->max) : 0;
    keys.put(lua, Key::hits, hits);
    keys.put(lua, Key::hitsMax, max);
    keys.put(lua, Key::hitsPercent, max > 0 ? 100 * hits / max : 100);
}

/// Sets `criminal` and `kills`, which the game maintains on the character's blackboard.
void putReputation(lua_State* lua, const Keys& keys, const ScriptWorld& world, Slot slot) {
    static const Symbol criminal = "criminal";
    static const Symbol kills = "kills";
    const Blackboard* board = world.blackboardOf(slot);
    keys.put(lua, Key::criminal, board != nullptr && board->get(criminal).boolean());
    keys.put(lua, Key::kills, board != nullptr ? board->get(kills).integer() : 0);
}

void pushMobile(lua_State* lua, const ScriptWorld& world, Slot slot, Tile tile, Entity combatant) {
    charge(lua, mobileCost);
    const Keys& keys = Runtime::of(lua).keys;
    const Identity& identity = world.entities().identity(slot);
    lua_createtable(lua, 0, 12);
    keys.put(lua, Key::id, identity.entity.id);
    keys.put(lua, Key::name, identity.name);
    keys.put(lua, Key::isPlayer, world.isPlayer(slot));
    keys.put(lua, Key::mapId, defaultMapId);
    keys.push(lua, Key::position);
    pushTile(lua, keys, tile);
    lua_rawset(lua, -3);
    putHits(lua, keys, world.healthOf(slot), world.now());
    keys.put(lua, Key::warmode, static_cast<bool>(combatant));
    putId(lua, "combatant_id", combatant);
    putReputation(lua, keys, world, slot);
}

void pushNearby(lua_State* lua, LuaSystem& system, const CallContext& current, int range) {
    const std::span<const EntitySnapshot> near = system.grid.within(current.tile, range);
    lua_createtable(lua, static_cast<int>(near.size()), 0);
    lua_Integer count = 0;
    for (const EntitySnapshot& each : near) {
        if (each.slot == current.instance.slot) continue;
        // The script does not control how many agents are near, so a crowd does not use up its budget.
        Sandbox::of(lua).unmetered(
            [&] { pushMobile(lua, system.world, each.slot, each.tile, system.combatantOf(each.slot)); });
        lua_rawseti(lua, -2, ++count);
    }
}

/// Pushes the value of a field of `ctx`. Returns false, and pushes nothing, if there is no such field.
bool pushContextField(lua_State* lua, const Runtime& runtime, std::string_view key) {
    const CallContext& current = *runtime.current;
    LuaSystem& system = *runtime.system;
    if (key == "self") {
        pushMobile(lua, system.world, current.instance.slot, current.tile, current.combatant);
    } else if (key == "now_ms") {
        push(lua, system.world.now().flicks / (Duration::flicksPerSecond / 1000) + runtime.options.epochMilliseconds);
    } else if (key == "home") {
        lua_createtable(lua, 0, 2);
        put(lua, "map_id", defaultMapId);
        putTile(lua, "position", tileAt(system.grid.tiles(), current.mind.home()));
    } else if (key == "nearby") {
        pushNearby(lua, system, current, runtime.script->perceptionRange);
        // Only the first list in a call is free.
        if (std::exchange(runtime.current->listedNearby, true)) charge(lua, mobileCost * lua_rawlen(lua, -1));
    } else {
        return false;
    }
    return true;
}

void putOtherEntity(lua_State* lua, const ScriptEvent& event, const char* id, const char* name, const char* isPlayer) {
    putId(lua, id, event.who);
    if (!event.name.empty()) put(lua, name, event.name);
    put(lua, isPlayer, event.isPlayer);
}

/// Sets the fields in which Moongate's `mobile.get` gives a position and a facing.
void putFlatPose(lua_State* lua, Tile tile, float yaw) {
    constexpr std::array points{"South", "SouthEast", "East", "NorthEast", "North", "NorthWest", "West", "SouthWest"};
    put(lua, "map", defaultMapId);
    put(lua, "x", tile.x);
    put(lua, "y", tile.y);
    put(lua, "z", tile.z);
    put(lua, "direction",
        points.at(static_cast<std::size_t>(floorToInt(wrapAngle(yaw) / radians(45) + 8.5F)) % points.size()));
}

int getMobile(lua_State* lua) {
    LuaSystem& system = systemOf(lua);
    const EntitySnapshot* mobile = system.grid.find(system.world.entities().find(idAt(lua, 1)));
    if (mobile != nullptr) {
        pushMobile(lua, system.world, mobile->slot, mobile->tile, system.combatantOf(mobile->slot));
        putFlatPose(lua, mobile->tile, system.world.entities().pose(mobile->slot).yaw);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

} // namespace

const void* pushContext(lua_State* lua) {
    lua_createtable(lua, 0, 1);
    Runtime::of(lua).contextMetatable.push(lua);
    lua_setmetatable(lua, -2);
    return lua_topointer(lua, -1);
}

int fillContext(lua_State* lua) {
    const Runtime& runtime = Runtime::of(lua);
    // A `ctx` that the script kept from an earlier call is not filled any further.
    if (runtime.current == nullptr || runtime.current->ctxTable != lua_topointer(lua, 1)) return 0;
    if (lua_gettop(lua) == 2) {
        if (!isText(lua, 2) || !pushContextField(lua, runtime, textAt(lua, 2))) return 0;
        lua_pushvalue(lua, 2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, 1);
        return 1;
    }
    for (const char* key : {"now_ms", "self", "home", "nearby"}) lua_getfield(lua, 1, key);
    return 0;
}

void pushHookEvent(lua_State* lua, const ScriptEvent& event) {
    if (event.hook == Hook::think) {
        lua_pushnil(lua);
        return;
    }
    lua_createtable(lua, 0, 6);
    put(lua, "type", traitsOf(event.hook).type);
    switch (event.hook) {
    case Hook::death: putId(lua, "killer_id", event.who); break;
    case Hook::damage:
        // Pass a whole amount as an integer, so that Lua prints it without ".0".
        if (const lua_Integer whole = roundedUp(event.amount); static_cast<float>(whole) == event.amount) {
            put(lua, "amount", whole);
        } else {
            put(lua, "amount", event.amount);
        }
        [[fallthrough]];
    case Hook::attacked: putId(lua, "attacker_id", event.who); break;
    case Hook::speech:
        putOtherEntity(lua, event, "speaker_id", "speaker_name", "speaker_is_player");
        put(lua, "speech_type", event.speechType ? event.speechType.text() : "regular");
        put(lua, "text", event.text);
        break;
    case Hook::entered:
    case Hook::left:
    case Hook::moved:
        putOtherEntity(lua, event, "mobile_id", "mobile_name", "mobile_is_player");
        if (event.hasFrom) putTile(lua, "from_position", event.from);
        if (event.hasTo) putTile(lua, "to_position", event.to);
        break;
    default: break;
    }
}

void fillMobileModule(lua_State* lua) {
    setFunctions(lua, {{"get", getMobile}});
}

} // namespace wits::lua
