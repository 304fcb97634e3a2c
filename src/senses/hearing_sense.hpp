#pragma once

#include "nav/nav_provider.hpp"
#include "senses/sensor.hpp"

namespace wits::senses {

/// Hearing. Unlike sight, which each NPC updates only at intervals, a sound is tested against its listeners in the step
/// in which it is made, so no sound is missed.
class HearingSense {
public:
    /// Each perceiver that hears a sound is appended to `changed`.
    HearingSense(SimContext& sim, const level::Level& level, nav::NavProvider& nav, std::vector<Slot>& changed)
        : sim_(sim), level_(level), nav_(nav), changed_(changed) {}

    /// Resets the pathfinding budget for sound around corners. Call it once before a step's sounds.
    void resetBudget() { budget_ = sim_.settings.noiseBudget; }
    /// Queues a test of whether a sensor hears a sound. Both must stay where they are until `runTests`.
    void queueTest(const Sound& sound, Sensor& sensor);
    /// Runs the queued tests, and records what is heard in their order.
    void runTests();
    /// Appends the first ray that a test will cast, if it will cast one. The caller collects these rays so that
    /// the game can cast them in one batch.
    void appendRay(const Sound& sound, const Sensor& sensor, std::vector<Ray>& rays) const;

private:
    struct Test {
        const Sound* sound = nullptr;
        Sensor* sensor = nullptr;
        /// The perceived strength, from 0 to 1, and the pathfinding work that it took to find.
        float strength = 0;
        std::int64_t work = 0;
    };

    /// Returns whether the listener attends to a sound. It ignores its own sounds, and it ignores a teammate's sound
    /// unless `Sound::alarming` is set.
    [[nodiscard]] bool listensTo(const Sensor& sensor, const Sound& sound) const;
    /// Fills in a test's results. A job may call it.
    void measure(Test& test, std::int64_t budget);
    /// Returns the length of a path that sound can take, or infinity if none is found within `budget`.
    float lengthAroundCorners(Vec3 from, Vec3 to, std::int64_t budget, std::int64_t& work);
    void recordSound(Sensor& sensor, const Sound& sound, float strength);

    SimContext& sim_;
    const level::Level& level_;
    nav::NavProvider& nav_;
    std::vector<Slot>& changed_;
    /// The interned values of `Spot::source`, kept so that recording a sound needs no string lookup.
    SourceNames sourceNames_;
    FixedVector<Test, 128> tests_;
    PerJob<nav::PathResult> paths_;
    /// The pathfinding work that is left in this step for sound around corners.
    std::int64_t budget_ = 0;
};

} // namespace wits::senses
