// The example of docs/architecture.md. Each hit lowers an NPC's morale, and the NPC is routed when none is left.
#pragma once

#include "combat/combat_system.hpp"
#include "core/custom_fields.hpp"
#include "wits/logic.hpp"

namespace wits::morale {

/// The `morale` component.
struct Settings {
    int hits = 3;
};
inline void describe(Fields& fields, Settings& settings) {
    fields.add("hits", settings.hits, "How many hits the NPC endures", between(1, 100));
}

/// The `rally` command.
struct Rally {
    int hits = 1;
};
inline void describe(Fields& fields, Rally& rally) {
    fields.add("hits", rally.hits, "How many more hits the NPC will endure", between(1, 100));
}

struct MoraleRow {
    Slot slot = noSlot;
    int hitsLeft = 0;
    bool routed = false;
};
inline void serialize(Columns<MoraleRow>& columns) {
    columns.add("hitsLeft", &MoraleRow::hitsLeft, ValidRange{0, 100});
    columns.add("routed", &MoraleRow::routed);
}

class MoraleSystem final : public System {
public:
    MoraleSystem(SimContext& sim, const combat::CombatSystem& combat) : System(sim), sim_(sim), combat_(combat) {}

    static void registerTypes(Registry& registry) {
        registry.extensions.components.push_back(systemTypeOf<Settings>("morale"));
        registry.extensions.commands.push_back(systemTypeOf<Rally>("rally"));
    }

    void attach(const Attachment& attachment) override {
        if (const auto settings = customAs<Settings>(attachment.as<CustomData>(), "morale"))
            rows_.reset(attachment.slot).hitsLeft = settings->hits;
    }
    bool detach(Slot slot, const Component& type) override {
        return customAs<Settings>(std::get_if<CustomData>(&type.kind), "morale") && rows_.remove(slot);
    }

    void apply(CommandCall& call) override {
        const auto rally = customAs<Rally>(call.customCommand(), "rally");
        if (!rally) return;
        MoraleRow* row = rows_.find(call.slot);
        if (row != nullptr) *row = {call.slot, std::min(100, row->hitsLeft + rally->hits)};
        call.finish(rejectUnless(row != nullptr, "it has no morale"));
    }

    void onHurt(Slot slot, Entity /*by*/) override {
        if (MoraleRow* row = rows_.find(slot)) row->hitsLeft = std::max(0, row->hitsLeft - 1);
    }

    void run(Phase phase) override {
        if (phase != Phase::plan) return;
        for (MoraleRow& row : rows_.live()) {
            if (row.hitsLeft == 0 && !combat_.isDead(row.slot) && !std::exchange(row.routed, true))
                sim_.report(EventType::emitted, row.slot, {.name = "routed"});
        }
    }

    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const override { return isRouted(slot) ? 1 : 0; }
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override {
        if (rows_.has(slot)) values.push_back({"morale", isRouted(slot) ? "routed" : "steady"});
    }

private:
    [[nodiscard]] bool isRouted(Slot slot) const { return rows_.has(slot) && rows_.find(slot)->routed; }

    SimContext& sim_;
    const combat::CombatSystem& combat_;
    ComponentPool<MoraleRow> rows_{*this,
                                   {.tag = "morale", .dormant = Dormant::whileAsleepOrRemote, .simulated = true}};
};

} // namespace wits::morale
