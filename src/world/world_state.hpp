// The private state of a `World`, and the functions that the files of src/world share. No other module includes it.
#pragma once

#include "core/out_of_memory.hpp"
#include "world/systems.hpp"
#include "world/world_hooks.hpp"

namespace wits {

/// A world's systems, and the state of the step that drives them. The systems refer to each other, so a `WorldState`
/// never moves.
struct WorldState : world::Systems {
    /// If `hostGround` is true, agents follow the host's paths and ignore the walkable area of `ground`.
    WorldState(const std::shared_ptr<const level::LevelGeometry>& ground, WorldOptions given, bool hostGround = false);

    static WorldState& of(World& world) { return *world.state_; }
    static const WorldState& of(const World& world) { return *world.state_; }
    /// For a query, which may change what is not part of the simulation.
    static WorldState& withCaches(const World& world) { return *world.state_; }
    static World toWorld(std::unique_ptr<WorldState> state) { return World(std::move(state)); }

    world::CommandQueue queue{sim};
    world::WorldHooks hooks;

    /// A `spawner` component that has been attached but has not run yet.
    struct PendingSpawner {
        Slot slot;
        component::Spawner spawner;
        Ticket ticket;
    };
    /// New agents wait here for `flushPending`, so that walls spawned with them exist before they are placed on the
    /// ground. It is empty between steps.
    std::vector<Slot> unplacedAgents;
    /// Spawners wait for `flushPending` for the same reason.
    std::vector<PendingSpawner> pendingSpawners;
    /// Deaths are collected here, so that their witnesses are found in one pass. It is empty between steps.
    std::vector<Entity> newlyDead;

    bool stepping = false;
    /// The world that is being stepped, through which scripts make queries.
    const World* owner = nullptr;
    /// An exception interrupted a change, so the systems may be inconsistent. See `World::damaged`.
    bool damaged = false;
    std::vector<StepStats::Phase> phases;
    /// The cached result of `World::bodies`: a view of `bodies`, which the first call after a step fills.
    std::optional<std::span<const Body>> bodyView;
    std::vector<Body> bodies;

    /// Saves, loads or hashes the whole world, or only the entity in slot `only`. All three use the same order.
    void serialize(Archive& archive, Slot only = noSlot);
};

} // namespace wits

namespace wits::world {

/// Runs the body of a `World` call that may change the world or its caches. If `work` throws, the world is marked as
/// damaged. Returns an empty value in that case, and without calling `work` if the world is damaged already.
template <class Work>
auto unlessDamaged(WorldState& world, Work work) noexcept {
    using Returned = decltype(work());
    if (world.damaged) return Returned{};
    const MemoryScope scope(Subsystem::world);
    return orElse(work, [&] {
        world.damaged = true;
        return Returned{};
    });
}

// Commands: apply_command.cpp

/// Applies a command at once, or reports a `rejected` event if it cannot be applied.
void applyCommand(WorldState& world, const PendingCommand& pending);
/// Reports a `rejected` event for a command. `entity` is the command's subject, and may be null.
void rejectCommand(WorldState& world, const PendingCommand& pending, Entity entity, const std::string& why);
/// Finishes the work that commands defer: updates the level and its navigation, places new agents and runs spawners.
void flushPending(WorldState& world);

// The level: ground_changes.cpp

/// Commits the level's changes, and updates navigation. Returns the changed regions. No agent is moved.
std::span<const level::Aabb> updateNavigation(WorldState& world);
/// Calls `updateNavigation`, and then strands, wakes, moves or reroutes the agents that the changes affect.
void applyLevelChanges(WorldState& world);
/// In a level with chunks, strands an agent that has been put where there is no ground, or wakes one that has left.
void checkStranded(WorldState& world, Slot slot);

// The life cycle of entities: lifecycle.cpp, spawner.cpp and combat_outcomes.cpp

/// Spawns a node and its children. If it returns a rejection, nothing has been spawned.
Rejection spawn(WorldState& world, const Spawn& command, Ticket ticket);
/// Adds one entity, whose components must have passed `validateComponent`, and returns its slot.
Slot spawnEntity(WorldState& world, Entity entity, const std::string& name, const AffineTransform& frame,
                 std::span<const Component> components, Ticket ticket);
/// Spawns all of a spawner's entities at random places on walkable ground.
Rejection runSpawner(WorldState& world, const WorldState::PendingSpawner& pending);
/// Removes an entity and all its descendants.
void despawn(WorldState& world, Slot slot);

inline constexpr std::string_view chunkIsTurned = "a level_chunk can be moved, but not rotated or scaled";

/// Returns why a component cannot be attached in this world, if there is a reason.
Rejection validateComponent(WorldState& world, const Component& component);
/// Offers a component to every system. The component must have passed `validateComponent`.
void attachComponent(WorldState& world, const Attachment& attachment);

/// Sets the peer that simulates an entity. A `remote` entity is perceived, avoided and targeted here, but does not act.
void setAuthority(WorldState& world, Slot slot, int peer, bool remote);

/// Passes the hits, deaths, respawns and removals that combat has decided on to the other systems.
void applyCombatOutcomes(WorldState& world);

// Loading: snapshot.cpp and adapt.cpp

/// Returns why a load into `world` has failed.
Diagnostics loadError(const Archive& archive, const WorldState& world);
/// Returns an empty world for trial loads. It has the registry and definitions of `world`, and no outside effects.
std::unique_ptr<WorldState> makeValidationWorld(const WorldState& world);
/// Loads one entity over the contents of its slot. A failed load leaves the entity with no components, so try it in a
/// validation world first.
void loadCharacter(WorldState& world, Archive& archive, Slot slot);
/// Gives `saved` the definitions, settings and scenery of `present`, and puts its agents back on walkable ground.
void adaptTo(WorldState& saved, const WorldState& present);
/// Repairs a snapshot from a release that read or baked the level wrongly. It puts agents that are off the ground back
/// on it, and replans the paths that leave it.
void fitToCorrectedGround(WorldState& saved);

// The host engine: host_callbacks.cpp

/// Connects the host's callbacks for one step. Their results are recorded or replayed as the world's hooks require.
void openHost(WorldState& world);
/// Sends the step's errors and reloads to the host's log, and disconnects its callbacks.
void closeHost(WorldState& world);
/// Sets whether the following phases may run jobs on the host's threads.
void allowHostThreads(WorldState& world, bool allowed);

} // namespace wits::world
