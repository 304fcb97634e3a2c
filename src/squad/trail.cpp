#include "squad/trail.hpp"

#include <ranges>

namespace wits::squad {

void Trail::extend(Vec3 position, float yaw, float length) {
    constexpr float teleportDistance = 5;
    if (points_.empty() || groundDistance(points_.back(), position) > teleportDistance)
        points_ = {position - forward(yaw) * stride, position};
    if (groundDistance(points_.back(), position) < stride) return;
    points_.push_back(position);
    const std::ptrdiff_t excess = std::ssize(points_) - (ceilToInt(length / stride) + 4);
    if (excess > 0) points_.erase(points_.begin(), points_.begin() + excess);
}

Vec3 Trail::pointBehind(Vec3 head, float distance) const {
    if (distance < 0) {
        const Vec3 earlier = points_[points_.size() - std::min<std::size_t>(points_.size(), 3)];
        return head - normalized(flat(head - earlier)) * distance;
    }
    Vec3 backward;
    for (const Vec3 point : std::views::reverse(points_)) {
        const float leg = groundDistance(head, point);
        if (leg > distance) return lerp(head, point, distance / leg);
        if (leg > 0) backward = flat(point - head) / leg;
        distance -= leg;
        head = point;
    }
    return head + backward * distance;
}

Vec3 Trail::headingAt(Vec3 head, float distance) const {
    constexpr float smoothing = 1.5F;
    return normalized(flat(pointBehind(head, distance - smoothing) - pointBehind(head, distance + smoothing)));
}

Vec3 Trail::placeOf(Vec3 head, Vec3 offset) const {
    return pointBehind(head, -offset.z) + cross({0, 1, 0}, headingAt(head, -offset.z)) * offset.x;
}

} // namespace wits::squad
