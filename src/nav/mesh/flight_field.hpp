#pragma once

#include <Recast.h>

namespace wits::nav {

/// The measures of a flying agent, in voxels.
struct FlightSize {
    /// The distance from the floor to the underside of its body.
    int altitude;
    int height;
    /// Floors that differ by no more than this count as one level.
    int climb;
    /// The widest gap or low wall that it crosses without changing its height.
    int maxGap;
};

/// Fills `levels` with a thin walkable span at the underside of the agent wherever it can fly, so that the rest of
/// Recast's pipeline can treat the air as a floor. The agent keeps its altitude above a floor, and keeps its level over
/// a gap or a low wall between two floors. `levels` is smaller than `solid` by `maxGap` on each side.
bool buildFlightField(rcContext& context, const rcHeightfield& solid, FlightSize size, rcHeightfield& levels);

} // namespace wits::nav
