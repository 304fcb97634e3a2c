#pragma once

#include "playtest/detectors/npc.hpp"

namespace wits::playtest {

/// Judges how one NPC responds to damage. It reports `ignoredDamage` if a player would see no reaction at all, and
/// `freeKill` if no reaction does the NPC any good.
class UnderAttackDetector {
public:
    void observe(const Npc& npc, Observations& found);

private:
    /// A series of hits with no long pause.
    struct Encounter {
        Entity attacker;
        /// Where the attacker and the NPC were at the last hit, and when that was.
        Vec3 attackerAt;
        Vec3 hitPosition;
        Duration hitAt;
        /// What the NPC was doing before the first hit.
        Symbol stateBefore;
        Vec3 goalBefore;
        /// The net distance that the NPC has moved toward its attacker, and the extremes of it that count as progress.
        float approach = 0;
        float nearest = 0;
        float furthest = 0;
        /// The distance that it has run along a path to its attacker or to cover since that last counted.
        float pursuit = 0;
        std::optional<Duration> facesAttackerSince;
        bool hasReacted = false;
        bool hasResponded = false;
    };

    /// The damage that has gone without some kind of answer.
    struct Unanswered {
        float damage = 0;
        int hits = 0;
        Duration since;

        void add(float amount, Duration now);
    };

    /// Clears the unanswered damage if the NPC reacts or responds in this step.
    void noteAnswers(const Npc& npc);
    void noteHit(const Npc& npc, const Event& hit);
    /// Returns whether the NPC moves because of the attack, and does not just carry on with its round.
    [[nodiscard]] bool movesWithPurpose(const Npc& npc) const;
    /// Returns whether the NPC has just gained ground on its attacker, or got further away or behind cover.
    bool trackProgress(const Npc& npc);
    [[nodiscard]] bool reacts(const Npc& npc) const;
    bool hasTurnedToAttacker(const Npc& npc);
    void judge(const Npc& npc, bool wasHit, Observations& found);

    std::optional<Encounter> encounter_;
    Unanswered withoutReaction_;
    Unanswered withoutResponse_;
    /// The end of the cooldown of the NPC's last useful attack.
    Duration fightsUntil_ = distantPast;
    /// The NPC's state and goal in the step before.
    Symbol state_;
    Vec3 goal_;
};

} // namespace wits::playtest
