#pragma once

#include "brain/brain_system.hpp"

#include <map>

namespace wits::brain {

/// Puts entities to sleep while no player is near. The level is divided into square sectors. Each player keeps its own
/// sector and the eight around it awake, and they stay awake for a grace period after it leaves. An entity also sleeps
/// while it is stranded, which means that the chunk under it is not in the world.
class DormancySystem final : public System {
public:
    DormancySystem(BrainServices& services, const level::Level& level, const BrainSystem& brains)
        : System(services.sim, Subsystem::decisions), sim_(services.sim), level_(level), senses_(services.senses),
          brains_(brains) {
        services.dormancy = this;
    }

    [[nodiscard]] bool isAsleep(Slot slot) const {
        return stranded_.has(slot) || (sleepers_.has(slot) && sleepers_.find(slot)->asleep);
    }
    [[nodiscard]] bool isStranded(Slot slot) const { return stranded_.has(slot); }
    /// Returns whether a player is, or has lately been, near enough to a point to keep an entity there awake.
    [[nodiscard]] bool isAwakeAt(Vec3 point) const { return awakeUntil_.contains(sectorAt(point)); }
    /// Puts an entity to sleep for lack of ground, or ends that.
    void setStranded(Slot slot, bool stranded);
    /// Makes the next step decide again whether a sleeping entity wakes, since it may have been moved or given a
    /// leader.
    void recheck(Slot slot);
    /// Makes the next step wake an entity, and keeps it awake for the grace period.
    void wake(Slot slot);

    void run(Phase phase) override;
    /// An entity that may sleep starts asleep, until the next schedule phase.
    void rebuild(EntitySpec& spec) override;
    void beforeRowsRemoved(Slot slot) override { markLive(slot); }
    void serialize(Archive& archive, SerializeScope scope) override;
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const override { return isStranded(slot) ? 1 : 0; }
    void inspect(Slot slot, Bearing& bearing) const override { bearing.asleep = isAsleep(slot); }

private:
    using Sector = std::pair<int, int>;

    /// An entity that may sleep. Its row is dormant while it is asleep and only its sector can wake it.
    struct Sleeper {
        Slot slot = noSlot;
        bool asleep = true;
        Duration forcedAwakeUntil = distantPast;
        /// The entity's sector while its row is dormant.
        int x = 0;
        int z = 0;
    };

    static void listColumns(Columns<Sleeper>& columns);
    /// Makes a dormant row live, so that `update` examines it.
    void markLive(Slot slot);
    /// Lists the entities that wake or fall asleep in `changed_`.
    void update();
    [[nodiscard]] Sector sectorAt(Vec3 point) const;
    [[nodiscard]] Sector sectorOf(Slot slot) const { return sectorAt(sim_.entities.position(slot)); }
    [[nodiscard]] Duration grace() const;
    void keepAwake(Sector sector);
    void serializeSectors(Archive& archive);

    SimContext& sim_;
    const level::Level& level_;
    const senses::PerceptionSystem& senses_;
    const BrainSystem& brains_;
    ComponentPool<Sleeper> sleepers_{*this, {"sleepers"}, listColumns};
    struct Stranded {
        Slot slot = noSlot;
    };
    ComponentPool<Stranded> stranded_{*this, {"stranded"}, [](Columns<Stranded>& /*columns*/) {}};
    std::map<Sector, Duration> awakeUntil_;
    std::set<std::pair<Sector, Slot>> dormantBySector_;
    std::vector<Slot> changed_;
    std::vector<Slot> newlyDormant_;
};

} // namespace wits::brain
