// The detectors that watch what one NPC decides and whom it attacks.
#pragma once

#include "playtest/detectors/npc.hpp"

namespace wits::playtest {

class StateFlickerDetector {
public:
    void observe(const Npc& npc, Observations& found);

private:
    RateCounter changes_;
};

class TargetThrashDetector {
public:
    void observe(const Npc& npc, Observations& found);

private:
    /// Follows one sign of whom the NPC is after, and counts how often that goes back to a recent target.
    class Focus {
    public:
        void observe(const Npc& npc, Entity target, Observations& found);

    private:
        /// The most recent comes first.
        std::array<Entity, 3> targets_;
        RateCounter returns_;
    };

    // A custom brain need not use target selection, so its moves and attacks are followed too.
    Focus selected_;
    Focus pursued_;
    Focus attacked_;
};

class FutileAttackDetector {
public:
    void observe(const Npc& npc, Observations& found);

private:
    void observeSlam(const Npc& npc, Observations& found);

    /// The number of slams in a row that have hit nobody, while no enemy moved.
    int emptySlams_ = 0;
    /// The number of futile attacks in a row on `target_`, which has stood at `targetAt_` throughout.
    int count_ = 0;
    Entity target_;
    Vec3 targetAt_;
};

class FriendlyFireDetector {
public:
    void observe(const Npc& npc, Observations& found);

private:
    RateCounter hits_;
};

} // namespace wits::playtest
