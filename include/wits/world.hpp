// The simulation. A game sends commands to a `World`, steps it, and reads the events and poses that result.
//
// Only one thread may use a world at a time. Separate worlds may be used in parallel. Every span, pointer and string
// view that a world returns is valid until its next step or restore. No call throws: see `World::damaged`.
#pragma once

#include "wits/bearing.hpp"
#include "wits/commands.hpp"
#include "wits/events.hpp"
#include "wits/logic.hpp"
#include "wits/queries.hpp"
#include "wits/spot.hpp"

#include <array>

namespace wits {

struct Host;

/// The settings that a world is created with.
struct WorldOptions {
    /// The seed of all random numbers. The same seed, level, commands and steps give the same results.
    std::uint64_t seed = 1;
    /// The game's own node types, behaviour trees, state machines and other extensions.
    Registry registry;
    /// A pointer that the game's nodes receive as `Tick::user`.
    void* user = nullptr;
    /// Engine callbacks that replace parts of the library, or null. See `wits/host.hpp`.
    std::shared_ptr<const Host> host;
};

/// An entity's pose, velocity and size. Distances are in metres.
struct Body {
    Entity entity;
    /// The value that the game gave in `Spawn::userData`.
    std::uint64_t userData = 0;
    /// The position of the entity's feet.
    Vec3 position;
    /// The direction in which the entity faces, in radians about the vertical axis.
    float yaw = 0;
    /// The velocity in metres per second.
    Vec3 velocity;
    /// The radius of the entity's body, or 0 if it has no body.
    float radius = 0;
    /// The height of the entity's body, or 0 if it has no body.
    float height = 0;
    /// With `movedBy: host`, the velocity at which the game is asked to move the entity. The game reports the resulting
    /// pose with `SetPose`. For other bodies it equals `velocity`.
    Vec3 wantedVelocity;
    /// With `movedBy: host`, the yaw to which the game is asked to turn the entity. For other bodies it equals `yaw`.
    float wantedYaw = 0;
};

/// The result of a pathfinding query. See `World::findPath`.
struct Path {
    /// Whether the path reaches the goal (`found`), ends short of it (`partial`) or does not exist (`unreachable`).
    enum class Status : std::uint8_t { found = 0, partial = 1, unreachable = 2 };

    Status status = Status::unreachable;
    /// The corners of the path, in order from the start.
    std::vector<Vec3> points;
    /// The length of the path in metres.
    double length = 0;
    /// On a grid, the length of the best 8-way path before string pulling.
    std::optional<double> gridLength;
};

/// Profiling figures for the last step. Wall-clock times never affect the simulation.
struct StepStats {
    /// The name of one phase of the step, and its wall-clock time in microseconds.
    struct Phase {
        std::string_view name;
        double micros = 0;
    };

    /// The length of the last step that advanced time, even if that step was before a restore.
    Duration dt;
    /// The phases that ran, in order.
    std::span<const Phase> phases;
    /// The number of sight updates.
    std::size_t looks = 0;
    /// The number of AI ticks.
    std::size_t thinks = 0;
    /// The number of path searches.
    std::size_t routes = 0;
    /// The number of bodies that are still queued for a path search.
    std::size_t routesWaiting = 0;
};

struct WorldState;

/// A deterministic simulation of a level and the entities in it.
class World {
public:
    /// Creates a world with no entities on the given level. Fails if the level or the registry is invalid.
    static Result<World> create(const Navigation& navigation = {}, WorldOptions options = {});

    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Queues a command for the start of the next step. If it cannot be applied then, the step reports a `rejected`
    /// event. Returns a ticket that identifies the command in events. Its number is 0 if the world is damaged.
    Ticket send(Command command);
    /// Queues a command for the first step that starts at or after world time `command.at`. Returns its ticket, as
    /// `send` does.
    Ticket schedule(TimedCommand command);

    /// Applies the commands that are due, and advances time by `dt`. A step of 0 only applies the commands. Returns
    /// false, and does nothing, if `dt` is negative or not finite, or if it is called from inside a step. Also returns
    /// false if the world is damaged, or becomes so during the step.
    bool step(Duration dt);

    /// Returns whether a call has run out of memory in the middle of a change. A damaged world rejects commands, steps
    /// and saves, and reads as empty, until `restore` succeeds. `hash`, `save` and `saveCharacter` never damage a
    /// world.
    [[nodiscard]] bool damaged() const;

    /// Returns the events of the last step.
    [[nodiscard]] std::span<const Event> events() const;

    // Queries. One that is about an entity that does not exist returns an empty or default result.

    // BEGIN GENERATED queries, from api/queries.js. Do not edit.
    /// Returns the world time, which is the sum of the lengths of all steps.
    [[nodiscard]] Duration now() const;
    /// Returns the number of steps that have advanced time.
    [[nodiscard]] std::uint64_t steps() const;
    /// Returns profiling figures for the last step.
    [[nodiscard]] StepStats stats() const;
    /// Returns a hash of all the state that changes as the world runs, for detecting desyncs. It is computed on each
    /// call. The result is 0 if memory runs out or the world is damaged.
    [[nodiscard]] std::uint64_t hash() const;
    /// Returns the entity with this name, or a null entity if there is none. C returns `WITS_STALE` instead.
    [[nodiscard]] Entity find(const std::string& name) const;
    /// Returns all entities, in the order in which they were spawned.
    [[nodiscard]] std::vector<Entity> entities() const;
    /// Returns the name of an entity that exists or was despawned recently, or else an empty string.
    [[nodiscard]] std::string_view name(Entity entity) const;
    /// Returns the pose of every entity that has a body.
    [[nodiscard]] std::span<const Body> bodies() const;
    /// Returns an entity's pose, or nothing if the entity does not exist.
    [[nodiscard]] std::optional<Body> body(Entity entity) const;
    /// Returns an entity's status, for animation and display.
    [[nodiscard]] Bearing bearing(Entity entity) const;
    /// Returns an entity's perception records, of which there are at most `memory.spots`.
    [[nodiscard]] std::span<const Spot> spots(Entity entity) const;
    /// Returns an NPC's threat table, highest threat first. It is empty if the NPC has none.
    [[nodiscard]] std::vector<ThreatEntry> threatTable(Entity entity) const;
    /// Returns a copy of an entity's blackboard. Send a `set` command to change the original.
    [[nodiscard]] Blackboard blackboard(Entity entity) const;
    /// Returns the entity's custom component of that name as JSON, or else its preset's block of that name, or else
    /// null.
    [[nodiscard]] Json customJson(Entity entity, const std::string& name) const;
    /// Finds a path for a body of that radius, through the game's `routes` callback if there is one. The search does
    /// not count against the step's pathfinding budget.
    [[nodiscard]] Path findPath(Vec3 from, Vec3 to, float radius = 0.4F) const;
    /// Casts a ray, and returns whether nothing that blocks `passage` lies between the two points. Between steps it
    /// tests the level's own walls, and does not call the game's `rays`.
    [[nodiscard]] bool clear(Vec3 from, Vec3 to, Passage passage = Passage::sight) const;
    /// Returns the brightness at a point, from 0 (dark) to 1 (fully lit). Between steps it uses the scene's own lights,
    /// and does not call the game's `light`.
    [[nodiscard]] float lightAt(Vec3 point) const;
    /// Runs a position query at once, with what an NPC knows, and returns the best point if there is one. With `all`,
    /// it tests every point and returns them from the best to the worst, each with why it lost. It claims nothing, and
    /// does not count against the step's budget.
    [[nodiscard]] std::vector<QueryPoint> runQuery(Entity entity, const PositionQuery& query, bool all = false) const;
    /// Returns the time on the clock, in hours after midnight.
    [[nodiscard]] double timeOfDay() const;
    // END GENERATED queries

    /// Returns the running instance of an entity's brain, or else of its state machine, or else of its behaviour tree.
    /// Returns null if it has none or does not exist.
    [[nodiscard]] const Runner* runner(Entity entity) const;
    /// Returns a copy of the entity's custom component of type `T`, or else of its preset's block of that type. Returns
    /// `std::nullopt` if it has neither. See `wits/custom.hpp`.
    template <class T>
    [[nodiscard]] std::optional<T> customData(Entity entity) const {
        return detail::copyOf<T>(findCustomData(entity, &detail::typeTag<T>));
    }

    /// Returns a snapshot of all state and of the definitions in use. The result is empty if it is called from inside a
    /// step, if memory runs out, or if the world is damaged.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// Replaces the world's state with a snapshot that was saved on the same level. On failure the world is unchanged,
    /// unless its recorder ran out of memory, which damages the world.
    Result<> restore(std::span<const std::byte> snapshot);
    /// Restores a snapshot that was saved before the game's level or definitions changed. This world's level is kept,
    /// and its definitions are applied as in a hot reload. Bodies are put back on walkable ground, and their paths are
    /// replanned.
    Result<> adapt(std::span<const std::byte> snapshot);

    /// Returns a snapshot of one entity. The result is empty if the entity does not exist, and whenever `save` would
    /// return an empty one.
    [[nodiscard]] std::vector<std::byte> saveCharacter(Entity entity) const;
    /// Restores a snapshot from `saveCharacter`, and returns the entity, which resumes as if no time had passed. It
    /// replaces the entity with the same id and name if there is one. Otherwise it is added under a new id.
    ///
    /// The snapshot may come from another world. The entities that the character remembers are then matched by name,
    /// including those that are restored after it. `offset` is added to its position and to those that it remembers.
    Result<Entity> restoreCharacter(std::span<const std::byte> snapshot, Vec3 offset = {});

private:
    friend struct WorldState;
    explicit World(std::unique_ptr<WorldState> state);
    [[nodiscard]] const void* findCustomData(Entity entity, const void* tag) const;

    std::unique_ptr<WorldState> state_;
};

} // namespace wits
