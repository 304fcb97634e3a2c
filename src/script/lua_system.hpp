#pragma once

#include "script/event_dispatcher.hpp"
#include "script/memory/persistent_store.hpp"
#include "script/runtime.hpp"
#include "script/script_instance.hpp"
#include "script/script_world.hpp"

namespace wits::lua {

/// Runs the Lua scripts of one world. All of its scripted characters share one Lua state.
class LuaSystem final : public brain::ScriptSystem {
public:
    /// `options` and `file` must outlive the system; `file` may be null.
    LuaSystem(const brain::ScriptDependencies& dependencies, const ScriptOptions& options, MemoryFile* file)
        : brain::ScriptSystem(dependencies.services.sim), world(dependencies), grid(world),
          store(world.replaying(), file), runtime_(options, this) {}

    void run(Phase phase) override;
    /// Starts, stops, wakes or suspends the entity's script if its brain or its activity has changed.
    void onActivity(Slot slot, Activity activity) override;
    void onDefinitionsChanged() override;
    void onDeath(Slot slot) override;
    void beforeRowsRemoved(Slot slot) override { grid.markDirty(slot); }
    /// Writes nothing while no script has any state.
    void serialize(Archive& archive, SerializeScope scope) override;
    /// Lists the keys of the entity's `state`, or some of them if it is large.
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;
    Status runLeaf(Tick& tick, const std::string& script, const std::string& function, const Json& arguments) override;

    [[nodiscard]] const component::Settings::Scripts& settings() const { return world.settings(); }
    [[nodiscard]] std::size_t memoryBudget() const {
        return std::min(static_cast<std::size_t>(settings().memoryBudgetMiB), SIZE_MAX >> 20U) << 20U;
    }
    /// Returns the entity that a character is fighting, or a null entity if there is none or it has despawned.
    [[nodiscard]] Entity combatantOf(Slot slot) const;

    ScriptWorld world;
    EntityGrid grid;
    PersistentStore store;
    /// The agents that the `ai` module has moved since the grid was last invalidated.
    std::vector<Slot> movers;

private:
    /// Returns the script of that document, loading it on first use.
    const std::shared_ptr<Script>& findOrLoad(const std::string& name);
    /// Returns whether the new code loaded. If it did not, the old code stays in use.
    bool reload(Script& script);
    void setAwake(ScriptInstance& instance, bool awake);
    void updateDormancy(const ScriptInstance& instance);
    void serializeInstances(Archive& archive, SerializeScope scope);
    void warnOnce(const LogLine& line);

    /// Returns how many scripts were woken.
    std::size_t think();
    /// Returns how many of `due_` run in this step.
    [[nodiscard]] std::ptrdiff_t shareOfStep() const;
    void afterStep();
    void invalidateGrid();
    /// Runs the hooks for up to `maxEvents` queued events, and then `think` if it is due.
    void wake(ScriptInstance& instance, int maxEvents);
    /// Returns the time after that delay, which is first clamped to the allowed tick interval.
    [[nodiscard]] Duration afterDelay(double milliseconds) const;

    /// Calls the hook for an event. Returns false if the character has failed, and so must back off.
    bool runHook(ScriptInstance& instance, const ScriptEvent& event);
    /// A hook takes `ctx`, `state` and a value. An event handler takes the value, `state` and `ctx`.
    enum class ValueComes : std::uint8_t { last, first };
    /// Calls the function on the sandbox's stack with `ctx`, `state` and the value above the function. Returns whether
    /// it succeeded, and if so leaves its result on the stack.
    bool callAsCharacter(ScriptInstance& instance, Script& script, Tick& tick, ValueComes order = ValueComes::last);
    std::optional<Failure> call(Script& script, Owner owner, int arguments);
    /// Reports the failure and starts a back-off, which grows with each consecutive failure. The longest also clears
    /// `state`.
    void fail(ScriptInstance& instance, const Failure& failure);
    void report(Entity entity, const Failure& failure);

    // subscriptions.cpp
    void runSubscriptions();
    /// Returns false if the handler failed.
    bool runSharedHandler(Script& script, std::size_t subscription, const Event& event, RngState& rng);
    void runHandlerForEachNpc(Script& script, std::size_t subscription, const Event& event);

    // memory_budget.cpp
    /// Frees memory if the heap is over budget. `last` is the script that has just run.
    void enforceMemoryBudget(const Script& last);
    void clearLargestStates(const Script& last);
    /// Runs a full garbage collection, and returns the bytes still in use.
    std::size_t collectGarbage();

    Runtime runtime_;
    /// Keyed by document name. A `use_count` above 1 means that some character has the script as its brain.
    std::map<std::string, std::shared_ptr<Script>> scripts_;
    /// `serialize` saves this pool itself, since each Lua `state` must be packed first.
    ComponentPool<ScriptInstance> instances_{*this, {}, nullptr};
    EventDispatcher dispatcher_{*this, world, grid, instances_};

    /// Scratch space for `think`: the characters that are due, and since when.
    std::vector<std::tuple<Duration, Entity, Slot>> due_;
    /// The heap size, in bytes, below which no further collection is forced.
    std::size_t nextCollectionAt_ = 0;
    std::set<std::string> warned_;
};

} // namespace wits::lua
