// A moving box does not cut the navmesh. Agents steer around it instead, and it pushes those that it runs into.
#include "motion/motion_system.hpp"
#include "nav/gate.hpp"

namespace wits::motion {
namespace {

/// How far ahead an agent looks for a moving box, in metres.
constexpr float boxLookAhead = 2.5F;

/// A box as seen from above, grown by an agent's radius.
class Footprint {
public:
    Footprint(const level::Obb& box, float margin) : centre_(Vec2::of(box.centre)) {
        const std::array<Vec3, 4> corners = box.footprint();
        const Vec2 side = Vec2::of(corners[3] - corners[0]);
        const Vec2 other = Vec2::of(corners[1] - corners[0]);
        axis_ = length(side) > 1e-4F ? normalized(side) : normalized(other).right();
        half_ = {length(side) / 2 + margin, length(other) / 2 + margin};
    }

    /// Returns the shortest move that takes a point outside, which is zero if it is outside already.
    [[nodiscard]] Vec2 exitFrom(Vec2 point) const {
        const Vec2 local = toLocal(point);
        const Vec2 depth{half_.x - std::abs(local.x), half_.z - std::abs(local.z)};
        if (depth.x <= 0 || depth.z <= 0) return {};
        return depth.x < depth.z ? axis_ * std::copysign(depth.x, local.x)
                                 : axis_.right() * std::copysign(depth.z, local.z);
    }

    [[nodiscard]] bool isCrossedBy(Vec2 from, Vec2 to) const {
        return nav::overlapOf({-half_.toVec3(), half_.toVec3()}, toLocal(from).toVec3(), toLocal(to).toVec3())
            .has_value();
    }

    /// Returns the direction past the box that is nearer to `heading`: a tangent from `point` to one of its corners.
    [[nodiscard]] Vec2 wayAround(Vec2 point, Vec2 heading) const {
        constexpr float clearance = 0.15F;
        const Vec2 toward = normalized(centre_ - point);
        std::array<Vec2, 2> tangents{toward, toward};
        for (const Vec2 signs : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
            const Vec2 corner =
                centre_ + axis_ * (signs.x * (half_.x + clearance)) + axis_.right() * (signs.z * (half_.z + clearance));
            const Vec2 direction = normalized(corner - point);
            Vec2& tangent = tangents[dot(direction, toward.right()) > 0 ? 0 : 1];
            // A corner that the agent is at, or has just passed, does not count.
            const bool isPassed = length(corner - point) < 2 * clearance || dot(direction, heading) < -0.5F;
            if (!isPassed && dot(direction, toward) < dot(tangent, toward)) tangent = direction;
        }
        if (tangents[0].x == toward.x || tangents[1].x == toward.x) return tangents[tangents[0].x == toward.x ? 1 : 0];
        return tangents[dot(tangents[0], heading) >= dot(tangents[1], heading) ? 0 : 1];
    }

private:
    [[nodiscard]] Vec2 toLocal(Vec2 point) const {
        return {dot(point - centre_, axis_), dot(point - centre_, axis_.right())};
    }

    Vec2 centre_;
    Vec2 axis_;
    Vec2 half_;
};

} // namespace

void MotionSystem::forEachAgentNearMovingBox(FunctionRef<void(const level::Obb&, NavAgent&, CrowdMember&)> visit) {
    for (const level::BoxMotion& motion : level_.boxMotions()) {
        const level::Obstacle* obstacle = level_.obstacles().find(motion.slot);
        if (!motion.isMoving() || obstacle == nullptr || !obstacle->blocksPassage(Passage::walk)) continue;
        const level::Aabb bounds = obstacle->box.bounds();
        // The corner of a footprint that is grown by a radius lies up to 1.5 radii from the box.
        const float reach = length(flat(bounds.size())) / 2 + 0.5F * crowd_.layers().back().maxRadius + boxLookAhead;
        crowd_.forEachNear(Vec2::of(bounds.centre()), reach, [&](std::size_t row, float /*gap*/) {
            NavAgent& agent = agents.row(row);
            CrowdMember& member = crowd_.memberOf(row);
            const float stepHeight = agent.params.fly > 0 ? 0 : 0.2F;
            if (!agent.onLink && !agent.params.dead && bounds.high.y > member.footHeight + stepHeight &&
                bounds.low.y < member.footHeight + agent.params.height)
                visit(obstacle->box, agent, member);
        });
    }
}

void MotionSystem::steerAroundMovingBoxes() {
    forEachAgentNearMovingBox([](const level::Obb& box, NavAgent& agent, CrowdMember& member) {
        if (member.desiredDisplacement.isZero()) return;
        const Footprint footprint(box, member.radius);
        const Vec2 heading = normalized(member.desiredDisplacement);
        const Vec2 ahead = member.position + heading * std::min(boxLookAhead, member.distanceToCorner);
        if (!footprint.isCrossedBy(member.position + heading * 0.01F, ahead)) return;
        member.desiredDisplacement = footprint.wayAround(member.position, heading) * length(member.desiredDisplacement);
        agent.offPath = true;
    });
}

void MotionSystem::pushOutOfMovingBoxes() {
    forEachAgentNearMovingBox([&](const level::Obb& box, NavAgent& agent, CrowdMember& /*member*/) {
        Vec3& position = sim_.entities.pose(agent.slot).position;
        const Vec2 exit = Footprint(box, agent.params.radius).exitFrom(Vec2::of(position));
        // The game places its own bodies, and a player who is not walking by command.
        if (exit.isZero() || agent.params.movedBy == Agency::host || (agent.params.fixed() && !agent.followsPath()))
            return;
        position = nav_.moveAlongSurface(position, position + exit.toVec3(), agent.params);
        agent.offPath = true;
    });
}

} // namespace wits::motion
