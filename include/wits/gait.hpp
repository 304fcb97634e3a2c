#pragma once

#include "wits/types.hpp"

namespace wits {

/// The status of a move. `arrived`, `unreachable` and `stuck` each fire the event of the same name once.
enum class Progress : std::uint8_t {
    idle = 0,        ///< No move is in progress.
    walking = 1,     ///< The NPC is following a path, or waiting for one.
    arrived = 2,     ///< The NPC has reached the goal.
    unreachable = 3, ///< No path leads to the goal.
    stuck = 4,       ///< The NPC has made no progress for 5 s.
};

/// Movement parameters for `Mind::moveTo` and `Mind::follow`.
struct Gait {
    /// Metres per second. Must be greater than 0.
    float speed = 2.5F;
    /// The distance from the goal at which the NPC stops, in metres.
    float arriveRadius = 0.5F;
    /// The distance from a path corner at which the NPC turns toward the next, in metres.
    float waypointRadius = 0.3F;
    /// Set to false to suppress the `arrived` event, as when following a moving target.
    bool reportsArrival = true;
    /// The minimum time between two path searches for a goal that moves.
    Duration repathInterval = Duration::seconds(0.5);
};

} // namespace wits
