// Calls the handlers of `events.subscribe`.
#include "script/lua_system.hpp"
#include "script/modules/modules.hpp"

namespace wits::lua {

void LuaSystem::runSubscriptions() {
    // Events that the handlers cause are left out, so that handlers cannot trigger each other forever.
    const std::size_t events = world.events().size();
    for (const auto& [name, script] : scripts_) {
        const std::size_t count = script.use_count() > 1 ? script->subscriptions.size() : 0;
        RngState sharedRng{hashCombine(world.stepSeed(), count)};
        for (std::size_t at = 0; at < count * events; ++at) {
            const Script::Subscription& subscription = script->subscriptions[at % count];
            if (!eventMatches(world.events()[at / count], subscription.event)) continue;
            // A handler may emit events and subscribe, which moves both lists.
            const Event event = world.events()[at / count];
            if (subscription.takesState) {
                runHandlerForEachNpc(*script, at % count, event);
            } else if (!runSharedHandler(*script, at % count, event, sharedRng)) {
                break;
            }
        }
        if (count > 0) enforceMemoryBudget(*script);
    }
}

bool LuaSystem::runSharedHandler(Script& script, std::size_t subscription, const Event& event, RngState& rng) {
    Sandbox& sandbox = runtime_.sandbox;
    script.subscriptions[subscription].handler.push(sandbox.stack());
    pushEvent(sandbox.stack(), event);
    sandbox.rng = rng;
    const std::optional<Failure> failure = call(script, sharedOwner, 1);
    rng = sandbox.rng;
    if (failure) {
        report({}, *failure);
    } else {
        lua_pop(sandbox.stack(), 1);
    }
    return !failure;
}

void LuaSystem::runHandlerForEachNpc(Script& script, std::size_t subscription, const Event& event) {
    std::vector<std::pair<Entity, Slot>> listeners;
    for (const ScriptInstance& instance : instances_.live()) {
        if (instance.script.get() == &script && instance.awake && dispatcher_.isListening(instance))
            listeners.emplace_back(world.entities().id(instance.slot), instance.slot);
    }
    std::ranges::sort(listeners);
    for (const auto& [entity, slot] : listeners) {
        ScriptInstance& instance = *instances_.find(slot);
        if (world.now() < instance.retryAt) continue;
        lua_State* lua = runtime_.sandbox.stack();
        script.subscriptions[subscription].handler.push(lua);
        pushEvent(lua, event);
        if (world.tickBrain(slot,
                            [&](Tick& tick) { return callAsCharacter(instance, script, tick, ValueComes::first); }))
            lua_pop(lua, 1);
        enforceMemoryBudget(script);
    }
}

} // namespace wits::lua
