#pragma once

#include "script/actor.hpp"
#include "script/memory/memories.hpp"
#include "script/post.hpp"
#include "script/runtime.hpp"
#include "script/script_world.hpp"

namespace wits::lua {

/// The scripted characters of one world, and the Lua state that they share.
class Troupe final : public brain::ScriptSystem {
public:
    /// `options` and `file` must outlive it; `file` may be null.
    Troupe(const brain::ScriptDependencies& dependencies, const ScriptOptions& options, MemoryFile* file)
        : brain::ScriptSystem(dependencies.services.sim), world(dependencies), census(world),
          memories(world.replaying(), file), runtime_(options, this) {}

    void run(Phase phase) override;
    /// Starts, stops, wakes or suspends the entity's script if its brain or its activity has changed.
    void onActivity(Slot slot, Activity activity) override;
    void onDefinitionsChanged() override;
    void onDeath(Slot slot) override;
    void beforeRowsRemoved(Slot slot) override { census.touch(slot); }
    /// Writes nothing while no script has any state.
    void serialize(Archive& archive, SerializeScope scope) override;
    /// Lists the keys of the entity's `state`, or some of them if it is large.
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;
    Status runLeaf(Tick& tick, const std::string& script, const std::string& function, const Json& arguments) override;

    [[nodiscard]] const component::Settings::Scripts& settings() const { return world.settings(); }
    [[nodiscard]] std::size_t memoryBudget() const {
        return static_cast<std::size_t>(settings().memoryBudgetMiB) << 20U;
    }
    /// Whom a character is fighting, if they are still there.
    [[nodiscard]] Entity combatantOf(Slot slot) const;

    ScriptWorld world;
    Census census;
    Memories memories;
    /// Those whom `ai` has moved since the census was outdated.
    std::vector<Slot> movers;

private:
    const std::shared_ptr<Script>& scriptCalled(const std::string& name);
    /// Answers whether the new code has taken over.
    bool reload(Script& script);
    void setAwake(Actor& actor, bool awake);
    void restIfIdle(const Actor& actor);
    void visitActors(Archive& archive, SerializeScope scope);
    void warnOnce(const LogLine& line);

    /// Returns how many scripts were woken.
    std::size_t think();
    void afterStep();
    void outdate();
    void wake(Actor& actor, int mostLetters);
    [[nodiscard]] Duration afterDelay(double milliseconds) const;

    /// These answer whether all went well.
    bool runHook(Actor& actor, const Letter& letter);
    /// Calls the function on the sandbox's stack with `ctx`, `state` and the value above it, and leaves its result.
    bool runTurn(Actor& actor, Script& script, Tick& tick);
    void runSubscriptions();
    std::optional<Failure> call(Script& script, Owner owner, int arguments);
    void fail(Actor& actor, const Failure& failure);
    void report(Entity entity, const Failure& failure);

    // memory_budget.cpp
    /// `last` has just run.
    void holdMemoryBudget(const Script& last);
    void clearHoarders(const Script& last);
    /// Frees all garbage, and answers with the bytes that are left.
    std::size_t collect();

    Runtime runtime_;
    /// By the names of their documents.
    std::map<std::string, std::shared_ptr<Script>> scripts_;
    /// `serialize` saves this pool itself, since each Lua `state` must be packed first.
    ComponentPool<Actor> actors_{*this, {}, nullptr};
    Post post_{*this, world, census, actors_};

    /// When it fell due, and who it is.
    std::vector<std::tuple<Duration, Entity, Slot>> due_;
    /// The size of the heap past which it is next collected and measured.
    std::size_t nextAudit_ = 0;
    std::set<std::string> warned_;
};

} // namespace wits::lua
