// A world: commands go in, one step runs, events come out.
//
// One thread uses a world at a time; separate worlds share nothing that changes. Every span, pointer and text that a
// world hands out lasts until its next step or restore. No call throws: see `World::damaged`.
#pragma once

#include "wits/bearing.hpp"
#include "wits/commands.hpp"
#include "wits/events.hpp"
#include "wits/logic.hpp"
#include "wits/spot.hpp"

#include <array>

namespace wits {

struct Host;

struct WorldOptions {
    std::uint64_t seed = 1;
    /// The game's own node kinds, trees and machines.
    Registry registry;
    /// Handed to those as `Tick::user`.
    void* user = nullptr;
    /// What the game does in place of the library: see `wits/host.hpp`.
    std::shared_ptr<const Host> host;
};

/// Where an entity is. One with no body has no radius or height.
struct Body {
    Entity entity;
    std::uint64_t userData = 0;
    Vec3 position;
    float yaw = 0;
    Vec3 velocity;
    float radius = 0;
    float height = 0;
    /// With `movedBy: host`: how the game is asked to move and turn it. The game gives back the real pose by `SetPose`.
    Vec3 wantedVelocity;
    float wantedYaw = 0;
};

struct Path {
    enum class Status : std::uint8_t { found = 0, partial = 1, unreachable = 2 };

    Status status = Status::unreachable;
    std::vector<Vec3> points;
    double length = 0;
    /// On a grid, the best 8-way length, before it was pulled straight.
    std::optional<double> gridLength;
};

/// What the last step did. Times are by the wall clock, and reach no result.
struct StepStats {
    struct Phase {
        std::string_view name;
        double micros = 0;
    };

    /// Of the last step that advanced time, even if that was before a restore.
    Duration dt;
    std::span<const Phase> phases;
    std::size_t looks = 0;
    std::size_t thinks = 0;
    std::size_t routes = 0;
    /// Bodies that are still queued for a route.
    std::size_t routesWaiting = 0;
};

struct WorldState;

class World {
public:
    static Result<World> create(const Navigation& navigation = {}, WorldOptions options = {});

    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Queues a command for the start of the next step. One that cannot apply then gives a `rejected` event.
    /// The ticket's number is 0 if the world is damaged.
    Ticket send(Command command);
    Ticket schedule(TimedCommand command);

    /// Applies the commands that are due and advances time by `dt`; by 0, it only applies them. Answers false, and does
    /// nothing, if `dt` is negative or not finite, or if it is called from inside a step. Also returns false if the
    /// world is damaged, or becomes so during the step.
    bool step(Duration dt);

    /// True once a call has run out of memory in the middle of a change. A damaged world refuses commands, steps and
    /// saves, and reads as empty, until `restore` succeeds. `hash`, `save` and `saveCharacter` never damage a world.
    [[nodiscard]] bool damaged() const;

    [[nodiscard]] std::span<const Event> events() const;
    [[nodiscard]] std::span<const Body> bodies() const;
    [[nodiscard]] StepStats stats() const;
    [[nodiscard]] Duration now() const;
    [[nodiscard]] std::uint64_t steps() const;

    /// No entity, if nothing has that name.
    [[nodiscard]] Entity find(const std::string& name) const;
    /// In the order that they were spawned.
    [[nodiscard]] std::vector<Entity> entities() const;

    // An entity that is gone gives nothing.

    /// Also of one that was despawned lately.
    [[nodiscard]] std::string_view name(Entity entity) const;
    [[nodiscard]] std::optional<Body> body(Entity entity) const;
    [[nodiscard]] Bearing bearing(Entity entity) const;
    [[nodiscard]] std::span<const Spot> spots(Entity entity) const;
    /// A copy. `Set` writes to the real one.
    [[nodiscard]] Blackboard blackboard(Entity entity) const;
    /// Of its brain, or else its machine, or else its tree.
    [[nodiscard]] const Runner* runner(Entity entity) const;
    /// Returns a copy of the entity's custom component of type `T`, or else of its preset's block of that type. Returns
    /// `std::nullopt` if it has neither. See `wits/custom.hpp`.
    template <class T>
    [[nodiscard]] std::optional<T> customData(Entity entity) const {
        return detail::copyOf<T>(findCustomData(entity, &detail::typeTag<T>));
    }

    /// A route for a body of that radius. It costs no budget and changes no result.
    [[nodiscard]] Path findPath(Vec3 from, Vec3 to, float radius = 0.4F) const;
    /// Whether nothing that stops `passage` lies between two points.
    [[nodiscard]] bool clear(Vec3 from, Vec3 to, Passage passage = Passage::sight) const;

    /// From 0 to 1.
    [[nodiscard]] float lightAt(Vec3 point) const;

    /// Of all that changes as the world runs. Computed on each call. It is 0 if memory runs out or the world is
    /// damaged.
    [[nodiscard]] std::uint64_t hash() const;

    /// All state, and the definitions in use. Empty inside a step, if memory runs out, or if the world is damaged.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// The snapshot must be of the same ground. If it is refused, the world stays as it was, unless its recorder ran
    /// out of memory, which damages it.
    Result<> restore(std::span<const std::byte> snapshot);
    /// The same for a snapshot from before the game was changed. This world's definitions and level are kept, as a hot
    /// reload would bring them in, and bodies are put back on walkable ground and routed again.
    Result<> adapt(std::span<const std::byte> snapshot);

    /// Empty if there is no such entity, and whenever `save` would be.
    [[nodiscard]] std::vector<std::byte> saveCharacter(Entity entity) const;
    /// Goes on from where it was saved, as if no time had passed. It replaces the entity of the same id and name if
    /// that is here; otherwise it is added, under a new id.
    Result<Entity> restoreCharacter(std::span<const std::byte> snapshot);

private:
    friend struct WorldState;
    explicit World(std::unique_ptr<WorldState> state);
    [[nodiscard]] const void* findCustomData(Entity entity, const void* tag) const;

    std::unique_ptr<WorldState> state_;
};

} // namespace wits
