#include "script/modules/conversions.hpp"

#include "core/geometry.hpp"
#include "model/field_tables.hpp"
#include "script/lua_system.hpp"
#include "world/world_inspector.hpp"

namespace wits::lua {
namespace {

/// If the value at `index` is a table with that field, pushes the field and returns true.
bool pushIfPresent(lua_State* lua, int index, const char* key) {
    if (!lua_istable(lua, index)) return false;
    if (lua_getfield(lua, index, key) != LUA_TNIL) return true;
    lua_pop(lua, 1);
    return false;
}

/// Reads the vector at `index`. Errors are reported for `argument`, which differs when the vector is nested in it.
Vec3 vectorAt(lua_State* lua, int index, int argument) {
    luaL_argexpected(lua, lua_istable(lua, index), argument, "a table of x, y and z");
    const auto coordinate = [&](const char* key, lua_Integer position, bool optional) {
        const int type = pushIfPresent(lua, index, key) ? lua_type(lua, -1) : lua_geti(lua, index, position);
        const double number = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
        const bool good = type == LUA_TNUMBER ? std::abs(number) <= worldExtent : type == LUA_TNIL && optional;
        luaL_argcheck(lua, good, argument, "its x, y and z must be numbers within the world");
        return static_cast<float>(number);
    };
    return {coordinate("x", 1, false), coordinate("y", 2, true), coordinate("z", 3, false)};
}

} // namespace

void read(lua_State* lua, int index, float& number) {
    const double given = luaL_checknumber(lua, index);
    luaL_argcheck(lua, std::abs(given) <= 1e6, index, "it must be from -1000000 to 1000000");
    number = static_cast<float>(given);
}

void read(lua_State* lua, int index, int& number) {
    const lua_Integer given = luaL_checkinteger(lua, index);
    luaL_argcheck(lua, given >= INT32_MIN && given <= INT32_MAX, index, "it is out of range");
    number = static_cast<int>(given);
}

void read(lua_State* lua, int index, Duration& time) {
    float seconds = 0;
    read(lua, index, seconds);
    time = Duration::seconds(seconds);
}

void read(lua_State* lua, int index, Vec3& vector) {
    vector = vectorAt(lua, index, index);
}

void read(lua_State* lua, int index, Entity& entity) {
    luaL_checkinteger(lua, index);
    entity = idAt(lua, index);
}

void read(lua_State* lua, int index, Symbol& name) {
    name = symbolArgument(lua, index);
}

void read(lua_State* lua, int index, Passage& passage) {
    constexpr std::array<const char*, 6> names{"walk", "sight", "shot", "light", "sound", nullptr};
    passage = static_cast<Passage>(luaL_checkoption(lua, index, nullptr, names.data()));
}

void read(lua_State* lua, int index, Value& value) {
    constexpr std::size_t maxTextLength = 256;
    if (pushIfPresent(lua, index, "who")) {
        value = Value::sensed(idAt(lua, -1));
        lua_pop(lua, 1);
    } else if (pushIfPresent(lua, index, "position")) {
        value = vectorAt(lua, lua_gettop(lua), index);
        lua_pop(lua, 1);
    } else if (lua_istable(lua, index)) {
        value = vectorAt(lua, index, index);
    } else if (!lua_isnoneornil(lua, index)) {
        value = scalarAt(lua, index, maxTextLength);
        luaL_argexpected(lua, !value.is(Value::Type::none), index,
                         "a boolean, a finite number, text of up to 256 characters, a vector or a spot");
    }
}

void read(lua_State* lua, int index, std::string& text) {
    text = textArgument(lua, index);
    charge(lua, text.size() / 8);
}

void read(lua_State* lua, int index, Json& json) {
    json = jsonAt(lua, index);
}

void read(lua_State* lua, int index, bool& flag) {
    luaL_checktype(lua, index, LUA_TBOOLEAN);
    flag = lua_toboolean(lua, index) != 0;
}

void read(lua_State* lua, int index, PositionQuery& query) {
    luaL_checktype(lua, index, LUA_TTABLE);
    Diagnostics problems;
    FieldPass pass{.diagnostics = problems, .registry = &world::WorldInspector(currentWorld(lua)).assets().registry()};
    if (!readFields(jsonAt(lua, index), query, pass))
        raise(lua, std::ranges::find(problems, Severity::error, &Diagnostic::severity)->message);
}

void read(lua_State* lua, int index, SpotArgument& spot) {
    const Mind& mind = currentCall(lua).mind;
    luaL_argexpected(lua, lua_istable(lua, index) || lua_isinteger(lua, index) != 0, index, "a spot or an id");
    Value named = idAt(lua, index);
    if (lua_istable(lua, index)) read(lua, index, named);
    const auto own = std::ranges::find_if(mind.spots(), [&](const Spot& each) {
        return each.who ? each.who == named.entity() : named.is(Value::Type::vector) && each.position == named.vector();
    });
    if (own != mind.spots().end()) {
        spot.found = *own;
        return;
    }
    for (const Blackboard::Entry& each : mind.blackboard().entries()) {
        charge(lua, 1);
        if (named.entity() ? each.value.entity() == named.entity() : each.value == named)
            spot.found = mind.spotFor(each.value);
    }
}

Duration currentTime(lua_State* lua) {
    const CallContext* current = Runtime::of(lua).current;
    return current != nullptr ? current->mind.now() : systemOf(lua).world.now();
}

const World& currentWorld(lua_State* lua) {
    const World* world = systemOf(lua).world.publicWorld();
    if (world == nullptr) raise(lua, "the world can be queried only during a step");
    return *world;
}

void pushConverted(lua_State* lua, Vec3 vector) {
    pushVector(lua, vector);
}

void pushConverted(lua_State* lua, Entity entity) {
    pushValue(lua, entity ? entity : Value());
}

void pushConverted(lua_State* lua, Symbol name) {
    pushValue(lua, name ? name.text() : Value());
}

void pushConverted(lua_State* lua, Duration span) {
    push(lua, span.inSeconds());
}

void pushConverted(lua_State* lua, std::string_view text) {
    push(lua, text);
}

void pushConverted(lua_State* lua, const std::string& text) {
    push(lua, text);
}

void pushConverted(lua_State* lua, const Value& value) {
    pushValue(lua, value);
}

void pushConverted(lua_State* lua, const Json& json) {
    pushJson(lua, json);
}

void pushConverted(lua_State* lua, const Preset& preset) {
    pushJson(lua, writeFields(preset));
}

void pushConverted(lua_State* lua, const Spot* spot) {
    pushConverted(lua, spot != nullptr ? std::optional(*spot) : std::nullopt);
}

} // namespace wits::lua
