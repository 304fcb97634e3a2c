#include "brain/nodes/formation.hpp"

#include "brain/nodes/params.hpp"
#include "core/fixed_vector.hpp"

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

bool isWalkable(const Mind& mind, Vec3 position) {
    const std::optional<Vec3> ground = mind.randomPointNear(position, 0.05F, 0);
    return ground && groundDistance(*ground, position) < 0.1F;
}

bool isArcWalkable(const Mind& mind, Vec3 centre, float radius, float fromYaw, float toYaw) {
    const int steps = 1 + floorToInt(std::abs(toYaw - fromYaw) / radians(22));
    for (int step = 0; step < steps; ++step) {
        const float yaw = fromYaw + (toYaw - fromYaw) * static_cast<float>(step) / static_cast<float>(steps);
        if (!isWalkable(mind, centre + forward(yaw) * radius)) return false;
    }
    return true;
}

/// Returns a point at `outside` metres from `centre` to head for, if the way to `offset` would cut through the ring.
std::optional<Vec3> detourAroundRing(const Mind& mind, Vec3 centre, Vec3 offset, float outside) {
    const Vec3 toNpc = flat(mind.position() - centre);
    const float distance = length(toNpc);
    if (dot(toNpc, offset) > 0.75F * distance * length(offset)) return std::nullopt; // The angle is under 45 degrees.
    const float bearing = yawOf(toNpc);
    const float turn = wrapAngle(yawOf(offset) - bearing);
    // The largest angle around the target that the NPC can head for without cutting through the ring. It grows with the
    // NPC's distance.
    const float clear = radians(45) + radians(40) * std::max(0.F, 1 - outside / std::max(distance, 0.1F));
    const Vec3 detour = centre + forward(bearing + std::copysign(clear, turn)) * outside;
    // If the ring is broken on this side, a path may lead round the other, and the two would take turns.
    const bool goesRound = std::abs(turn) > clear && mind.hasLineTo(detour, Passage::walk) &&
                           isArcWalkable(mind, centre, outside, bearing + std::copysign(clear, turn), bearing + turn);
    return goesRound ? std::optional(detour) : std::nullopt;
}

/// Moves to `offset` from `centre`. If that is on the far side, the NPC goes around the outside of the ring.
void moveAroundRing(Mind& mind, const Spot& target, Vec3 centre, Vec3 offset, const Gait& gait) {
    const float outside = length(offset) + 2.5F * mind.preset().move.radius;
    const float distance = groundDistance(mind.position(), centre);
    const std::optional<Vec3> detour = detourAroundRing(mind, centre, offset, outside);
    if (mind.moveTo(detour.value_or(centre + offset), gait) == Progress::walking && distance > outside + 2) {
        mind.faceAhead();
    } else {
        mind.face(target.position);
    }
}

bool isMoving(Vec3 velocity) {
    return lengthSquared(velocity) > squared(0.3F);
}

/// Returns the offset from `target` of the nearest free place in reach of it, if allies block the straight way in.
std::optional<Vec3> findOpening(const Mind& mind, const Spot& target) {
    const float distance = groundDistance(mind.position(), target.position);
    const float range = mind.meleeRange(target);
    const float width = 2 * mind.preset().move.radius;
    if (distance <= range - 0.1F || distance > range + 2 * width || isMoving(target.velocity)) return std::nullopt;
    // In a mob, the nearest allies do not show which places are free.
    const std::span<const Ally> allies = mind.allies(distance + range);
    if (allies.size() == 8) return std::nullopt;

    // The position and the contact distance of each ally that is in reach of the target.
    FixedVector<std::pair<Vec3, float>, 8> attackers;
    for (const Ally& ally : allies) {
        if (groundDistance(ally.position, target.position) < range)
            attackers.push({ally.position, mind.contactDistance({ally.entity})});
    }
    const auto isFree = [&](Vec3 offset) {
        return std::ranges::none_of(attackers, [&](const auto& each) {
            return groundDistance(each.first, target.position + offset) < each.second;
        });
    };
    const Vec3 toNpc = flat(mind.position() - target.position);
    if (isFree(normalized(toNpc) * (range - 0.25F))) return std::nullopt;
    // The places do not depend on where the NPC is, so it keeps to its choice as it moves.
    std::optional<Vec3> nearest;
    static const auto directions = [] {
        std::array<Vec3, 18> all;
        for (std::size_t index = 0; index < all.size(); ++index)
            all[index] = forward(2 * pi * static_cast<float>(index) / static_cast<float>(all.size()));
        return all;
    }();
    for (const Vec3 direction : directions) {
        const Vec3 offset = direction * (range - 0.25F);
        if ((nearest && dot(offset, toNpc) <= dot(*nearest, toNpc)) || !isFree(offset)) continue;
        if (isWalkable(mind, target.position + offset)) nearest = offset;
    }
    return nearest;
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
    // Beside a wall the ring is cramped. Members that wait for a token do not shove each other to stand exactly in
    // place.
    const float radius = mind.preset().move.radius;
    const float offSlot = groundDistance(mind.position(), centre + slot->offset);
    const auto isOnSlot = [&](const Ally& ally) {
        return groundDistance(ally.position, centre + slot->offset) < 2 * radius;
    };
    const bool settles = !slot->mayAttack && offSlot > 0.06F && offSlot < 2 * radius &&
                         std::ranges::any_of(mind.allies(2 * radius + 0.25F), isOnSlot);
    gait.arriveRadius = settles ? 2 * radius : 0.05F;
    moveAroundRing(mind, target, centre, slot->offset, gait);
    return true;
}

float speedInMob(const Mind& mind, const Spot& target, float speed) {
    const bool isInMob = groundDistance(mind.position(), target.position) < mind.meleeRange(target) + 1.5F &&
                         !mind.allies(2 * mind.preset().move.radius + 0.2F).empty();
    return isInMob ? std::min(speed, length(flat(target.velocity)) + 1.25F) : speed;
}

bool moveToOpening(Mind& mind, const Spot& target, Gait gait) {
    const std::optional<Vec3> offset = findOpening(mind, target);
    gait.arriveRadius = 0.05F;
    if (offset) moveAroundRing(mind, target, target.position, *offset, gait);
    return offset.has_value();
}

} // namespace wits::brain
