// Calls hooks and leaves, and handles their failures.
#include "core/text.hpp"
#include "script/lua_system.hpp"
#include "script/modules/modules.hpp"
#include "script/sandbox/tables.hpp"

#include <fmt/format.h>

namespace wits::lua {
namespace {

constexpr std::array backOffSeconds{1.0, 5.0, 30.0, 60.0};

/// Pops a leaf's result. Returns nothing if that is not a valid status.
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

std::optional<Failure> LuaSystem::call(Script& script, Owner owner, int arguments) {
    runtime_.sandbox.budget = {settings().instructionBudget, std::min(memoryBudget() / 4, Budget{}.bytes)};
    runtime_.sandbox.heap.setOwner(owner);
    return runtime_.call(script, arguments);
}

bool LuaSystem::callAsCharacter(ScriptInstance& instance, Script& script, Tick& tick, ValueComes order) {
    Sandbox& sandbox = runtime_.sandbox;
    lua_State* lua = sandbox.stack();
    sandbox.heap.setOwner(instance.owner());
    CallContext current{instance, *tick.mind, *tick.observer, grid.currentTile(instance.slot),
                        combatantOf(instance.slot)};
    current.ctxTable = pushContext(lua);
    if (!instance.state) {
        lua_newtable(lua);
        instance.state = sandbox.popRef(lua);
    }
    instance.state.push(lua);
    lua_rotate(lua, order == ValueComes::last ? -3 : -2, -1);

    sandbox.rng = instance.rng;
    runtime_.current = &current;
    std::optional<Failure> failure = call(script, instance.owner(), 3);
    runtime_.current = nullptr;
    instance.rng = sandbox.rng;
    if (failure) fail(instance, *failure);
    return !failure;
}

bool LuaSystem::runHook(ScriptInstance& instance, const ScriptEvent& event) {
    Script& script = *instance.script;
    if (!script.table) {
        fail(instance, *script.failure);
        return false;
    }
    if (!script.has(event.hook)) return true;
    lua_State* lua = runtime_.sandbox.stack();
    script.hook(event.hook).push(lua);
    pushHookEvent(lua, event);
    const bool succeeded =
        world.tickBrain(instance.slot, [&](Tick& tick) { return callAsCharacter(instance, script, tick); });
    if (succeeded) {
        const double delay = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        lua_pop(lua, 1);
        if (instance.awake && (std::isfinite(delay) || event.hook == Hook::think)) {
            instance.nextThink = afterDelay(std::isfinite(delay) ? delay : script.defaultTickMilliseconds);
            instance.interval = instance.nextThink - world.now();
        }
    }
    enforceMemoryBudget(script);
    return succeeded && instance.retryAt <= world.now();
}

Status LuaSystem::runLeaf(Tick& tick, const std::string& script, const std::string& function, const Json& arguments) {
    const Slot slot = world.entities().find(tick.mind->self());
    if (!instances_.has(slot)) {
        instances_.ensure(slot).rng.seed = tick.seed;
        instances_.setDormant(slot, true);
    }
    ScriptInstance& instance = *instances_.find(slot);
    if (world.now() < instance.retryAt) return Status::failure;
    Script& code = *findOrLoad(leafDocument(world.assets(), script));
    const auto failWith = [&](const Failure& failure) {
        fail(instance, failure);
        return Status::failure;
    };
    if (!code.table) return failWith(*code.failure);

    lua_State* lua = runtime_.sandbox.stack();
    if (!pushFunction(lua, code, function))
        return failWith({code.name, code.lineOf({}), "it returns no function called " + inQuotes(function)});
    pushJson(lua, arguments);
    const bool succeeded = callAsCharacter(instance, code, tick);
    const std::optional<Status> status = succeeded ? popStatus(lua) : Status::failure;
    if (succeeded && status) instance.failures = 0;
    enforceMemoryBudget(code);
    return status ? *status
                  : failWith({code.name, code.lineOf(function),
                              R"(a leaf must return true, false, nothing, "success", "failure" or "running")"});
}

void LuaSystem::fail(ScriptInstance& instance, const Failure& failure) {
    report(world.entities().id(instance.slot), failure);
    instance.failures = std::min<std::uint32_t>(instance.failures, backOffSeconds.size() - 1) + 1;
    instance.retryAt = world.now() + Duration::seconds(backOffSeconds[instance.failures - 1]);
    if (instance.failures == backOffSeconds.size()) instance.state = {};
}

void LuaSystem::report(Entity entity, const Failure& failure) {
    Json about = Json::object({{"message", failure.message}, {"file", failure.file}, {"line", failure.line}});
    world.emit(EventType::scriptFailed, entity, {.data = std::make_shared<const Json>(std::move(about))});
}

} // namespace wits::lua
