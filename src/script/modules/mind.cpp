// The `mind` module, which mirrors the C++ class `Mind`. Calls that search the level or affect other entities cost more
// of the instruction budget.
#include "model/field_tables.hpp"
#include "script/lua_system.hpp"
#include "script/modules/mind_values.hpp"
#include "script/sandbox/libraries.hpp"

namespace wits::lua {
namespace {

using MaybeFloat = std::optional<float>;
using MaybeVector = std::optional<Vec3>;

constexpr std::uint64_t queryCost = 100;
constexpr std::uint64_t searchCost = 2'000;
constexpr std::uint64_t actionCost = 500;
constexpr std::size_t maxBlackboardKeys = 256;

/// Calls `act` on the spot. Returns false if there is no such spot.
template <void (Mind::*act)(const Spot&)>
bool actOn(Mind& mind, const Spot* spot) {
    if (spot != nullptr) (mind.*act)(*spot);
    return spot != nullptr;
}

float boundedRadius(float radius) {
    return std::clamp(radius, 0.F, worldExtent);
}

void bindGetters(lua_State* lua) {
    bindMethod(lua, "self", [](Mind& mind) { return mind.self(); });
    bindMethod(lua, "now", [](Mind& mind) { return mind.now(); });
    bindMethod(lua, "position", [](Mind& mind) { return mind.position(); });
    bindMethod(lua, "yaw", [](Mind& mind) { return mind.yaw(); });
    bindMethod(lua, "home", [](Mind& mind) { return mind.home(); });
    bindMethod(lua, "home_yaw", [](Mind& mind) { return mind.homeYaw(); });
    bindMethod<actionCost>(lua, "preset", [](Mind& mind) { return writeFields(mind.preset()); });
    bindMethod(lua, "health", [](Mind& mind) { return mind.health(); });
    bindMethod(lua, "route", [](Mind& mind) { return mind.route(); });
    bindMethod(lua, "spots", [](Mind& mind) { return mind.spots(); });
    bindMethod(lua, "enemy", [](Mind& mind) { return mind.enemy(); });
    bindMethod(lua, "target", [](Mind& mind) { return mind.target(); });
    bindMethod(lua, "lead", [](Mind& mind) { return mind.lead(); });
    bindMethod(lua, "threat", [](Mind& mind) { return mind.threat(); });
    bindMethod(lua, "attacker", [](Mind& mind) { return mind.attacker(); });
    bindMethod(lua, "spot_of", [](Mind& mind, Entity who) { return mind.spotOf(who); });
    bindMethod(lua, "since_noise", [](Mind& mind) { return mind.sinceNoise(); });
    bindMethod<actionCost>(lua, "allies", [](Mind& mind, float radius) { return mind.allies(boundedRadius(radius)); });
    bindMethod(lua, "leader", [](Mind& mind) { return mind.leader(); });
    bindMethod(lua, "advice", [](Mind& mind) { return mind.advice(); });
    bindMethod(lua, "squad", [](Mind& mind) { return mind.squad(); });
    bindMethod(lua, "role", [](Mind& mind) { return mind.role(); });
    bindMethod(lua, "get", [](Mind& mind, Symbol key) { return mind.blackboard().get(key); });
    bindMethod(lua, "locate", [](Mind& mind, Symbol key) { return mind.locate(mind.blackboard().get(key)); });
}

void bindQueries(lua_State* lua) {
    bindMethod<queryCost>(lua, "can_reach", [](Mind& mind, Vec3 goal) { return mind.canReach(goal); });
    bindMethod(lua, "is_at", [](Mind& mind, Vec3 goal, MaybeFloat radius) {
        return mind.isAt(goal, radius.value_or(Gait{}.arriveRadius));
    });
    bindMethod<queryCost>(lua, "has_reached", [](Mind& mind, Vec3 goal, MaybeFloat radius) {
        return mind.hasReached(goal, radius.value_or(Gait{}.arriveRadius));
    });
    bindMethod(lua, "faces", [](Mind& mind, float yaw) { return mind.faces(yaw); });
    bindMethod(lua, "in_reach", [](Mind& mind, const Spot* spot, MaybeFloat margin) {
        return spot != nullptr && mind.inReach(*spot, margin.value_or(0));
    });
    bindMethod<searchCost>(lua, "flee_point", [](Mind& mind, Vec3 threat, float distance, MaybeFloat widest) {
        return mind.fleePoint(threat, boundedRadius(distance), std::clamp(widest.value_or(90), 0.F, 180.F));
    });
    bindMethod<searchCost>(lua, "cover_from", [](Mind& mind, Vec3 threat, MaybeFloat radius) {
        return mind.coverFrom(threat, boundedRadius(radius.value_or(12)));
    });
    bindMethod(lua, "aim_point", [](Mind& mind, const Spot* spot) {
        return spot != nullptr ? MaybeVector(mind.aimPoint(*spot)) : std::nullopt;
    });
    bindMethod<searchCost>(lua, "can_engage",
                           [](Mind& mind, const Spot* spot) { return spot != nullptr && mind.canEngage(*spot); });
    bindMethod<searchCost>(lua, "firing_point", [](Mind& mind, const Spot* spot, MaybeFloat radius) {
        return spot != nullptr ? mind.firingPoint(*spot, boundedRadius(radius.value_or(30))) : std::nullopt;
    });
    bindMethod<actionCost>(lua, "line_of_fire", [](Mind& mind, const Spot* spot) {
        constexpr std::array names{"clear", "blocked", "ally_in_way"};
        return Symbol(
            names.at(static_cast<std::size_t>(spot != nullptr ? mind.lineOfFire(*spot) : LineOfFire::blocked)));
    });
    bindMethod<queryCost>(lua, "is_hidden_from", [](Mind& mind, Vec3 threat) { return mind.isHiddenFrom(threat); });
    bindMethod(lua, "has_reacted", [](Mind& mind) { return mind.hasReacted(); });
    bindMethod(lua, "ready_to_strike", [](Mind& mind) { return mind.readyToStrike(); });
    bindMethod(lua, "ready_to_shoot", [](Mind& mind) { return mind.readyToShoot(); });
    bindMethod<queryCost>(lua, "has_line_to", [](Mind& mind, Vec3 feet, std::optional<Passage> passage) {
        return mind.hasLineTo(feet, passage.value_or(Passage::sight));
    });
}

void bindActions(lua_State* lua) {
    bindMethod(lua, "steer", [](Mind& mind, Vec3 velocity) { mind.steer(velocity); });
    bindMethod(lua, "stop", [](Mind& mind) { mind.stop(); });
    bindMethod(lua, "face_ahead", [](Mind& mind) { mind.faceAhead(); });
    bindMethod(lua, "deal_with", [](Mind& mind, const Spot* spot) { return actOn<&Mind::dealWith>(mind, spot); });
    bindMethod<actionCost>(lua, "request", [](Mind& mind, Symbol action, std::optional<Entity> target) {
        return mind.request(action, target.value_or(Entity{}));
    });
    bindMethod<actionCost>(lua, "perform", [](Mind& mind, Symbol action, std::optional<Entity> target) {
        return mind.perform(action, target.value_or(Entity{}));
    });
    bindMethod<actionCost>(lua, "attack",
                           [](Mind& mind, const Spot* spot) { return actOn<&Mind::attack>(mind, spot); });
    bindMethod<actionCost>(lua, "shoot", [](Mind& mind, const Spot* spot) { return actOn<&Mind::shoot>(mind, spot); });
    bindMethod<actionCost>(lua, "extinguish",
                           [](Mind& mind, const Spot* spot) { return actOn<&Mind::extinguish>(mind, spot); });
    bindMethod<actionCost>(lua, "heal", [](Mind& mind, Entity ally) { mind.heal(ally); });
    bindMethod<searchCost>(lua, "slam", [](Mind& mind, float radius, float damage) { mind.slam(radius, damage); });
    bindMethod<searchCost>(lua, "explode",
                           [](Mind& mind, float radius, float damage) { mind.explode(radius, damage); });
    bindMethod<searchCost>(lua, "shout", [](Mind& mind) { mind.shout(); });
    bindMethod(lua, "resist", [](Mind& mind, Symbol type, float multiplier) { mind.resist(type, multiplier); });
    bindMethod(lua, "show_state", [](Mind& mind, Symbol state) { mind.showState(state); });
    bindMethod(lua, "show_phase", [](Mind& mind, int phase) { mind.showPhase(phase); });
    bindMethod(lua, "show_pose",
               [](Mind& mind, std::optional<Symbol> pose) { mind.showPose(pose.value_or(Symbol())); });
    bindMethod(lua, "show_aim", [](Mind& mind, MaybeVector point) {
        if (point) {
            mind.showAim(*point);
        } else {
            mind.clearAim();
        }
    });
}

template <class T>
T argument(lua_State* lua, int index) {
    T value{};
    read(lua, index, value);
    return value;
}

int moveWith(lua_State* lua, Progress (Mind::*move)(Vec3, const Gait&), float defaultRadius) {
    constexpr std::array<const char*, 3> gaits{"walk", "run", nullptr};
    constexpr std::array progresses{"idle", "walking", "arrived", "unreachable", "stuck"};
    Mind& mind = currentCall(lua).mind;
    charge(lua, queryCost);
    const auto goal = argument<Vec3>(lua, 1);
    Gait gait{.speed = mind.preset().move.walk};
    if (lua_type(lua, 2) == LUA_TNUMBER) {
        read(lua, 2, gait.speed);
    } else if (luaL_checkoption(lua, 2, "walk", gaits.data()) == 1) {
        gait.speed = mind.preset().move.run;
    }
    gait.arriveRadius = argument<MaybeFloat>(lua, 3).value_or(defaultRadius);
    return pushResult(lua, progresses.at(static_cast<std::size_t>((mind.*move)(goal, gait))));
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
    const float radius = boundedRadius(argument<float>(lua, 2));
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
    Mind& mind = currentCall(lua).mind;
    charge(lua, searchCost);
    luaL_checktype(lua, 1, LUA_TTABLE);
    TimedCommand timed;
    Diagnostics problems;
    FieldPass pass{.diagnostics = problems, .extensions = &systemOf(lua).world.extensions()};
    if (!readFields(jsonAt(lua, 1), timed, pass))
        raise(lua, std::ranges::find(problems, Severity::error, &Diagnostic::severity)->message);
    if (timed.at != Duration{}) raise(lua, R"(a script's command applies in this step, so it cannot have "at")");
    if (std::holds_alternative<Define>(timed.command) && !Sandbox::of(lua).trusted)
        raise(lua, "only a trusted script may define documents");
    mind.send(std::move(timed.command));
    return 0;
}

} // namespace

void fillMindModule(lua_State* lua) {
    bindGetters(lua);
    bindQueries(lua);
    bindActions(lua);
    setFunctions(lua, {{"move_to", mindMoveTo},
                       {"follow", mindFollow},
                       {"face", mindFace},
                       {"random_point_near", mindRandomPointNear},
                       {"set", mindSet},
                       {"say", mindSay},
                       {"emit", mindEmit},
                       {"send", mindSend}});
}

} // namespace wits::lua
