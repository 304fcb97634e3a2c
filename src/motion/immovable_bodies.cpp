// How an agent deals with a body that it cannot push, when that body stands on its goal or in its way.
#include "motion/motion_system.hpp"

namespace wits::motion {
namespace {

/// An agent counts as beside a body while the gap between them is less than this, in metres.
constexpr float besideGap = 0.3F;

} // namespace

const CrowdMember* MotionSystem::findImmovableNear(const NavAgent& agent, Vec3 point, float gap) const {
    // An agent in a pile must get out of it first, and would have to test every body there.
    if (agent.avoidance.pushedAt == sim_.now() && agent.avoidance.wasInPile()) return nullptr;
    // An agent that returns to its anchor from close by has no priority, and so cannot push anyone.
    const bool canPush = agent.moveOwner != returnToAnchor || rankOf(agent.avoidance.ownPriority) != 0;
    const float height = sim_.entities.position(agent.slot).y;
    const CrowdMember* nearest = nullptr;
    float minGap = gap;
    crowd_.forEachNear(Vec2::of(point), agent.params.radius + gap, [&](std::size_t row, float toEdge) {
        const CrowdMember& other = crowd_.memberOf(row);
        const float between = toEdge - agent.params.radius;
        if (between >= minGap || other.is(AgentFlag::walking) || (canPush && !other.is(AgentFlag::fixed)) ||
            other.footHeight >= height + agent.params.height || height >= other.headHeight ||
            &agents.row(row) == &agent)
            return;
        nearest = &other;
        minGap = between;
    });
    return nearest;
}

bool MotionSystem::isBesideOccupiedGoal(const NavAgent& agent, Vec3 position) const {
    const float maxContactDistance = agent.params.radius + crowd_.layers().back().maxRadius;
    if (anyOf(!agent.onLastLeg(), agent.gait.arriveRadius >= maxContactDistance,
              lengthSquared(flat(agent.goal - position)) > squared(2 * maxContactDistance + besideGap)))
        return false;
    const CrowdMember* occupant = findImmovableNear(agent, agent.goal, -agent.gait.arriveRadius);
    return occupant != nullptr &&
           length(occupant->position - Vec2::of(position)) < agent.params.radius + occupant->radius + besideGap;
}

void MotionSystem::handleStall(NavAgent& agent, Vec3 position) {
    const CrowdMember* blocker = findImmovableNear(agent, position, besideGap);
    if (blocker == nullptr) return;
    if (agent.moveOwner == returnToAnchor) {
        arrive(agent, position);
    } else {
        blockageOutput_.push({agent.slot, agents.row(blocker->row).slot});
    }
}

} // namespace wits::motion
