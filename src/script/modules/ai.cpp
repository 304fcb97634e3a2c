// The `ai` module, which moves a character by whole tiles. Its functions return false for a bad argument, and raise no
// error.
#include "core/text.hpp"
#include "script/lua_system.hpp"
#include "script/modules/modules.hpp"
#include "script/sandbox/libraries.hpp"

namespace wits::lua {
namespace {

constexpr int patrolRange = 8;
constexpr std::uint64_t stepCost = 200;

struct Direction {
    std::string_view name;
    std::string_view shortName;
    int x;
    int y;
};

constexpr std::array<Direction, 8> compass{{{"north", "n", 0, -1},
                                            {"northeast", "ne", 1, -1},
                                            {"east", "e", 1, 0},
                                            {"southeast", "se", 1, 1},
                                            {"south", "s", 0, 1},
                                            {"southwest", "sw", -1, 1},
                                            {"west", "w", -1, 0},
                                            {"northwest", "nw", -1, -1}}};

int signOf(lua_Integer to, lua_Integer from) {
    return static_cast<int>(to > from) - static_cast<int>(to < from);
}

bool isOccupied(LuaSystem& system, Tile tile) {
    const auto standsThere = [&](Slot slot) {
        const Tile at = system.grid.currentTile(slot);
        return rangeBetween(at, tile) == 0 && std::abs(at.z - tile.z) <= 1 && !system.world.isDead(slot);
    };
    return std::ranges::any_of(system.grid.within(tile, 0), standsThere, &EntitySnapshot::slot) ||
           std::ranges::any_of(system.movers, standsThere);
}

/// Moves the calling character to the centre of a neighbouring tile. Returns whether it moved.
bool stepBy(lua_State* lua, int x, int y) {
    const ScriptInstance& instance = currentCall(lua).instance;
    LuaSystem& system = systemOf(lua);
    const Slot slot = instance.slot;
    charge(lua, stepCost);
    if (x == 0 && y == 0) return false;

    const Tile here = system.grid.currentTile(slot);
    const float height = system.world.entities().position(slot).y;
    const Vec3 goal = raised(system.grid.tiles().centreOf({here.x + x, here.y + y}), height);
    const std::optional<Vec3> to = system.world.stepDestination(slot, goal);
    if (!to || isOccupied(system, tileAt(system.grid.tiles(), *to))) return false;

    system.world.stepTo(slot, *to);
    if (system.movers.empty() || system.movers.back() != slot) system.movers.push_back(slot);
    return true;
}

Tile ownTile(lua_State* lua) {
    const Slot slot = currentCall(lua).instance.slot;
    return systemOf(lua).grid.currentTile(slot);
}

Tile homeTile(lua_State* lua) {
    const Vec3 home = currentCall(lua).mind.home();
    return tileAt(systemOf(lua).grid.tiles(), home);
}

bool stepToward(lua_State* lua, lua_Integer x, lua_Integer y) {
    const Tile here = ownTile(lua);
    return stepBy(lua, signOf(x, here.x), signOf(y, here.y));
}

/// Returns the agent whose id is the first argument, or null if it is not in `ctx.nearby`.
const EntitySnapshot* nearbyArgument(lua_State* lua) {
    const CallContext& current = currentCall(lua);
    LuaSystem& system = systemOf(lua);
    const EntitySnapshot* other = system.grid.find(system.world.entities().find(idAt(lua, 1)));
    const bool isNear = other != nullptr && other->slot != current.instance.slot &&
                        rangeBetween(other->tile, current.tile) <= Runtime::of(lua).script->perceptionRange;
    return isNear ? other : nullptr;
}

int aiSay(lua_State* lua) {
    return pushResult(lua, speak(lua, currentCall(lua).instance.slot, 1));
}

int aiStep(lua_State* lua) {
    currentCall(lua);
    std::string word = isText(lua, 1) ? lowerCase(textAt(lua, 1).substr(0, 16)) : "";
    std::erase_if(word, [](char each) { return each == '_' || each == '-' || each == ' '; });
    for (const Direction& each : compass) {
        if (word == each.name || word == each.shortName) return pushResult(lua, stepBy(lua, each.x, each.y));
    }
    return pushResult(lua, false);
}

int aiMoveTo(lua_State* lua) {
    currentCall(lua);
    const auto coordinateAt = [&](int index) -> std::optional<lua_Integer> {
        const double coordinate = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : NAN;
        return std::isfinite(coordinate) ? std::optional(std::llround(std::clamp(coordinate, -1e9, 1e9)))
                                         : std::nullopt;
    };
    return pushResult(lua, coordinateAt(1) && coordinateAt(2) && stepToward(lua, *coordinateAt(1), *coordinateAt(2)));
}

int aiMoveToward(lua_State* lua) {
    const EntitySnapshot* other = nearbyArgument(lua);
    return pushResult(lua, other != nullptr && stepToward(lua, other->tile.x, other->tile.y));
}

int aiMoveAway(lua_State* lua) {
    const EntitySnapshot* other = nearbyArgument(lua);
    const Tile here = ownTile(lua);
    return pushResult(lua,
                      other != nullptr && stepBy(lua, signOf(here.x, other->tile.x), signOf(here.y, other->tile.y)));
}

int aiReturnHome(lua_State* lua) {
    const Tile home = homeTile(lua);
    return pushResult(lua, stepToward(lua, home.x, home.y));
}

int aiPatrol(lua_State* lua) {
    const Tile here = ownTile(lua);
    const Tile home = homeTile(lua);
    const Direction& direction = compass[Sandbox::of(lua).rng.next() % compass.size()];
    if (rangeBetween({here.x + direction.x, here.y + direction.y}, home) > patrolRange) return aiReturnHome(lua);
    return pushResult(lua, stepBy(lua, direction.x, direction.y));
}

int aiEngage(lua_State* lua) {
    const EntitySnapshot* other = nearbyArgument(lua);
    if (other != nullptr) currentCall(lua).instance.combatant = other->entity;
    return pushResult(lua, other != nullptr);
}

int aiClearTarget(lua_State* lua) {
    currentCall(lua).instance.combatant = {};
    return pushResult(lua, true);
}

} // namespace

void fillAiModule(lua_State* lua) {
    setFunctions(lua, {{"say", aiSay},
                       {"step", aiStep},
                       {"move_to", aiMoveTo},
                       {"move_toward", aiMoveToward},
                       {"move_away", aiMoveAway},
                       {"return_home", aiReturnHome},
                       {"patrol", aiPatrol},
                       {"engage", aiEngage},
                       {"clear_target", aiClearTarget}});
}

} // namespace wits::lua
