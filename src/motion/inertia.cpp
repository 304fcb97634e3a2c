#include "motion/inertia.hpp"

namespace wits::motion {
namespace {

/// Returns the turn radius that an agent has room for, on its way to its next corner.
float radiusWithRoom(float radius, float turn, Vec3 heading, const NavAgent& agent, Vec3 position,
                     nav::NavProvider& nav) {
    const float sideways = std::abs(turn) < pi / 2 ? std::abs(sine(turn)) : 1;
    // An agent would circle for ever around a corner that is inside its turning circle.
    if (!agent.steering && !agent.corners.empty())
        radius = std::min(radius, 0.45F * groundDistance(position, agent.corners.back()) / std::max(sideways, 1e-3F));
    for (int halvings = 0; halvings < 4; ++halvings, radius /= 2) {
        // The arc is judged by the corners of a box around it.
        const Vec3 ahead = heading * (radius * sideways);
        const Vec3 aside = Vec3{heading.z, 0, -heading.x} * std::copysign(radius * (1 - cosine(turn)), turn);
        const auto isOpen = [&](Vec3 offset) {
            return length(offset) < 0.05F ||
                   nav.canWalkStraight(position, nav.projectToGround(position + offset, agent.params), agent.params);
        };
        if (isOpen(ahead) && isOpen(ahead + aside)) return radius;
    }
    return 0;
}

} // namespace

Vec2 Inertia::limit(Vec2 desired, float distanceToStop, const NavAgent& agent, const Pose& pose, nav::NavProvider& nav,
                    float seconds) const {
    // The game may be a frame behind with an agent that it moves, so the last request counts and not the last pose.
    const Vec2 last = Vec2::of(agent.params.movedBy == Agency::host ? agent.wantedVelocity : pose.velocity) * seconds;
    const float maxChange = acceleration > 0 ? acceleration * seconds * seconds : INFINITY;
    // Plan to brake a little less hard than is possible, which leaves some acceleration for steering.
    if (acceleration > 0) desired = clampLength(desired, std::sqrt(2 * 0.8F * acceleration * distanceToStop) * seconds);
    if (turnRadius > 0 && !desired.isZero()) {
        const float heading = length(last) > 1e-5F ? yawOf(last.toVec3()) : pose.yaw;
        const float wanted = yawOf(desired.toVec3());
        const float turn = wrapAngle(wanted - heading);
        const float radius = radiusWithRoom(turnRadius, turn, forward(heading), agent, pose.position, nav);
        float travel = std::min(length(desired), length(last) + maxChange);
        // A sharp turn needs most of the acceleration, so the agent slows down for it.
        if (acceleration > 0 && std::abs(turn) > 0.3F)
            travel = std::min(travel, std::max(std::sqrt(0.8F * maxChange * radius), maxChange));
        desired = Vec2::of(forward(turnToward(heading, wanted, travel / std::max(radius, 1e-4F)))) * travel;
    }
    return length(desired - last) > maxChange ? last + normalized(desired - last) * maxChange : desired;
}

} // namespace wits::motion
