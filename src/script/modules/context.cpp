// A hook's `ctx` and `event`, and the `mobile` module. Most hooks read little of `ctx`, so each of its fields is made
// when it is first read.
#include "script/modules/modules.hpp"
#include "script/sandbox/libraries.hpp"
#include "script/troupe.hpp"

namespace wits::lua {
namespace {

constexpr int onlyMap = 0;
constexpr std::uint64_t costOfAMobile = 20;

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
    const lua_Integer most = healthState != nullptr ? roundedUp(healthState->max) : 0;
    keys.put(lua, Key::hits, hits);
    keys.put(lua, Key::hitsMax, most);
    keys.put(lua, Key::hitsPercent, most > 0 ? 100 * hits / most : 100);
}

/// These are the game's to keep, on the blackboard.
void putRecord(lua_State* lua, const Keys& keys, const ScriptWorld& world, Slot slot) {
    static const Symbol criminal = "criminal";
    static const Symbol kills = "kills";
    const Blackboard* board = world.blackboardOf(slot);
    keys.put(lua, Key::criminal, board != nullptr && board->get(criminal).boolean());
    keys.put(lua, Key::kills, board != nullptr ? board->get(kills).integer() : 0);
}

void pushMobile(lua_State* lua, const ScriptWorld& world, Slot slot, Tile tile, Entity combatant) {
    charge(lua, costOfAMobile);
    const Keys& keys = Runtime::of(lua).keys;
    const Identity& identity = world.entities().identity(slot);
    lua_createtable(lua, 0, 12);
    keys.put(lua, Key::id, identity.entity.id);
    keys.put(lua, Key::name, identity.name);
    keys.put(lua, Key::isPlayer, world.isPlayer(slot));
    keys.put(lua, Key::mapId, onlyMap);
    keys.push(lua, Key::position);
    pushTile(lua, keys, tile);
    lua_rawset(lua, -3);
    putHits(lua, keys, world.healthOf(slot), world.now());
    keys.put(lua, Key::warmode, static_cast<bool>(combatant));
    putId(lua, "combatant_id", combatant);
    putRecord(lua, keys, world, slot);
}

void pushNearby(lua_State* lua, Troupe& troupe, const Turn& turn, int range) {
    const std::span<const Mobile> near = troupe.census.within(turn.tile, range);
    lua_createtable(lua, static_cast<int>(near.size()), 0);
    lua_Integer count = 0;
    for (const Mobile& each : near) {
        if (each.slot == turn.actor.slot) continue;
        // The script has no say in how many there are, so a crowd does not count against it.
        Sandbox::of(lua).unmetered(
            [&] { pushMobile(lua, troupe.world, each.slot, each.tile, troupe.combatantOf(each.slot)); });
        lua_rawseti(lua, -2, ++count);
    }
}

/// Answers false, and pushes nothing, if `ctx` has no such field.
bool pushContextField(lua_State* lua, const Runtime& runtime, std::string_view key) {
    const Turn& turn = *runtime.turn;
    Troupe& troupe = *runtime.troupe;
    if (key == "self") {
        pushMobile(lua, troupe.world, turn.actor.slot, turn.tile, turn.combatant);
    } else if (key == "now_ms") {
        push(lua, troupe.world.now().flicks / (Duration::flicksPerSecond / 1000) + runtime.options.epochMilliseconds);
    } else if (key == "home") {
        lua_createtable(lua, 0, 2);
        put(lua, "map_id", onlyMap);
        putTile(lua, "position", tileAt(troupe.census.tiles(), turn.mind.home()));
    } else if (key == "nearby") {
        pushNearby(lua, troupe, turn, runtime.script->perceptionRange);
        // Only the first time is free.
        if (std::exchange(runtime.turn->listedNearby, true)) charge(lua, costOfAMobile * lua_rawlen(lua, -1));
    } else {
        return false;
    }
    return true;
}

void putParty(lua_State* lua, const Letter& letter, const char* id, const char* name, const char* isPlayer) {
    putId(lua, id, letter.who);
    if (!letter.name.empty()) put(lua, name, letter.name);
    put(lua, isPlayer, letter.isPlayer);
}

int getMobile(lua_State* lua) {
    Troupe& troupe = troupeOf(lua);
    const Mobile* mobile = troupe.census.find(troupe.world.entities().find(idAt(lua, 1)));
    if (mobile != nullptr) {
        pushMobile(lua, troupe.world, mobile->slot, mobile->tile, troupe.combatantOf(mobile->slot));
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
    // One that was kept from an earlier call stays as it is.
    if (runtime.turn == nullptr || runtime.turn->context != lua_topointer(lua, 1)) return 0;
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

void pushLetter(lua_State* lua, const Letter& letter) {
    if (letter.hook == Hook::think) {
        lua_pushnil(lua);
        return;
    }
    lua_createtable(lua, 0, 6);
    put(lua, "type", traitsOf(letter.hook).type);
    switch (letter.hook) {
    case Hook::death: putId(lua, "killer_id", letter.who); break;
    case Hook::damage:
        // So that a whole amount is written with no ".0".
        if (const lua_Integer whole = roundedUp(letter.amount); static_cast<float>(whole) == letter.amount) {
            put(lua, "amount", whole);
        } else {
            put(lua, "amount", letter.amount);
        }
        [[fallthrough]];
    case Hook::attacked: putId(lua, "attacker_id", letter.who); break;
    case Hook::speech:
        putParty(lua, letter, "speaker_id", "speaker_name", "speaker_is_player");
        put(lua, "speech_type", letter.speechType ? letter.speechType.text() : "regular");
        put(lua, "text", letter.text);
        break;
    case Hook::entered:
    case Hook::left:
    case Hook::moved:
        putParty(lua, letter, "mobile_id", "mobile_name", "mobile_is_player");
        if (letter.hasFrom) putTile(lua, "from_position", letter.from);
        if (letter.hasTo) putTile(lua, "to_position", letter.to);
        break;
    default: break;
    }
}

void fillMobileModule(lua_State* lua) {
    setFunctions(lua, {{"get", getMobile}});
}

} // namespace wits::lua
