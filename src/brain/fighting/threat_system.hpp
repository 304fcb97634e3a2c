#pragma once

#include "brain/brain_system.hpp"

namespace wits::brain {

/// Keeps the threat table of each NPC whose preset has `threat`, and chooses that NPC's target from it. The rules
/// follow those of TrinityCore.
///
/// Damage and healing are read from the step's events, which include those that other peers report.
class ThreatSystem final : public System {
public:
    ThreatSystem(BrainServices& services, BrainSystem& brains, const Ownership& ownership);

    [[nodiscard]] bool hasTable(Slot slot) const { return tables_.has(slot); }
    /// Returns the enemy that the table has chosen, or a null entity.
    [[nodiscard]] Entity victimOf(Slot slot) const { return tables_.has(slot) ? tables_.find(slot)->victim : Entity{}; }
    /// Returns a table's rows, highest threat first.
    [[nodiscard]] std::vector<ThreatEntry> entriesOf(Slot slot) const;

    /// These do nothing if the NPC has no table or is not fighting, or if `who` is no possible enemy of it.
    void add(Slot slot, Entity who, float amount);
    void taunt(Slot slot, Entity who, Duration time);
    void clear(Slot slot);

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override { clear(slot); }
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const override;
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;

private:
    struct Table {
        Slot slot = noSlot;
        /// Sorted by entity.
        std::vector<ThreatEntry> entries;
        Entity victim;
        Entity taunter;
        Duration tauntedUntil = distantPast;
        /// Whether the NPC has ever been given its owner's enemies.
        bool inherited = false;
        /// The preset owns them.
        const ThreatSettings* settings = nullptr;

        [[nodiscard]] ThreatEntry* find(Entity who);
    };

    static void listColumns(Columns<Table>& columns);

    [[nodiscard]] bool canThreaten(Slot slot, Entity who) const;
    /// Returns the row of `who`, which is added if need be, or null if it cannot have one.
    ThreatEntry* entryFor(Slot slot, Entity who);
    void readEvents();
    void noteHealing(Entity healer, Entity healed, float amount);
    void pullSquad(Slot slot, Entity attacker);
    void update(Table& table);
    void chooseVictim(Table& table) const;
    /// Gives the NPC a current perception record of its victim, wherever that is.
    void track(const Table& table);

    BrainServices& services_;
    SimContext& sim_;
    const BrainSystem& brains_;
    const Ownership& ownership_;
    ComponentPool<Table> tables_;
    /// How many of this step's events have been read.
    std::size_t eventsRead_ = 0;
    std::vector<Table*> fighting_;
    Symbol source_ = "threat";
};

} // namespace wits::brain
