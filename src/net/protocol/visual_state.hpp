// The delta encoding of an entity's visual state.
#pragma once

#include "net/protocol/dead_reckoning.hpp"
#include "world/network_access.hpp"

namespace wits::net {

using world::VisualState;

/// Unquantized motion that is sent reliably: at first, on coming to rest, and after a teleport.
struct PoseKeyframe {
    DeadReckoningState motion;
    bool teleported = false;
};

/// Writes the fields that differ from `baseline`, or from the defaults if there is none.
void writeVisualState(WireWriter& out, const std::optional<VisualState>& baseline, const VisualState& visual,
                      const std::optional<PoseKeyframe>& keyframe);
/// Applies a delta to `visual`, and returns the keyframe that came with it, if any.
std::optional<PoseKeyframe> readVisualState(WireReader& in, VisualState& visual, Duration time);

} // namespace wits::net
