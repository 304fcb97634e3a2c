// Where bodies are going, in about five bytes each. These are most of what a room sends.
#pragma once

#include "net/wire.hpp"

namespace wits::net {

/// Where a body was and how it was going. Both ends reckon on from it alike, so nothing need be sent while that holds.
struct Course {
    Vec3 position;
    Vec3 velocity;
    float yaw = 0;
    /// By its runner's clock.
    Duration time;

    [[nodiscard]] Vec3 positionAt(Duration now) const;
    [[nodiscard]] bool restsAs(const Course& other) const {
        return position == other.position && yaw == other.yaw && velocity == Vec3{} && other.velocity == Vec3{};
    }
    /// As it will read at the other end. A yaw within `yawSlack` of the way that it goes becomes that, which is free.
    [[nodiscard]] Course rounded(float yawSlack) const;
};

/// In one datagram. At their usual length these take half a packet.
inline constexpr std::size_t mostCourses = 128;

/// In rising order of entity.
using Courses = std::vector<std::pair<Entity, Course>>;

/// They must be rounded. The closer together they are, the fewer bits each takes.
void writeCourses(WireWriter& out, const Courses& courses);
Courses readCourses(WireReader& in, Duration time);

} // namespace wits::net
