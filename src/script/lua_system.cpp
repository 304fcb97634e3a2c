#include "script/lua_system.hpp"

#include "script/sandbox/debug_values.hpp"

namespace wits::lua {
namespace {

/// The minimum instruction budget for loading. A file was checked against the budget when it was defined, and must
/// still load if the budget has been lowered since.
constexpr int minLoadBudget = 1'000'000;

} // namespace

const std::shared_ptr<Script>& LuaSystem::findOrLoad(const std::string& name) {
    std::shared_ptr<Script>& script = scripts_[name];
    if (!script) {
        script = std::make_shared<Script>(Script{name});
        reload(*script);
    }
    return script;
}

bool LuaSystem::reload(Script& script) {
    Script loaded =
        loadScript(runtime_, world.assets(), script.name, std::max(settings().instructionBudget, minLoadBudget));
    if (loaded.failure) {
        script.sources = std::move(loaded.sources);
        script.failure = std::move(loaded.failure);
    } else {
        script = std::move(loaded);
    }
    return !script.failure;
}

void LuaSystem::onDefinitionsChanged() {
    const auto clearBackOff = [](ScriptInstance& instance) {
        instance.failures = 0;
        instance.retryAt = distantPast;
    };
    // The files that a tree's leaves call are not recorded, so any change may be the one that fixes their failure.
    for (ScriptInstance& instance : instances_) {
        if (!instance.id) clearBackOff(instance);
    }
    for (const auto& [name, script] : scripts_) {
        if (!script->isStale(world.assets())) continue;
        // A module that is valid by itself can still break a brain that requires it.
        if (!reload(*script)) {
            if (script.use_count() > 1) report({}, *script->failure);
            continue;
        }
        for (ScriptInstance& instance : instances_) {
            if (instance.script != script) continue;
            clearBackOff(instance);
            if (instance.awake)
                instance.nextThink = std::min(instance.nextThink, afterDelay(script->defaultTickMilliseconds));
        }
    }
}

void LuaSystem::onActivity(Slot slot, Activity activity) {
    const brain::Brain* brain = world.brainOf(slot);
    const Symbol id = brain != nullptr ? brain->script() : Symbol();
    grid.markDirty(slot);
    dispatcher_.forgetIfGone(slot);
    if (const ScriptInstance* old = instances_.find(slot);
        old != nullptr && (old->id != id || !world.isCharacter(slot))) {
        if (old->id) world.cancelBrainMove(slot);
        instances_.remove(slot);
    }
    if (id && !instances_.has(slot)) {
        ScriptInstance& created = instances_.ensure(slot);
        created.id = id;
        created.rng.seed = brain->seed;
    }
    ScriptInstance* instance = instances_.find(slot);
    if (instance == nullptr) return;
    if (id && !instance->script) instance->script = findOrLoad(brain::scriptPath(id));
    instance->comparedAt = 0;
    if (id && !activity.remote) setAwake(*instance, !activity.asleep && !world.isDead(slot));
    updateDormancy(*instance);
}

void LuaSystem::setAwake(ScriptInstance& instance, bool awake) {
    if (std::exchange(instance.awake, awake) == awake) return;
    instance.nextThink = awake ? world.now() : never;
    instance.interval = ScriptInstance{}.interval;
    instance.inRange.clear();
    std::vector<ScriptEvent>& events = instance.mailbox.events;
    if (!awake) events.clear();
    dispatcher_.send(instance, {awake ? Hook::activate : Hook::deactivate});
    // `on_activate` runs before the hook for the hit that woke the character.
    std::ranges::stable_partition(events, [](const ScriptEvent& each) { return each.hook <= Hook::deactivate; });
}

void LuaSystem::updateDormancy(const ScriptInstance& instance) {
    const bool idle = !instance.awake && instance.mailbox.events.empty();
    instances_.setDormant(instance.slot, idle || world.entities().identity(instance.slot).remote);
}

void LuaSystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    const ScriptInstance* instance = instances_.find(slot);
    if (instance == nullptr || !instance->state) return;
    instance->state.push(runtime_.sandbox.main());
    std::ranges::move(popDebugValues(runtime_.sandbox.main()), std::back_inserter(values));
}

Entity LuaSystem::combatantOf(Slot slot) const {
    const ScriptInstance* instance = instances_.find(slot);
    const bool choosesOwn = instance != nullptr && (instance->id || instance->combatant);
    const Entity who = choosesOwn ? instance->combatant : world.targetOf(slot);
    return who && world.entities().find(who) != noSlot ? who : Entity{};
}

} // namespace wits::lua
