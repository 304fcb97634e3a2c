// The detectors that watch how one NPC moves. Each `observe` is called once for each step that advances time.
#pragma once

#include "playtest/detectors/npc.hpp"

namespace wits::playtest {

class JitterDetector {
public:
    void observe(const Npc& npc, Observations& found);

private:
    /// Returns whether the NPC has just reversed after a leg that is long enough to see.
    bool reversesMove(const Npc& npc);
    /// Returns whether a standing NPC has just turned back far enough to count.
    bool reversesTurn(const Npc& npc);

    /// The direction of the last step in which the NPC moved noticeably, and the metres since it last reversed.
    Vec3 heading_;
    float leg_ = 0;
    /// The sign of its last large turn, or 0, and how far it has turned back since, in radians.
    float swing_ = 0;
    float turnedBack_ = 0;
    /// When and where it has reversed lately.
    std::vector<std::pair<Duration, Vec3>> reversals_;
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
