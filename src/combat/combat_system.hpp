#pragma once

#include "combat/body_shape.hpp"
#include "combat/hit.hpp"
#include "core/fixed_vector.hpp"
#include "core/function_ref.hpp"
#include "core/lazy.hpp"
#include "core/rare.hpp"
#include "level/spatial_grid.hpp"
#include "model/ownership.hpp"
#include "model/sim_context.hpp"

namespace wits::combat {

/// The health of one entity.
struct HealthState {
    /// The bytes from the start that `valueAt` reads. This is the amount to prefetch.
    static constexpr std::size_t hotBytes = 32;

    Slot slot = noSlot;
    bool dead = false;
    /// Whether hits do nothing to it, as while it evades.
    bool unharmable = false;
    /// The health at the time `since`. `valueAt` adds the regeneration since then.
    float value = 0;
    float max = 0;
    /// Health per second. It is copied from `settings`, which may be destroyed before `configure` gets the new ones.
    float regen = 0;
    Duration since;
    Entity lastAttacker;
    Duration attackedAt = distantPast;
    /// Resistances that the brain has set. They override those in `settings`.
    Rare<std::vector<Resistance>> resistances;
    /// Derived state. The entity's components or its preset own the object.
    const Health* settings = nullptr;
    /// The size of the capsule that projectiles hit, in metres.
    float radius = 0.4F;
    float height = 1.8F;

    [[nodiscard]] float valueAt(Duration now) const {
        return dead ? 0 : std::min(max, value + regen * toSeconds(now - since));
    }
};

/// Returns the distance to compare with a melee reach: the greater of the horizontal and vertical distances, so that a
/// slope does not shorten the reach.
inline float meleeDistance(Vec3 from, Vec3 to) {
    return std::max(groundDistance(from, to), std::abs(to.y - from.y));
}

/// An entity that deals damage over time, such as a fire. If its area is a box, `radius` reaches the corners.
struct Hazard {
    Slot slot = noSlot;
    float radius = 0;
    float damagePerSecond = 0;
    Symbol type;
    Duration until = never;
    Duration lastDamageAt;
};

/// An entity that a hostile shot has lately hit or nearly hit.
struct ShotAt {
    /// How long a row is kept.
    static constexpr Duration memory = Duration::seconds(10);

    Slot slot = noSlot;
    Duration time;

    friend void serialize(Columns<ShotAt>& columns) { columns.addTimestamp("time", &ShotAt::time); }
};

void serialize(Columns<HealthState>& columns);
void serialize(Columns<Hazard>& columns);

/// Health, projectiles and hazards, and the one damage pipeline that every hit and heal goes through.
class CombatSystem final : public System {
public:
    /// A result of combat that the world must pass on to the other systems.
    struct Outcome {
        enum class Kind : std::uint8_t { hurt, died, respawned, removed };

        Kind kind;
        Entity entity;
        Entity by;
        /// For `hurt`: the damage as a fraction of the maximum health, and the time since the previous damage.
        float fraction = 0;
        Duration sincePrevious{};
    };

    CombatSystem(SimContext& sim, level::Level& level, Ownership& ownership);

    /// These four queue work for the next act phase. A job may call them.
    void queueHit(const Hit& hit) { hitOutput_.push(hit); }
    void queueProjectile(const Projectile& shot) { projectileOutput_.push(shot); }
    void queueExtinguish(Entity hazard) { extinguishOutput_.push(hazard); }
    void queueLob(const Lob& lob) { lobOutput_.push(lob); }
    [[nodiscard]] const level::Level& level() const { return level_; }
    [[nodiscard]] bool isDead(Slot slot) const { return healthStates.has(slot) && healthStates.find(slot)->dead; }
    /// Returns the size of an entity's body, or the default size if it has no health.
    [[nodiscard]] BodyShape shapeOf(Slot slot) const {
        const HealthState* state = healthStates.find(slot);
        return state != nullptr ? BodyShape{state->radius, state->height} : BodyShape{};
    }
    /// Applies damage or healing immediately, unless the host has a `damage` callback: then it waits for the act phase.
    /// `byHost` marks a command from the game, which skips that callback and applies even to health that the host
    /// keeps.
    void applyHit(Slot target, const Hit& hit, bool byHost = false);
    /// Returns whether a body at `feet` is within `margin` metres of being inside a hazard.
    [[nodiscard]] bool isInHazard(const Hazard& hazard, Vec3 feet, float margin = 0) const;
    /// Returns whether a hazard spares an entity, because that is its owner or its owner's friend.
    [[nodiscard]] bool isSpared(Slot slot, Slot hazard) const;

    /// Calls `visit(healthState, feet)` for each living entity whose body may be within `radius` metres on the XZ
    /// plane.
    template <class Visit>
    void forEachLivingNear(Vec3 centre, float radius, Visit visit);
    /// Calls `visit(slot, feet)` for the same entities without reading their rows, and so for some that have just died.
    template <class Visit>
    void forEachIndexedNear(Vec3 centre, float radius, Visit visit);
    /// Call this when entities may have moved.
    void invalidateIndex() { indexValid_.invalidate(); }
    /// Runs a parallel loop whose jobs may call `forEachLivingNear`. If the last such loop did, the index is first
    /// built in parallel. Otherwise the first job to need it builds it alone, while the others wait.
    void runWithIndex(FunctionRef<void()> loop);

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void rebuild(EntitySpec& spec) override;
    void beforeRowsRemoved(Slot /*slot*/) override { livingListed_ = false; }
    void serialize(Archive& archive, SerializeScope scope) override;
    void inspect(Slot slot, Bearing& bearing) const override;

    ComponentPool<HealthState> healthStates{*this,
                                            {.tag = "vitals", .dormant = Dormant::whileAsleep, .simulated = true}};
    ComponentPool<Hazard> hazards{*this, {.tag = "hazards", .simulated = true}};
    ComponentPool<ShotAt> shotAt{*this, {"shotAt"}};
    std::vector<Projectile> projectiles;
    std::vector<Lob> lobs;
    /// The hits with effects that have landed, and the impacts, in this step. `AbilitySystem` takes and clears them.
    std::vector<Hit> landedHits;
    std::vector<Impact> impacts;
    /// The world takes and clears these.
    std::vector<Outcome> outcomes;
    /// Hits and heals on entities that another peer has authority over. The network module takes and clears them.
    std::vector<Hit> remoteHits;

private:
    /// Gives an entity health, or changes its settings and keeps its fraction of the maximum.
    void configure(Slot slot, const Health& settings, float radius, float height);
    /// Resolves the queued hits, moves the projectiles, applies hazards and respawns the dead.
    void resolve();
    /// Returns whether the friendly fire setting protects `target` from `by`.
    [[nodiscard]] bool isProtected(Relations::Key by, Slot target) const;
    void resolveHit(const Hit& hit);
    /// Moves a projectile by one step, and returns whether it is still in flight.
    bool advanceProjectile(Projectile& shot);
    void applyDirectHit(const Projectile& shot, Slot victim, bool onlyHeals);
    /// Notes who a shot comes close to in the next `rayLength` metres of its flight, or in the cover just beyond.
    void noteNearMisses(const Projectile& shot, float rayLength);
    /// Applies the blast of a projectile or a lob, whose attacker, damage and position are those of `hit`.
    void burst(Hit hit, Symbol team, const Payload& payload);
    void applyHazard(Hazard& hazard);
    void rebuildIndex();
    /// Lets the host's `damage` callback adjust the pending hits, and applies them.
    void applyHostAdjustedHits();
    /// Applies resistances, and then damages or heals the victim. If the host keeps the health, it only reports the
    /// hit.
    void applyToHealth(HealthState& victim, Entity by, float amount, Symbol type, bool byHost);
    /// Respawns a dead entity if its time has come. Returns whether it is still waiting to respawn.
    bool updateRespawn(Slot slot);
    void applyDamage(HealthState& victim, Entity by, float amount, Symbol type);

    SimContext& sim_;
    level::Level& level_;
    Ownership& ownership_;
    std::vector<Hit> hits_;
    std::vector<Entity> extinguished_;
    std::vector<Blow> hitsForHost_;
    JobOutput<Hit> hitOutput_{sim_.jobs, hits_};
    JobOutput<Lob> lobOutput_{sim_.jobs, lobs};
    JobOutput<Projectile> projectileOutput_{sim_.jobs, projectiles};
    JobOutput<Entity> extinguishOutput_{sim_.jobs, extinguished_};
    /// The dead entities that may respawn, sorted by slot. Derived state.
    std::vector<Slot> awaitingRespawn_;
    /// A spatial index of living entities. `living_` has one for those awake and one for those asleep.
    struct LivingIndex {
        level::SpatialGrid grid;
        float maxRadius = 0;
    };
    std::array<LivingIndex, 2> living_;
    LazyFlag indexValid_;
    /// Whether the index lists the right entities, so that only their positions can be out of date.
    bool livingListed_ = false;
    /// Whether the index has been used since `runWithIndex` began its loop, and whether that loop used it. Neither is
    /// saved, so they must affect no result.
    std::atomic<bool> indexUsed_ = false;
    bool loopUsedIndex_ = false;
    std::uint64_t indexedDormantVersion_ = 0;
};

template <class Visit>
void CombatSystem::forEachLivingNear(Vec3 centre, float radius, Visit visit) {
    forEachIndexedNear(centre, radius, [&](Slot slot, Vec3 feet) {
        if (const HealthState* each = healthStates.find(slot); each != nullptr && !each->dead) visit(*each, feet);
    });
}

template <class Visit>
void CombatSystem::forEachIndexedNear(Vec3 centre, float radius, Visit visit) {
    indexValid_.ensure([&] { rebuildIndex(); });
    if (!indexUsed_.load(std::memory_order_relaxed)) indexUsed_.store(true, std::memory_order_relaxed);
    for (const LivingIndex& living : living_) {
        living.grid.within(centre, radius + living.maxRadius,
                           [&](const level::SpatialGrid::Point& point, float /*squaredDistance*/) {
                               visit(point.item, point.position);
                           });
    }
}

} // namespace wits::combat
