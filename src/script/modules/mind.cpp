// `Mind`, function for function. A call that searches the level or reaches others costs more of the budget.
#include "model/field_tables.hpp"
#include "script/modules/mind_values.hpp"
#include "script/sandbox/libraries.hpp"
#include "script/troupe.hpp"

namespace wits::lua {
namespace {

using MaybeFloat = std::optional<float>;
using MaybeVector = std::optional<Vec3>;

constexpr std::uint64_t costOfAQuery = 100;
constexpr std::uint64_t costOfASearch = 2'000;
constexpr std::uint64_t costOfADeed = 500;
constexpr std::size_t mostBlackboardKeys = 256;

/// Answers whether there was such a spot.
template <void (Mind::*act)(const Spot&)>
bool actOn(Mind& mind, const Spot* spot) {
    if (spot != nullptr) (mind.*act)(*spot);
    return spot != nullptr;
}

float boundedRadius(float radius) {
    return std::clamp(radius, 0.F, worldExtent);
}

void offerKnowledge(lua_State* lua) {
    offer(lua, "self", [](Mind& mind) { return mind.self(); });
    offer(lua, "now", [](Mind& mind) { return mind.now(); });
    offer(lua, "position", [](Mind& mind) { return mind.position(); });
    offer(lua, "yaw", [](Mind& mind) { return mind.yaw(); });
    offer(lua, "home", [](Mind& mind) { return mind.home(); });
    offer(lua, "home_yaw", [](Mind& mind) { return mind.homeYaw(); });
    offer<costOfADeed>(lua, "preset", [](Mind& mind) { return writeFields(mind.preset()); });
    offer(lua, "health", [](Mind& mind) { return mind.health(); });
    offer(lua, "route", [](Mind& mind) { return mind.route(); });
    offer(lua, "spots", [](Mind& mind) { return mind.spots(); });
    offer(lua, "enemy", [](Mind& mind) { return mind.enemy(); });
    offer(lua, "target", [](Mind& mind) { return mind.target(); });
    offer(lua, "lead", [](Mind& mind) { return mind.lead(); });
    offer(lua, "threat", [](Mind& mind) { return mind.threat(); });
    offer(lua, "attacker", [](Mind& mind) { return mind.attacker(); });
    offer(lua, "spot_of", [](Mind& mind, Entity who) { return mind.spotOf(who); });
    offer(lua, "since_noise", [](Mind& mind) { return mind.sinceNoise(); });
    offer<costOfADeed>(lua, "allies", [](Mind& mind, float radius) { return mind.allies(boundedRadius(radius)); });
    offer(lua, "leader", [](Mind& mind) { return mind.leader(); });
    offer(lua, "advice", [](Mind& mind) { return mind.advice(); });
    offer(lua, "squad", [](Mind& mind) { return mind.squad(); });
    offer(lua, "role", [](Mind& mind) { return mind.role(); });
    offer(lua, "get", [](Mind& mind, Symbol key) { return mind.blackboard().get(key); });
    offer(lua, "locate", [](Mind& mind, Symbol key) { return mind.locate(mind.blackboard().get(key)); });
}

void offerQuestions(lua_State* lua) {
    offer<costOfAQuery>(lua, "can_reach", [](Mind& mind, Vec3 goal) { return mind.canReach(goal); });
    offer(lua, "is_at", [](Mind& mind, Vec3 goal, MaybeFloat radius) {
        return mind.isAt(goal, radius.value_or(Gait{}.arriveRadius));
    });
    offer<costOfAQuery>(lua, "has_reached", [](Mind& mind, Vec3 goal, MaybeFloat radius) {
        return mind.hasReached(goal, radius.value_or(Gait{}.arriveRadius));
    });
    offer(lua, "faces", [](Mind& mind, float yaw) { return mind.faces(yaw); });
    offer(lua, "in_reach", [](Mind& mind, const Spot* spot, MaybeFloat margin) {
        return spot != nullptr && mind.inReach(*spot, margin.value_or(0));
    });
    offer<costOfASearch>(lua, "flee_point", [](Mind& mind, Vec3 threat, float distance, MaybeFloat widest) {
        return mind.fleePoint(threat, boundedRadius(distance), std::clamp(widest.value_or(90), 0.F, 180.F));
    });
    offer<costOfASearch>(lua, "cover_from", [](Mind& mind, Vec3 threat, MaybeFloat radius) {
        return mind.coverFrom(threat, boundedRadius(radius.value_or(12)));
    });
    offer(lua, "aim_point", [](Mind& mind, const Spot* spot) {
        return spot != nullptr ? MaybeVector(mind.aimPoint(*spot)) : std::nullopt;
    });
    offer(lua, "has_reacted", [](Mind& mind) { return mind.hasReacted(); });
    offer(lua, "ready_to_strike", [](Mind& mind) { return mind.readyToStrike(); });
    offer(lua, "ready_to_shoot", [](Mind& mind) { return mind.readyToShoot(); });
    offer<costOfAQuery>(lua, "has_line_to", [](Mind& mind, Vec3 feet, std::optional<Passage> passage) {
        return mind.hasLineTo(feet, passage.value_or(Passage::sight));
    });
}

void offerDeeds(lua_State* lua) {
    offer(lua, "steer", [](Mind& mind, Vec3 velocity) { mind.steer(velocity); });
    offer(lua, "stop", [](Mind& mind) { mind.stop(); });
    offer(lua, "face_ahead", [](Mind& mind) { mind.faceAhead(); });
    offer(lua, "deal_with", [](Mind& mind, const Spot* spot) { return actOn<&Mind::dealWith>(mind, spot); });
    offer<costOfADeed>(lua, "request", [](Mind& mind, Symbol action, std::optional<Entity> target) {
        return mind.request(action, target.value_or(Entity{}));
    });
    offer<costOfADeed>(lua, "perform", [](Mind& mind, Symbol action, std::optional<Entity> target) {
        return mind.perform(action, target.value_or(Entity{}));
    });
    offer<costOfADeed>(lua, "attack", [](Mind& mind, const Spot* spot) { return actOn<&Mind::attack>(mind, spot); });
    offer<costOfADeed>(lua, "shoot", [](Mind& mind, const Spot* spot) { return actOn<&Mind::shoot>(mind, spot); });
    offer<costOfADeed>(lua, "extinguish",
                       [](Mind& mind, const Spot* spot) { return actOn<&Mind::extinguish>(mind, spot); });
    offer<costOfADeed>(lua, "heal", [](Mind& mind, Entity ally) { mind.heal(ally); });
    offer<costOfASearch>(lua, "slam", [](Mind& mind, float radius, float damage) { mind.slam(radius, damage); });
    offer<costOfASearch>(lua, "explode", [](Mind& mind, float radius, float damage) { mind.explode(radius, damage); });
    offer<costOfASearch>(lua, "shout", [](Mind& mind) { mind.shout(); });
    offer(lua, "resist", [](Mind& mind, Symbol type, float multiplier) { mind.resist(type, multiplier); });
    offer(lua, "show_state", [](Mind& mind, Symbol state) { mind.showState(state); });
    offer(lua, "show_phase", [](Mind& mind, int phase) { mind.showPhase(phase); });
    offer(lua, "show_pose", [](Mind& mind, std::optional<Symbol> pose) { mind.showPose(pose.value_or(Symbol())); });
    offer(lua, "show_aim", [](Mind& mind, MaybeVector point) {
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

int mindGo(lua_State* lua, Progress (Mind::*go)(Vec3, const Gait&), float usualRadius) {
    constexpr std::array<const char*, 3> gaits{"walk", "run", nullptr};
    constexpr std::array progresses{"idle", "walking", "arrived", "unreachable", "stuck"};
    Mind& mind = turnOf(lua).mind;
    charge(lua, costOfAQuery);
    const auto goal = argument<Vec3>(lua, 1);
    Gait gait{.speed = mind.preset().move.walk};
    if (lua_type(lua, 2) == LUA_TNUMBER) {
        read(lua, 2, gait.speed);
    } else if (luaL_checkoption(lua, 2, "walk", gaits.data()) == 1) {
        gait.speed = mind.preset().move.run;
    }
    gait.arriveRadius = argument<MaybeFloat>(lua, 3).value_or(usualRadius);
    return answer(lua, progresses.at(static_cast<std::size_t>((mind.*go)(goal, gait))));
}

int mindMoveTo(lua_State* lua) {
    return mindGo(lua, &Mind::moveTo, Gait{}.arriveRadius);
}

int mindFollow(lua_State* lua) {
    return mindGo(lua, &Mind::follow, 2);
}

int mindFace(lua_State* lua) {
    Mind& mind = turnOf(lua).mind;
    if (lua_istable(lua, 1)) {
        mind.face(argument<Vec3>(lua, 1));
    } else {
        mind.face(argument<float>(lua, 1));
    }
    return 0;
}

int mindRandomPointNear(lua_State* lua) {
    const Mind& mind = turnOf(lua).mind;
    charge(lua, costOfASearch);
    const auto centre = argument<Vec3>(lua, 1);
    const float radius = boundedRadius(argument<float>(lua, 2));
    give(lua, mind.randomPointNear(centre, radius, Sandbox::of(lua).dice.roll()));
    return 1;
}

int mindSet(lua_State* lua) {
    Blackboard& board = turnOf(lua).mind.blackboard();
    charge(lua, costOfAQuery);
    const auto key = argument<Symbol>(lua, 1);
    const auto value = argument<Value>(lua, 2);
    const auto seconds = argument<MaybeFloat>(lua, 3);
    luaL_argcheck(lua, seconds.value_or(1) > 0, 3, "a lifetime must be above 0");
    if (!value.is(Value::Type::none) && !board.has(key) && board.entries().size() >= mostBlackboardKeys)
        raise(lua, "a script may not fill a blackboard past 256 keys");
    board.set(key, value, seconds ? std::optional(Duration::seconds(*seconds)) : std::nullopt);
    return 0;
}

int mindSay(lua_State* lua) {
    return answer(lua, speak(lua, turnOf(lua).actor.slot, 1));
}

int mindEmit(lua_State* lua) {
    Observer& observer = turnOf(lua).observer;
    charge(lua, costOfADeed);
    const auto name = argument<Symbol>(lua, 1);
    observer.emitted(name, std::make_shared<const Json>(jsonAt(lua, 2)));
    return 0;
}

int mindSend(lua_State* lua) {
    Mind& mind = turnOf(lua).mind;
    charge(lua, costOfASearch);
    luaL_checktype(lua, 1, LUA_TTABLE);
    TimedCommand timed;
    Diagnostics problems;
    FieldPass pass{.diagnostics = problems, .extensions = &troupeOf(lua).world.extensions()};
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
    offerKnowledge(lua);
    offerQuestions(lua);
    offerDeeds(lua);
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
