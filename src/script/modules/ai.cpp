// Acting by whole tiles. A bad argument is answered with false, and not with an error.
#include "core/text.hpp"
#include "script/modules/modules.hpp"
#include "script/sandbox/libraries.hpp"
#include "script/troupe.hpp"

namespace wits::lua {
namespace {

constexpr int patrolRange = 8;
constexpr std::uint64_t costOfAStep = 200;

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

bool isOccupied(Troupe& troupe, Tile tile) {
    const auto standsThere = [&](Slot slot) {
        const Tile at = troupe.census.presentTile(slot);
        return rangeBetween(at, tile) == 0 && std::abs(at.z - tile.z) <= 1 && !troupe.world.isDead(slot);
    };
    return std::ranges::any_of(troupe.census.within(tile, 0), standsThere, &Mobile::slot) ||
           std::ranges::any_of(troupe.movers, standsThere);
}

/// Moves the running character to the middle of a neighbouring tile, and answers whether it could.
bool stepBy(lua_State* lua, int x, int y) {
    const Actor& actor = turnOf(lua).actor;
    Troupe& troupe = troupeOf(lua);
    const Slot slot = actor.slot;
    charge(lua, costOfAStep);
    if (x == 0 && y == 0) return false;

    const Tile here = troupe.census.presentTile(slot);
    const float height = troupe.world.entities().position(slot).y;
    const Vec3 goal = raised(troupe.census.tiles().centreOf({here.x + x, here.y + y}), height);
    const std::optional<Vec3> to = troupe.world.stepDestination(slot, goal);
    if (!to || isOccupied(troupe, tileAt(troupe.census.tiles(), *to))) return false;

    troupe.world.stepTo(slot, *to);
    if (troupe.movers.empty() || troupe.movers.back() != slot) troupe.movers.push_back(slot);
    return true;
}

Tile ownTile(lua_State* lua) {
    const Slot slot = turnOf(lua).actor.slot;
    return troupeOf(lua).census.presentTile(slot);
}

Tile homeTile(lua_State* lua) {
    const Vec3 home = turnOf(lua).mind.home();
    return tileAt(troupeOf(lua).census.tiles(), home);
}

bool stepToward(lua_State* lua, lua_Integer x, lua_Integer y) {
    const Tile here = ownTile(lua);
    return stepBy(lua, signOf(x, here.x), signOf(y, here.y));
}

/// The one whose id is the first argument, if it is in `ctx.nearby`.
const Mobile* nearbyArgument(lua_State* lua) {
    const Turn& turn = turnOf(lua);
    Troupe& troupe = troupeOf(lua);
    const Mobile* other = troupe.census.find(troupe.world.entities().find(idAt(lua, 1)));
    const bool isNear = other != nullptr && other->slot != turn.actor.slot &&
                        rangeBetween(other->tile, turn.tile) <= Runtime::of(lua).script->perceptionRange;
    return isNear ? other : nullptr;
}

int aiSay(lua_State* lua) {
    return answer(lua, speak(lua, turnOf(lua).actor.slot, 1));
}

int aiStep(lua_State* lua) {
    turnOf(lua);
    std::string word = isText(lua, 1) ? lowerCase(textAt(lua, 1).substr(0, 16)) : "";
    std::erase_if(word, [](char each) { return each == '_' || each == '-' || each == ' '; });
    for (const Direction& each : compass) {
        if (word == each.name || word == each.shortName) return answer(lua, stepBy(lua, each.x, each.y));
    }
    return answer(lua, false);
}

int aiMoveTo(lua_State* lua) {
    turnOf(lua);
    const auto lineAt = [&](int index) -> std::optional<lua_Integer> {
        const double line = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : NAN;
        return std::isfinite(line) ? std::optional(std::llround(std::clamp(line, -1e9, 1e9))) : std::nullopt;
    };
    return answer(lua, lineAt(1) && lineAt(2) && stepToward(lua, *lineAt(1), *lineAt(2)));
}

int aiMoveToward(lua_State* lua) {
    const Mobile* other = nearbyArgument(lua);
    return answer(lua, other != nullptr && stepToward(lua, other->tile.x, other->tile.y));
}

int aiMoveAway(lua_State* lua) {
    const Mobile* other = nearbyArgument(lua);
    const Tile here = ownTile(lua);
    return answer(lua, other != nullptr && stepBy(lua, signOf(here.x, other->tile.x), signOf(here.y, other->tile.y)));
}

int aiReturnHome(lua_State* lua) {
    const Tile home = homeTile(lua);
    return answer(lua, stepToward(lua, home.x, home.y));
}

int aiPatrol(lua_State* lua) {
    const Tile here = ownTile(lua);
    const Tile home = homeTile(lua);
    const Direction& way = compass[Sandbox::of(lua).dice.roll() % compass.size()];
    if (rangeBetween({here.x + way.x, here.y + way.y}, home) > patrolRange) return aiReturnHome(lua);
    return answer(lua, stepBy(lua, way.x, way.y));
}

int aiEngage(lua_State* lua) {
    const Mobile* other = nearbyArgument(lua);
    if (other != nullptr) turnOf(lua).actor.combatant = other->entity;
    return answer(lua, other != nullptr);
}

int aiClearTarget(lua_State* lua) {
    turnOf(lua).actor.combatant = {};
    return answer(lua, true);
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
