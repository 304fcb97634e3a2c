#pragma once

#include "core/archive.hpp"
#include "core/geometry.hpp"

namespace wits::squad {

/// The way that a formation's leader has come. A place is measured along it, so the formation bends around corners.
class Trail {
public:
    /// The distance between two of its points, in metres.
    static constexpr float stride = 0.5F;

    /// Records the leader's position, and forgets what is more than `length` metres behind it.
    void extend(Vec3 position, float yaw, float length);
    [[nodiscard]] bool empty() const { return points_.empty(); }

    /// Returns the point that is `distance` metres behind `head`, the leader's position. The trail goes on in a
    /// straight line beyond both its ends, and must not be empty.
    [[nodiscard]] Vec3 pointBehind(Vec3 head, float distance) const;
    /// Returns the direction of travel at that point.
    [[nodiscard]] Vec3 headingAt(Vec3 head, float distance) const;
    /// Returns the position at an offset from the leader, in which +Z is ahead.
    [[nodiscard]] Vec3 placeOf(Vec3 head, Vec3 offset) const;

    friend void serialize(Columns<Trail>& columns) { columns.add("points", &Trail::points_, valid::position); }

private:
    /// The newest is at the back.
    std::vector<Vec3> points_;
};

} // namespace wits::squad
