#pragma once

#include "brain/brain_system.hpp"

namespace wits::brain {

/// Has NPCs say the lines of their presets' `barks` in answer to the events of a step. Allies in earshot take turns.
class BarkSystem final : public System {
public:
    BarkSystem(BrainServices& services, const BrainSystem& brains)
        : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), brains_(brains) {}

    void run(Phase phase) override;
    void apply(CommandCall& call) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override { replies_.remove(slot); }

private:
    /// The last line that an NPC has said in a situation.
    struct Remark {
        Symbol situation;
        Duration at;
        std::uint64_t lineHash = 0;

        friend void serialize(Columns<Remark>& columns) {
            columns.add("situation", &Remark::situation);
            columns.addTimestamp("at", &Remark::at);
            columns.add("lineHash", &Remark::lineHash);
        }
    };

    struct Speaker {
        Slot slot = noSlot;
        std::vector<Remark> remarks;
    };

    struct PendingReply {
        Slot slot = noSlot;
        Duration at;
        std::string text;
        Symbol id;
    };

    static void listReplyColumns(Columns<PendingReply>& columns);

    /// Returns the situation that an event may put its entity in, or an empty symbol.
    [[nodiscard]] Symbol situationOf(const Event& event) const;
    /// Returns whether an event that has a situation is worth a remark by its entity.
    [[nodiscard]] bool matters(Slot slot, const Event& event) const;
    void bark(Slot slot, Symbol situation);
    /// Returns the NPC's line for the situation, or null if it must keep quiet.
    [[nodiscard]] const BarkLine* chooseLine(Slot slot, Symbol situation, std::span<const BarkLine> lines,
                                             Duration cooldown) const;
    [[nodiscard]] bool isAllyInEarshot(Slot slot, Slot other) const;
    void say(Slot slot, Symbol situation, const SpeechLine& line);
    void askForReply(Slot slot, const SpeechLine& reply);
    void sayReplies();
    void forgetOldRemarks();

    BrainServices& services_;
    SimContext& sim_;
    const BrainSystem& brains_;
    ComponentPool<Speaker> speakers_{
        *this, {"speakers"}, [](Columns<Speaker>& columns) { columns.add("remarks", &Speaker::remarks); }};
    ComponentPool<PendingReply> replies_{*this, {"barkReplies"}, listReplyColumns};
    /// The situations for which any NPC has had lines. Events that lead to no such situation are not looked into.
    std::vector<Symbol> situations_;
    Symbol spotted_ = "spotted";
    Symbol lost_ = "lost";
    Symbol heard_ = "heard";
    Symbol grenade_ = "grenade";
};

} // namespace wits::brain
