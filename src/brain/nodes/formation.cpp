#include "brain/nodes/formation.hpp"

#include "brain/nodes/params.hpp"

namespace wits::brain {
namespace {

/// A squad member's assignment, as it applies at this moment.
struct FormationSlot {
    const Spot* target;
    /// The position to stand at, relative to the target.
    Vec3 offset;
    bool mayAttack;
    /// Whether the NPC fights in melee, and does not shoot or heal from a distance.
    bool melee;
};

std::optional<FormationSlot> formationSlotOf(const Mind& mind) {
    const std::optional<Advice> advice = mind.advice();
    if (!advice) return std::nullopt;
    const Spot* target = mind.spotOf(advice->target);
    const Vec3 offset = advice->position - target->position;
    static const Symbol ranged = "ranged";
    static const Symbol healer = "healer";
    const bool melee = mind.role() != ranged && mind.role() != healer;
    // If the ring is wider than the NPC's reach, the NPC steps in to strike and then out again.
    const bool stepsIn =
        melee && advice->mayAttack && length(offset) > mind.meleeRange(*target) - 0.25F && mind.readyToStrike();
    return FormationSlot{target, stepsIn ? normalized(offset) * standOffDistance(mind, *target, 0.7F) : offset,
                         advice->mayAttack, melee};
}

} // namespace

bool mustHoldAttack(const Mind& mind, float slack) {
    const std::optional<FormationSlot> slot = formationSlotOf(mind);
    if (!slot || !slot->mayAttack) return slot.has_value();
    // A running target cannot be surrounded, so the NPC attacks whenever it can.
    const float speed = length(slot->target->velocity);
    if (speed > 0.6F * mind.preset().move.run) return false;
    return groundDistance(mind.position(), slot->target->position + slot->offset) >
           slack + (slot->melee ? 0.15F : 1.5F) + 0.5F * speed;
}

bool moveToSlot(Mind& mind, Gait gait) {
    const std::optional<FormationSlot> slot = formationSlotOf(mind);
    if (!slot) return false;
    const Spot& target = *slot->target;
    const Vec3 centre = target.position + (target.present() ? flat(target.velocity) * 0.3F : Vec3{});
    const float outside = length(slot->offset) + 2.5F * mind.preset().move.radius;
    const float distance = groundDistance(mind.position(), centre);
    const float bearing = yawOf(mind.position() - centre);
    const float turn = wrapAngle(yawOf(slot->offset) - bearing);
    // The largest angle around the target that the NPC can head for without cutting through the ring. It grows with the
    // NPC's distance.
    const float clear = radians(45) + radians(40) * std::max(0.F, 1 - outside / std::max(distance, 0.1F));
    const Vec3 detour = centre + forward(bearing + std::copysign(clear, turn)) * outside;
    const bool goesRound = std::abs(turn) > clear && mind.hasLineTo(detour, Passage::walk) && mind.canReach(detour);
    gait.arriveRadius = 0.05F;
    const Vec3 goal = goesRound ? detour : centre + slot->offset;
    if (mind.moveTo(goal, gait) == Progress::walking && distance > outside + 2) {
        mind.faceAhead();
    } else {
        mind.face(target.position);
    }
    return true;
}

} // namespace wits::brain
