// Motion updates, which are most of a room's traffic. Each is quantized and bit-packed into about five bytes.
#pragma once

#include "net/protocol/wire.hpp"

namespace wits::net {

/// An agent's position and velocity at one time. Both ends extrapolate from it in the same way, so no update is needed
/// while the prediction holds.
struct DeadReckoningState {
    Vec3 position;
    Vec3 velocity;
    float yaw = 0;
    /// By the authority's clock.
    Duration time;

    [[nodiscard]] Vec3 positionAt(Duration now) const;
    /// Returns whether both states are at rest with the same pose.
    [[nodiscard]] bool restsAt(const DeadReckoningState& other) const {
        return position == other.position && yaw == other.yaw && velocity == Vec3{} && other.velocity == Vec3{};
    }
    /// Returns the state as the receiver will decode it. A yaw within `yawTolerance` radians of the direction of travel
    /// becomes that direction, which need not be sent.
    [[nodiscard]] DeadReckoningState quantized(float yawTolerance) const;
};

/// The most states in one datagram. At their typical size they fill half an IP packet.
inline constexpr std::size_t maxMotionBatch = 128;

/// Sorted by ascending entity id.
using MotionBatch = std::vector<std::pair<Entity, DeadReckoningState>>;

/// The states must be quantized. The closer together they are, the fewer bits each takes.
void writeMotionBatch(WireWriter& out, const MotionBatch& batch);
MotionBatch readMotionBatch(WireReader& in, Duration time);

} // namespace wits::net
