#pragma once

#include "core/out_of_memory.hpp"
#include "world/systems.hpp"
#include "world/world_hooks.hpp"

namespace wits {

/// A world: its systems, and the state of the step that drives them. The systems refer to each other, so it never
/// moves.
struct WorldState : world::Systems {
    /// With `hostGround`, bodies walk as the host says, and not on `ground`.
    WorldState(std::shared_ptr<const level::LevelGeometry> ground, WorldOptions given, bool hostGround = false);

    static WorldState& of(World& world) { return *world.state_; }
    static const WorldState& of(const World& world) { return *world.state_; }

    world::CommandQueue queue{sim};
    world::WorldHooks hooks;

    /// Spawns wait here for the walls that are spawned with them. Empty between steps.
    struct Crowd {
        Slot slot;
        component::Spawner spawner;
        Ticket ticket;
    };
    std::vector<Slot> newcomers;
    std::vector<Crowd> crowds;
    /// Likewise, for their witnesses to be found in one pass.
    std::vector<Entity> newlyDead;

    bool stepping = false;
    /// An exception cut a change short, so the modules may disagree with each other. See `World::damaged`.
    bool damaged = false;
    std::vector<StepStats::Phase> phases;
    /// Made when first asked for after a step.
    std::optional<std::span<const Body>> bodyView;
    std::vector<Body> bodies;

    /// Every room's state, in one order for saving, loading and hashing.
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
    return orElse(work, [&] {
        world.damaged = true;
        return Returned{};
    });
}

// Applying commands: apply.cpp
void applyCommand(WorldState& world, const PendingCommand& pending);
void rejectCommand(WorldState& world, const PendingCommand& pending, Entity entity, const std::string& why);
/// Brings the level, routes and newcomers up to date with the commands so far.
void flushPending(WorldState& world);

/// Hands what combat has decided to the other rooms: fates.cpp
void applyCombatOutcomes(WorldState& world);

/// Says which peer runs an entity. A remote one is seen, avoided and aimed at, and does nothing here itself.
void setAuthority(WorldState& world, Slot slot, int peer, bool remote);

// Loading: snapshot.cpp
/// An empty world with the same code and definitions, which writes nothing outside itself.
std::unique_ptr<WorldState> makeValidationWorld(const WorldState& world);
/// Loads one entity over what is in its slot. A load that fails leaves it with no components, so try it in such a
/// world first.
void loadCharacter(WorldState& world, Archive& archive, Slot slot);
// The host: hosting.cpp
void openHost(WorldState& world);
void closeHost(WorldState& world);
/// Whether the phases from here on may use the host's threads.
void lendThreads(WorldState& world, bool allowed);

/// Gives `saved` the definitions and scenery of `present`: adapt.cpp
void adaptTo(WorldState& saved, const WorldState& present);
/// For a snapshot from a release that read or baked the level wrongly: puts bodies that are off the ground back on it,
/// and plans again the routes that leave it.
void fitToCorrectedGround(WorldState& saved);

// Making and unmaking entities: spawn.cpp and spawner.cpp
Rejection spawn(WorldState& world, const Spawn& command, Ticket ticket);
Slot spawnOne(WorldState& world, Entity entity, const std::string& name, const AffineTransform& frame,
              std::span<const Component> components, Ticket ticket);
void despawn(WorldState& world, Slot slot);
Rejection spawnCrowd(WorldState& world, const WorldState::Crowd& crowd);

Rejection validateComponent(WorldState& world, const Component& component);
/// The component must have passed `validateComponent`.
void attachComponent(WorldState& world, const Attachment& attachment);

} // namespace wits::world
