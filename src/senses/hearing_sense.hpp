#pragma once

#include "nav/nav_provider.hpp"
#include "senses/sensor.hpp"

namespace wits::senses {

/// Hearing. Unlike sight, which each NPC updates only at intervals, a sound is tested against its listeners in the step
/// in which it is made, so no sound is missed.
class HearingSense {
public:
    HearingSense(SimContext& sim, const level::Level& level, nav::NavProvider& nav)
        : sim_(sim), level_(level), nav_(nav) {
        path_.points.reserve(256);
    }

    /// Resets the pathfinding budget for sound around corners. Call it once before a step's sounds.
    void resetBudget() { budget_ = sim_.settings.noiseBudget; }
    /// Tests whether a sensor hears a sound, and if so records it and returns true.
    bool tryHear(const Sound& sound, Sensor& sensor);
    /// Appends the first ray that `tryHear` will cast, if it will cast one. The caller collects these rays so that
    /// the game can cast them in one batch.
    void appendRay(const Sound& sound, const Sensor& sensor, std::vector<Ray>& rays) const;

private:
    /// Returns whether the listener attends to a sound. It ignores its own sounds, and it ignores a teammate's sound
    /// unless `Sound::alarming` is set.
    [[nodiscard]] bool listensTo(const Sensor& sensor, const Sound& sound) const;
    /// Returns the perceived strength, from 0 to 1.
    float strengthAt(Vec3 listener, const Hearing& hearing, const Sound& sound);
    /// Returns the length of a path that sound can take, or infinity if there is none or the budget is spent.
    float lengthAroundCorners(Vec3 from, Vec3 to);
    void recordSound(Sensor& sensor, const Sound& sound, float strength);

    SimContext& sim_;
    const level::Level& level_;
    nav::NavProvider& nav_;
    /// The interned values of `Spot::source`, kept so that recording a sound needs no string lookup.
    SourceNames sourceNames_;
    nav::PathResult path_;
    /// The pathfinding work that is left in this step for sound around corners.
    std::int64_t budget_ = 0;
};

} // namespace wits::senses
