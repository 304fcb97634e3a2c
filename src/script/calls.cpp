// Calling into Lua, and what follows when that fails.
#include "core/text.hpp"
#include "script/modules/modules.hpp"
#include "script/sandbox/tables.hpp"
#include "script/troupe.hpp"

#include <fmt/format.h>

namespace wits::lua {
namespace {

constexpr std::array backOffSeconds{1.0, 5.0, 30.0, 60.0};

/// Pops what a leaf has returned.
std::optional<Status> popStatus(lua_State* lua) {
    std::optional<Status> status;
    const std::string_view word = isText(lua, -1) ? textAt(lua, -1) : "";
    if (lua_isboolean(lua, -1)) status = isTrue(lua, -1) ? Status::success : Status::failure;
    if (lua_isnil(lua, -1) || word == "success") status = Status::success;
    if (word == "failure") status = Status::failure;
    if (word == "running") status = Status::running;
    lua_pop(lua, 1);
    return status;
}

} // namespace

std::optional<Failure> Troupe::call(Script& script, Owner owner, int arguments) {
    runtime_.sandbox.budget = {settings().instructionBudget, std::min(memoryBudget() / 4, Budget{}.bytes)};
    runtime_.sandbox.heap.billTo(owner);
    return runtime_.call(script, arguments);
}

bool Troupe::runTurn(Actor& actor, Script& script, Tick& tick) {
    Sandbox& sandbox = runtime_.sandbox;
    lua_State* lua = sandbox.stack();
    sandbox.heap.billTo(actor.owner());
    Turn turn{actor, *tick.mind, *tick.observer, census.presentTile(actor.slot), combatantOf(actor.slot)};
    turn.context = pushContext(lua);
    if (!actor.state) {
        lua_newtable(lua);
        actor.state = sandbox.keep(lua);
    }
    actor.state.push(lua);
    lua_rotate(lua, -3, -1);

    sandbox.dice = actor.dice;
    runtime_.turn = &turn;
    std::optional<Failure> failure = call(script, actor.owner(), 3);
    runtime_.turn = nullptr;
    actor.dice = sandbox.dice;
    if (failure) fail(actor, *failure);
    return !failure;
}

bool Troupe::runHook(Actor& actor, const Letter& letter) {
    Script& script = *actor.script;
    if (!script.table) {
        fail(actor, *script.failure);
        return false;
    }
    if (!script.has(letter.hook)) return true;
    lua_State* lua = runtime_.sandbox.stack();
    script.hook(letter.hook).push(lua);
    pushLetter(lua, letter);
    const bool fine = world.tickBrain(actor.slot, [&](Tick& tick) { return runTurn(actor, script, tick); });
    if (fine) {
        const double delay = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        lua_pop(lua, 1);
        if (actor.awake && (std::isfinite(delay) || letter.hook == Hook::think))
            actor.nextThink = afterDelay(std::isfinite(delay) ? delay : script.defaultTickMilliseconds);
    }
    holdMemoryBudget(script);
    return fine && actor.retryAt <= world.now();
}

Status Troupe::runLeaf(Tick& tick, const std::string& script, const std::string& function, const Json& arguments) {
    const Slot slot = world.entities().find(tick.mind->self());
    if (!actors_.has(slot)) {
        actors_.ensure(slot).dice.seed = tick.seed;
        actors_.setDormant(slot, true);
    }
    Actor& actor = *actors_.find(slot);
    if (world.now() < actor.retryAt) return Status::failure;
    Script& code = *scriptCalled(leafDocument(world.assets(), script));
    const auto failWith = [&](const Failure& failure) {
        fail(actor, failure);
        return Status::failure;
    };
    if (!code.table) return failWith(*code.failure);

    lua_State* lua = runtime_.sandbox.stack();
    if (!pushFunction(lua, code, function))
        return failWith({code.name, code.lineOf({}), "it returns no function called " + inQuotes(function)});
    pushJson(lua, arguments);
    const bool fine = runTurn(actor, code, tick);
    const std::optional<Status> status = fine ? popStatus(lua) : Status::failure;
    if (fine && status) actor.failures = 0;
    holdMemoryBudget(code);
    return status ? *status
                  : failWith({code.name, code.lineOf(function),
                              R"(a leaf must return true, false, nothing, "success", "failure" or "running")"});
}

void Troupe::runSubscriptions() {
    // Not of the events that the handlers cause, so that they cannot feed each other.
    const std::size_t events = world.events().size();
    Sandbox& sandbox = runtime_.sandbox;
    for (const auto& [name, script] : scripts_) {
        const std::size_t count = script.use_count() > 1 ? script->subscriptions.size() : 0;
        sandbox.dice = {hashCombine(world.stepSeed(), count)};
        for (std::size_t at = 0; at < count * events; ++at) {
            const Event& event = world.events()[at / count];
            const Script::Subscription& subscription = script->subscriptions[at % count];
            if (!isCalled(event, subscription.event)) continue;
            subscription.handler.push(sandbox.stack());
            pushEvent(sandbox.stack(), event);
            const std::optional<Failure> failure = call(*script, common, 1);
            if (failure) {
                report({}, *failure);
                break;
            }
            lua_pop(sandbox.stack(), 1);
        }
        if (count > 0) holdMemoryBudget(*script);
    }
}

void Troupe::fail(Actor& actor, const Failure& failure) {
    report(world.entities().id(actor.slot), failure);
    actor.failures = std::min<std::uint32_t>(actor.failures, backOffSeconds.size() - 1) + 1;
    actor.retryAt = world.now() + Duration::seconds(backOffSeconds[actor.failures - 1]);
    if (actor.failures == backOffSeconds.size()) actor.state = {};
}

void Troupe::report(Entity entity, const Failure& failure) {
    Json about = Json::object({{"message", failure.message}, {"file", failure.file}, {"line", failure.line}});
    world.emit(EventType::scriptFailed, entity, {.data = std::make_shared<const Json>(std::move(about))});
}

} // namespace wits::lua
