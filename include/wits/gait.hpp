#pragma once

#include "wits/types.hpp"

namespace wits {

/// How a move is going. The last three each fire their event once.
enum class Progress : std::uint8_t { idle = 0, walking = 1, arrived = 2, unreachable = 3, stuck = 4 };

/// How to go somewhere.
struct Gait {
    float speed = 2.5F;
    /// It stops this far from its goal.
    float arriveRadius = 0.5F;
    float waypointRadius = 0.3F;
    /// False keeps `arrived` from firing, for a goal that is only followed.
    bool reportsArrival = true;
    /// A goal that moves is routed to again no more often than this.
    Duration repathInterval = Duration::seconds(0.5);
};

} // namespace wits
