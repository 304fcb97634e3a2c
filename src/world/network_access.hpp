#pragma once

#include "combat/combat_system.hpp"
#include "senses/sensor.hpp"
#include "wits/world.hpp"
#include "world/global_state.hpp"
#include "world/world_hooks.hpp"

#include <functional>

namespace wits::world {

/// What a peer needs, apart from the pose, to display an entity that it does not simulate.
struct VisualState {
    Symbol state;
    Symbol label;
    Symbol pose;
    /// The alert level, in hundredths.
    std::uint8_t alert = 0;
    int phase = 0;
    std::optional<Vec3> aimPoint;
    float health = 0;

    /// `previous` saves interning the label again.
    static VisualState of(const Bearing& bearing, const VisualState& previous);

    friend bool operator==(const VisualState&, const VisualState&) = default;
};

/// The outcome of test-loading an entity's state.
struct ValidationResult {
    bool malformed = false;
    /// Well-formed state can still fail to load, if it names a definition that has not arrived yet.
    bool loads = false;
    bool isPlainPlayer = false;
};

/// What one NPC perceives and remembers, for another peer's debug view.
struct PerceptionRow {
    Entity entity;
    decltype(senses::Sensor::spots) spots;
};

void serialize(Columns<PerceptionRow>& columns);

/// The network layer's only interface to a world. It knows nothing of peers' messages, and the network layer knows
/// nothing of the world's systems. A replica is an entity that another peer simulates.
class NetworkAccess {
public:
    explicit NetworkAccess(World& world);
    NetworkAccess(const NetworkAccess&) = delete;
    NetworkAccess& operator=(const NetworkAccess&) = delete;
    ~NetworkAccess();

    // Attaching a session

    /// Returns the reason if a session cannot be attached to `world` now.
    static Rejection checkAttachable(const World& world);
    static std::vector<std::string_view> customCommandNames(const World& world);
    /// Null detaches the session.
    void setHook(NetHook* hook);
    /// Discards the cached result of `World::bodies`. Call it after changing the world outside a step.
    void invalidateBodies();
    /// Runs `work` unless the world is damaged, and marks the world as damaged if `work` throws.
    void runUnlessDamaged(const std::function<void()>& work);
    /// Returns a hash of the level, the entities, the definitions and the scene's serialized `timeline` commands.
    std::uint64_t hashScene(std::span<const std::string> timeline);
    [[nodiscard]] std::uint64_t seed() const { return sim_.seed; }
    [[nodiscard]] Duration now() const { return sim_.now(); }
    [[nodiscard]] const Clock& clock() const { return sim_.clock; }

    // Queries

    [[nodiscard]] Slot find(Entity entity) const { return sim_.entities.find(entity); }
    [[nodiscard]] Slot findByName(const std::string& name) const { return sim_.entities.findByName(name); }
    [[nodiscard]] Slot resolve(const EntityRef& ref) const { return sim_.entities.resolve(ref); }
    [[nodiscard]] bool wasDespawned(const std::string& name) const { return sim_.entities.wasRemoved(name); }
    [[nodiscard]] std::size_t entityCount() const { return sim_.entities.count(); }
    [[nodiscard]] std::size_t slotCount() const { return sim_.entities.slots(); }
    /// Returns no entity for a free slot.
    [[nodiscard]] Entity idOf(Slot slot) const { return sim_.entities.id(slot); }
    [[nodiscard]] const Identity& identity(Slot slot) const { return sim_.entities.identity(slot); }
    [[nodiscard]] const Pose& pose(Slot slot) const { return sim_.entities.pose(slot); }
    [[nodiscard]] Bearing bearing(Entity entity) const { return facade_.bearing(entity); }
    [[nodiscard]] Entity targetOf(Slot slot) const;
    /// Returns the stored health, without any regeneration since it last changed, or 0 if the entity has none.
    [[nodiscard]] float storedHealth(Slot slot) const;
    /// See `System::replicationKey`.
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const;
    /// Returns whether the entity changes by itself, and not only through commands.
    [[nodiscard]] bool isSimulated(Slot slot) const;
    [[nodiscard]] bool hasAgent(Slot slot) const;
    [[nodiscard]] bool hasPlayerAgent(Slot slot) const;
    static bool isPlayer(const World& world, Entity entity);
    [[nodiscard]] bool isPlayer(Entity entity) const { return isPlayer(facade_, entity); }
    /// Returns whether the entity is a player with no brain, behavior tree, state machine or smart object.
    [[nodiscard]] bool isPlainPlayer(Slot slot) const;
    /// Returns the position of the first player for which `matches` is true.
    [[nodiscard]] std::optional<Vec3> findPlayerPosition(const std::function<bool(Entity)>& matches) const;
    [[nodiscard]] std::vector<Entity> squadMembers(Symbol squad) const;

    // Creating and removing entities

    /// Makes new entities take their ids from the range of `peer`, so that no two peers issue the same id.
    void useIdRangeOf(int peer);
    Entity reserveId() { return sim_.entities.reserve(); }
    Rejection spawnPlayer(Entity entity, std::string name, Vec3 position);
    /// Adds a replica with no components, for `loadReplica` to fill.
    Slot addReplica(Entity entity, const std::string& name, Entity parent, bool hasChildren);
    /// Despawns an entity without raising events or commands.
    void despawnSilently(Slot slot);

    // Saving and loading. `savedAt` is by the saving peer's clock; times in the state are shifted to this world's.

    Bytes saveEntity(Slot slot);
    /// Test-loads `state` into a scratch world, so that bad state cannot leave half an entity in the real one.
    ValidationResult validateEntity(Entity entity, std::span<const std::byte> state, Duration savedAt);
    /// Loads validated state over an entity, without raising events or commands.
    void loadEntity(Slot slot, std::span<const std::byte> state, Duration savedAt);
    /// Loads validated state for display only. With `keepPose`, an agent stays where it is displayed.
    void loadReplica(Slot slot, std::span<const std::byte> state, Duration savedAt, bool keepPose);
    GlobalState& globalState() { return globalState_; }
    /// Call this after presets or documents have changed. It discards the events from index `firstEvent` on that the
    /// change raised for replicas.
    void onDefinitionsChanged(std::size_t firstEvent);

    // Authority and replicas

    /// Records which peer simulates an entity, and whether it is a replica here.
    void setAuthority(Slot slot, int peer, bool isReplica);
    /// Places an agent that has just been loaded for local simulation, and repairs its path. It continues from
    /// `displayed` if that is `extrapolated` from `reported` through no wall, and otherwise from `reported`.
    void resumeMovement(Slot slot, const Pose& displayed, Vec3 reported, bool extrapolated);
    void setPose(Slot slot, const Pose& value);
    /// Sets the pose of a replica that has an agent, and has the motion system keep its velocity for `duration`.
    void moveReplica(Slot slot, const Pose& value, Duration duration);
    void showVisualState(Slot slot, const VisualState& visual);
    /// Returns a row for each locally simulated NPC that has spots.
    [[nodiscard]] std::vector<PerceptionRow> localPerception() const;
    void showPerception(const PerceptionRow& row);
    void clearPerception(Slot slot);

    // Commands

    /// Removes and returns all queued commands, due or not.
    std::vector<PendingCommand> takeQueuedCommands();
    void enqueue(PendingCommand pending);
    void apply(const PendingCommand& pending);
    /// Like `apply`, but returns the reason for a rejection instead of raising a `rejected` event.
    Rejection tryApply(const PendingCommand& pending);
    void reject(const PendingCommand& pending, Entity entity, const std::string& reason);

    // Events, hits and sounds

    /// Returns this step's events so far.
    [[nodiscard]] std::span<const Event> events() const { return sim_.events; }
    void raise(Event event) { sim_.events.push_back(std::move(event)); }
    void reportOwnerChange(Slot slot, int owner);
    /// Removes and returns the hits that landed on replicas.
    std::vector<combat::Hit> takeRemoteHits();
    void applyHit(Slot slot, const combat::Hit& hit);
    /// Returns the limit on the damage or healing that one command or hit from another peer may do.
    [[nodiscard]] float maxRemoteDamage() const { return sim_.settings.maxRemoteDamage; }
    /// Returns the sounds that were made in this step, except those that other peers relayed.
    [[nodiscard]] std::vector<senses::Sound> newLocalSounds() const;
    /// Returns the replicas that might hear `sound`, if they were up to `margin` metres closer.
    [[nodiscard]] std::vector<Slot> replicasInEarshot(const senses::Sound& sound, float margin) const;
    /// Delivers a sound to one listener.
    void deliverSound(Slot slot, const senses::Sound& sound);
    /// Makes a sound for every listener.
    void makeSound(const senses::Sound& sound);
    /// Removes and returns what local NPCs have told their allies.
    std::vector<senses::Report> takeReports();
    /// Returns whether a replica may be among those that a local NPC's report is for.
    [[nodiscard]] bool concernsReplica(const senses::Report& report) const;
    /// Returns whether two local NPCs' reports are of the same enemy, and for much the same allies.
    [[nodiscard]] bool overlap(const senses::Report& a, const senses::Report& b) const;
    /// Passes on the report of a replica.
    void deliverReport(const senses::Report& report);

protected:
    World& facade_;
    WorldState& world_;
    SimContext& sim_;

private:
    GlobalState globalState_;
    /// The scratch world of `validateEntity`, made on demand.
    std::unique_ptr<WorldState> validationWorld_;
};

} // namespace wits::world
