#pragma once

#include "brain/brain_system.hpp"

namespace wits::brain {

/// Pairs up NPCs that meet or share a two-slot object, and has them say a dialogue's lines in turn.
class ConversationSystem final : public System {
public:
    ConversationSystem(BrainServices& services, const BrainSystem& brains);

    /// See `Mind::converse`.
    Status converse(MindImpl& tick);
    /// Gives up a conversation on meeting, if `owner` holds it.
    void leave(Slot slot, motion::RequestOwner owner) {
        if (Talker* talker = talkers_.find(slot); talker != nullptr && talker->owner == owner) {
            talker->owner = motion::noOwner;
            talker->openUntil = distantPast;
        }
    }
    [[nodiscard]] bool isTalking(Slot slot) const { return talkers_.has(slot) && talkers_.find(slot)->partner; }

    void run(Phase phase) override;
    void rebuild(EntitySpec& spec) override;
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;

private:
    struct Talker {
        Slot slot = noSlot;
        /// The node that has stopped the NPC for a conversation on meeting.
        motion::RequestOwner owner = motion::noOwner;
        Entity partner;
        /// The end of the NPC's cooldown.
        Duration readyAt;
        /// Until when its brain is willing to stop for a conversation.
        Duration openUntil = distantPast;
        bool atObject = false;
        /// Whether it has opened the conversation. The opener holds the progress: the dialogue, its next line, and when
        /// that is due.
        bool opens = false;
        std::uint32_t dialogue = 0;
        std::uint32_t line = 0;
        Duration lineAt;
    };

    static void listColumns(Columns<Talker>& columns);
    [[nodiscard]] const Conversations& settingsOf(Slot slot) const;
    [[nodiscard]] Random randomFor(Slot slot) const { return Random(hashCombine(sim_.seedOf(slot), sim_.clock.steps)); }
    /// Returns the row of an NPC that is simulated here, or null.
    Talker* findLive(Slot slot) { return talkers_.isDormant(slot) ? nullptr : talkers_.find(slot); }

    [[nodiscard]] bool isReady(const Talker& talker) const { return !talker.partner && sim_.now() >= talker.readyAt; }
    [[nodiscard]] bool mayTalk(const Talker& a, const Talker& b) const;
    /// Returns whether others could pass an NPC that stood still here.
    [[nodiscard]] bool hasRoom(Slot slot) const;
    void pairUpPassersBy();
    void begin(Talker& a, Talker& b, bool atObject);
    void proceed(Talker& talker);
    void end(Talker& talker);

    BrainServices& services_;
    SimContext& sim_;
    const BrainSystem& brains_;
    ComponentPool<Talker> talkers_{*this, {.tag = "talkers", .dormant = Dormant::whileAsleepOrRemote}, listColumns};
    /// Scratch space: the NPCs that would stop to talk.
    level::SpatialGrid passersBy_;
    Symbol talkPose_ = "talk";
};

} // namespace wits::brain
