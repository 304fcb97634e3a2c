// The detectors that watch how one NPC moves. Each `observe` is called once for each step that advances time.
#pragma once

#include "playtest/detectors/npc.hpp"

namespace wits::playtest {

class JitterDetector {
public:
    void observe(const Npc& npc, Observations& found);

private:
    /// The direction of the last step in which the NPC moved noticeably.
    Vec3 heading_;
    /// The angle that it has turned since it last reversed its turning, in radians.
    float swing_ = 0;
    RateCounter reversals_;
    RateCounter turnReversals_;
};

class StuckDetector {
public:
    void observe(const Npc& npc, Observations& found);

private:
    /// Steering has no path to measure progress along, so this notes where and when the NPC last made any.
    Vec3 anchor_;
    std::optional<Duration> anchoredAt_;
};

class InsideGeometryDetector {
public:
    void observe(const Npc& npc, Observations& found);

private:
    Duration nextTest_;
    /// The number of tests in a row that have found the NPC inside.
    int count_ = 0;
};

class WaypointDetector {
public:
    void observe(const Npc& npc, Observations& found);

private:
    bool checkedRoute_ = false;
    std::optional<Vec3> reported_;
};

} // namespace wits::playtest
