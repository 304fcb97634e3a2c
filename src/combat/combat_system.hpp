#pragma once

#include "core/fixed_vector.hpp"
#include "core/lazy.hpp"
#include "level/level.hpp"
#include "level/spatial_grid.hpp"
#include "model/sim_context.hpp"

namespace wits::combat {

/// Something that can be hurt.
struct HealthState {
    Slot slot = noSlot;
    bool dead = false;
    /// As of `since`; what it has regained is worked out from that.
    float value = 0;
    float max = 0;
    Duration since;
    Entity lastAttacker;
    Duration attackedAt = distantPast;
    /// Changes that its brain has made, which come before its settings.
    std::vector<Resistance> resistances;
    /// Derived, and kept alive by its components or its preset.
    const Health* settings = nullptr;
    float radius = 0.4F;
    float height = 1.8F;
    /// A copy from `settings`, which may be gone by the time that `equip` is told of new ones.
    float regen = 0;

    [[nodiscard]] float valueAt(Duration now) const {
        return dead ? 0 : std::min(max, value + regen * toSeconds(now - since));
    }
};

/// What a reach is held against: the greater of the gaps along the ground and in height, so that a slope costs none.
inline float meleeDistance(Vec3 from, Vec3 to) {
    return std::max(groundDistance(from, to), std::abs(to.y - from.y));
}

/// A blow, a blast or a heal, on its way to the pipeline.
struct Hit {
    Entity by;
    /// Nobody, for all within `radius` of `from`.
    Entity target;
    /// Negative heals.
    float amount = 0;
    Symbol type;
    Vec3 from;
    /// It misses one who is further from `from` than this by the time that it lands.
    float radius = INFINITY;
};

struct Projectile {
    Entity by;
    Symbol team;
    Vec3 position;
    Vec3 direction;
    /// Metres a second; 0 is instant.
    float speed = 0;
    float rangeLeft = 0;
    float damage = 0;
    Symbol type;
};

struct Hazard {
    Slot slot = noSlot;
    float radius = 0;
    float damagePerSecond = 0;
    Symbol type;
    Duration until = never;
    Duration burntAt;
};

void serialize(Columns<HealthState>& columns);
void serialize(Columns<Hazard>& columns);

/// Health, and the one pipeline that every hit and heal goes through.
class CombatSystem final : public System {
public:
    /// Something that other rooms must now act on.
    struct Outcome {
        enum class Kind : std::uint8_t { hurt, died, respawned, removed };

        Kind kind;
        Entity entity;
        Entity by;
    };

    CombatSystem(SimContext& sim, level::Level& level) : System(sim), sim_(sim), level_(level) {}

    /// These wait for `resolve`.
    void queueHit(const Hit& hit) { struck_.push(hit); }
    void queueProjectile(const Projectile& shot) { fired_.push(shot); }
    void queueExtinguish(Entity hazard) { doused_.push(hazard); }
    [[nodiscard]] const level::Level& level() const { return level_; }
    [[nodiscard]] bool isDead(Slot slot) const { return healthStates.has(slot) && healthStates.find(slot)->dead; }
    /// At once, unless the host's `damage` provider is to weigh it in `resolve`. `byHost` marks the game's own word,
    /// which applies even to health that it keeps.
    void applyHit(Slot target, Entity by, float amount, Symbol type, bool byHost = false);

    /// Calls `visit(vitals, feet)` for the living whose bodies may reach within `radius`.
    template <class Visit>
    void forEachLivingNear(Vec3 centre, float radius, Visit visit);
    /// Call when they may have moved.
    void invalidateIndex() { surveyed_.invalidate(); }

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void rebuild(EntitySpec& spec) override;
    void serialize(Archive& archive, SerializeScope scope) override;
    void inspect(Slot slot, Bearing& bearing) const override;

    ComponentPool<HealthState> healthStates{*this,
                                            {.tag = "vitals", .dormant = Dormant::whileAsleep, .simulated = true}};
    ComponentPool<Hazard> hazards{*this, {.tag = "hazards", .simulated = true}};
    std::vector<Projectile> projectiles;
    /// For the world to take.
    std::vector<Outcome> outcomes;
    /// Hits and heals that reached those whom another peer runs, for the network to take.
    std::vector<Hit> remoteHits;

private:
    /// Gives an entity health, or changes its settings and keeps its fraction of the maximum.
    void equip(Slot slot, const Health& settings, float radius, float height);
    /// Lands the hits, moves the projectiles, applies hazards and respawns the dead.
    void resolve();
    [[nodiscard]] bool spares(Relations::Key by, Slot target) const;
    void land(const Hit& hit);
    /// Answers whether it flies on.
    bool fly(Projectile& shot);
    void burn(Hazard& hazard);
    void survey();
    void weighBlows();
    void deliver(HealthState& victim, Entity by, float amount, Symbol type, bool byHost);
    /// Answers whether it has still to come back.
    bool awaitsReturn(Slot slot);
    void hurt(HealthState& victim, Entity by, float amount, Symbol type);

    SimContext& sim_;
    level::Level& level_;
    std::vector<Hit> hits_;
    std::vector<Entity> putOut_;
    std::vector<Blow> unweighed_;
    JobOutput<Hit> struck_{sim_.jobs, hits_};
    JobOutput<Projectile> fired_{sim_.jobs, projectiles};
    JobOutput<Entity> doused_{sim_.jobs, putOut_};
    /// The dead who may come back, in order. Derived.
    std::vector<Slot> fallen_;
    /// Those who are awake, and those who are not.
    struct Living {
        level::SpatialGrid places;
        float widest = 0;
    };
    std::array<Living, 2> living_;
    LazyFlag surveyed_;
    std::uint64_t sleepersSurveyed_ = 0;
};

template <class Visit>
void CombatSystem::forEachLivingNear(Vec3 centre, float radius, Visit visit) {
    surveyed_.ensure([&] { survey(); });
    for (const Living& living : living_) {
        living.places.within(
            centre, radius + living.widest, [&](const level::SpatialGrid::Point& point, float /*squaredDistance*/) {
                if (const HealthState* each = healthStates.find(point.item); each != nullptr && !each->dead)
                    visit(*each, point.position);
            });
    }
}

} // namespace wits::combat
