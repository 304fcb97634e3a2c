// The functions of the `mind` module whose Lua form differs from the C++ one. The rest are generated.
#include "model/field_tables.hpp"
#include "script/lua_system.hpp"
#include "script/modules/conversions.hpp"
#include "script/sandbox/libraries.hpp"

namespace wits::lua {
namespace {

using MaybeFloat = std::optional<float>;

constexpr std::uint64_t queryCost = 100;
constexpr std::uint64_t searchCost = 2'000;
constexpr std::uint64_t actionCost = 500;
constexpr std::size_t maxBlackboardKeys = 256;

template <class T>
T argument(lua_State* lua, int index) {
    T value{};
    read(lua, index, value);
    return value;
}

/// Reads a speed: "walk", "run", or metres per second.
Gait gaitArgument(lua_State* lua, int index) {
    constexpr std::array<const char*, 3> gaits{"walk", "run", nullptr};
    const Preset& preset = currentCall(lua).mind.preset();
    if (lua_type(lua, index) == LUA_TNUMBER) return {.speed = argument<float>(lua, index)};
    return {.speed = luaL_checkoption(lua, index, "walk", gaits.data()) == 1 ? preset.move.run : preset.move.walk};
}

int moveWith(lua_State* lua, Progress (Mind::*move)(Vec3, const Gait&), float defaultRadius) {
    Mind& mind = currentCall(lua).mind;
    charge(lua, queryCost);
    const auto goal = argument<Vec3>(lua, 1);
    Gait gait = gaitArgument(lua, 2);
    gait.arriveRadius = argument<MaybeFloat>(lua, 3).value_or(defaultRadius);
    pushConverted(lua, (mind.*move)(goal, gait));
    return 1;
}

int mindPatrol(lua_State* lua) {
    charge(lua, queryCost);
    currentCall(lua).mind.patrol(gaitArgument(lua, 1));
    return 0;
}

int mindShowAim(lua_State* lua) {
    Mind& mind = currentCall(lua).mind;
    if (const auto point = argument<std::optional<Vec3>>(lua, 1)) {
        mind.showAim(*point);
    } else {
        mind.clearAim();
    }
    return 0;
}

int mindMoveTo(lua_State* lua) {
    return moveWith(lua, &Mind::moveTo, Gait{}.arriveRadius);
}

int mindFollow(lua_State* lua) {
    return moveWith(lua, &Mind::follow, 2);
}

int mindFace(lua_State* lua) {
    Mind& mind = currentCall(lua).mind;
    if (lua_istable(lua, 1)) {
        mind.face(argument<Vec3>(lua, 1));
    } else {
        mind.face(argument<float>(lua, 1));
    }
    return 0;
}

int mindRandomPointNear(lua_State* lua) {
    const Mind& mind = currentCall(lua).mind;
    charge(lua, searchCost);
    const auto centre = argument<Vec3>(lua, 1);
    const float radius = std::clamp(argument<float>(lua, 2), 0.F, worldExtent);
    pushConverted(lua, mind.randomPointNear(centre, radius, Sandbox::of(lua).rng.next()));
    return 1;
}

int mindSet(lua_State* lua) {
    Blackboard& board = currentCall(lua).mind.blackboard();
    charge(lua, queryCost);
    const auto key = argument<Symbol>(lua, 1);
    const auto value = argument<Value>(lua, 2);
    const auto seconds = argument<MaybeFloat>(lua, 3);
    luaL_argcheck(lua, seconds.value_or(1) > 0, 3, "a lifetime must be above 0");
    if (!value.is(Value::Type::none) && !board.has(key) && board.entries().size() >= maxBlackboardKeys)
        raise(lua, "a script may not fill a blackboard past 256 keys");
    board.set(key, value, seconds ? std::optional(Duration::seconds(*seconds)) : std::nullopt);
    return 0;
}

int mindSay(lua_State* lua) {
    return pushResult(lua, speak(lua, currentCall(lua).instance.slot, 1));
}

int mindEmit(lua_State* lua) {
    Observer& observer = currentCall(lua).observer;
    charge(lua, actionCost);
    const auto name = argument<Symbol>(lua, 1);
    observer.emitted(name, std::make_shared<const Json>(jsonAt(lua, 2)));
    return 0;
}

int mindSend(lua_State* lua) {
    ScriptWorld& world = systemOf(lua).world;
    charge(lua, searchCost);
    luaL_checktype(lua, 1, LUA_TTABLE);
    TimedCommand timed;
    Diagnostics problems;
    FieldPass pass{.diagnostics = problems, .extensions = &world.extensions()};
    if (!readFields(jsonAt(lua, 1), timed, pass))
        raise(lua, std::ranges::find(problems, Severity::error, &Diagnostic::severity)->message);
    if (timed.at != Duration{}) raise(lua, R"(a script's command applies in this step, so it cannot have "at")");
    if (std::holds_alternative<Define>(timed.command) && !Sandbox::of(lua).trusted)
        raise(lua, "only a trusted script may define documents");
    if (const CallContext* current = Runtime::of(lua).current) {
        current->mind.send(std::move(timed.command));
    } else {
        world.send(std::move(timed.command));
    }
    return 0;
}

} // namespace

void fillMindModule(lua_State* lua) {
    bindDeclaredMindFunctions(lua);
    setFunctions(lua, {{"move_to", mindMoveTo},
                       {"follow", mindFollow},
                       {"patrol", mindPatrol},
                       {"face", mindFace},
                       {"show_aim", mindShowAim},
                       {"random_point_near", mindRandomPointNear},
                       {"set", mindSet},
                       {"say", mindSay},
                       {"emit", mindEmit},
                       {"send", mindSend}});
}

void fillWorldModule(lua_State* lua) {
    bindDeclaredWorldFunctions(lua);
}

} // namespace wits::lua
