#pragma once

#include "brain/dormancy_system.hpp"
#include "brain/script_system.hpp"
#include "level/tiles.hpp"

namespace wits::lua {

/// Everything that Lua scripts can read from a world or do to it, other than through a `Mind`. No other class of this
/// module has access to the world's systems.
class ScriptWorld {
public:
    explicit ScriptWorld(const brain::ScriptDependencies& dependencies) : dependencies_(dependencies) {}

    // The simulation.
    [[nodiscard]] Duration now() const { return sim_.now(); }
    [[nodiscard]] Duration dt() const { return sim_.clock.dt; }
    [[nodiscard]] const component::Settings::Scripts& settings() const { return sim_.settings.scripts; }
    [[nodiscard]] const Entities& entities() const { return sim_.entities; }
    [[nodiscard]] const brain::AssetStore& assets() const { return dependencies_.assets; }
    [[nodiscard]] level::GridLayout tiles() const { return level::tilesOf(combat_.level().geometry()); }
    /// Returns a seed that depends only on the world's seed and the step number.
    [[nodiscard]] std::uint64_t stepSeed() const { return hashCombine(sim_.seed, sim_.clock.steps); }
    /// Returns a flag that is true during a replay, and that lives as long as the world.
    [[nodiscard]] const bool& replaying() const { return dependencies_.replaying; }
    /// Returns the game's user pointer.
    [[nodiscard]] void* user() const { return dependencies_.services.user; }
    /// Returns the custom types that a script's commands may use.
    [[nodiscard]] const auto& extensions() const { return sim_.extensions; }
    /// Returns the world for its public queries, or null before its first step.
    [[nodiscard]] const World* publicWorld() const { return dependencies_.world; }
    void countAiTicks(std::size_t count) { sim_.counts.aiTicks += count; }
    void log(const LogLine& line) const { sim_.hostBridge.log(line); }

    // Events.
    /// Returns the events of this step so far.
    [[nodiscard]] const auto& events() const { return sim_.events; }
    /// Emits an event that is not tied to a slot. `entity` may be null.
    void emit(EventType type, Entity entity, detail::EventDetails details) {
        sim_.events.emplace_back(type, entity, std::move(details));
    }
    /// Emits speech from the entity's position. `range` is in tiles.
    void say(Slot slot, std::string_view text, Symbol type, float range) {
        sim_.report(EventType::said, slot,
                    {.position = sim_.entities.position(slot),
                     .amount = range,
                     .name = type,
                     .data = std::make_shared<const Json>(text)});
    }
    /// Queues a command that no NPC has sent.
    void send(Command command) { dependencies_.services.commands.push_back({{}, std::move(command)}); }

    // Health and perception.
    [[nodiscard]] bool isDead(Slot slot) const { return combat_.isDead(slot); }
    /// Returns null for an entity with no health.
    [[nodiscard]] const combat::HealthState* healthOf(Slot slot) const { return combat_.healthStates.find(slot); }
    [[nodiscard]] bool isHazard(Entity entity) const { return combat_.hazards.has(sim_.entities.find(entity)); }
    [[nodiscard]] bool isPerceivedAsPlayer(Entity entity) const;

    // Brains.
    /// Returns null for an entity with no brain.
    [[nodiscard]] const brain::Brain* brainOf(Slot slot) const { return brains_.brains.find(slot); }
    [[nodiscard]] bool isCharacter(Slot slot) const { return brains_.characters.has(slot); }
    /// Returns the character's target, or a null entity.
    [[nodiscard]] Entity targetOf(Slot slot) const;
    /// Returns null for an entity that is not a character.
    [[nodiscard]] const Blackboard* blackboardOf(Slot slot) const;
    /// Returns `run(tick)` for a tick of the entity's brain, with the squad's blackboard attached for that time.
    template <class Run>
    bool tickBrain(Slot slot, Run run) {
        brain::Brain& brain = *brains_.brains.find(slot);
        MindImpl mind = brains_.contextOf(brain, brain::Controller::brain);
        brains_.attachSquadBlackboard(mind.character);
        const bool succeeded = run(mind.tick);
        mind.character.blackboard.setParent(nullptr);
        brains_.publishState(brain);
        return succeeded;
    }

    // Movement.
    [[nodiscard]] bool isAgent(Slot slot) const { return motion_.agents.has(slot); }
    [[nodiscard]] bool isPlayer(Slot slot) const;
    /// Calls `visit(slot)` for each agent that is not dormant.
    template <class Visit>
    void forEachAwakeAgent(Visit visit) const {
        for (const motion::NavAgent& agent : motion_.agents.live()) visit(agent.slot);
    }
    /// Returns where the agent would stand after walking straight to `goal`, or nothing if it cannot walk there.
    [[nodiscard]] std::optional<Vec3> stepDestination(Slot slot, Vec3 goal) const;
    /// Stops the agent and teleports it, facing the way that it moved.
    void stepTo(Slot slot, Vec3 destination);
    /// Cancels any move that the entity's brain has requested.
    void cancelBrainMove(Slot slot) { motion_.release(slot, brain::requestOwnerOf(brain::Controller::brain)); }

private:
    brain::ScriptDependencies dependencies_;
    SimContext& sim_ = dependencies_.services.sim;
    brain::BrainSystem& brains_ = dependencies_.brains;
    const combat::CombatSystem& combat_ = dependencies_.services.combat;
    motion::MotionSystem& motion_ = dependencies_.services.motion;
    /// Null in a world with no navigation.
    nav::NavProvider& nav_ = motion_.nav();
};

} // namespace wits::lua
