#include "squad/encircle.hpp"

#include "core/fixed_vector.hpp"
#include "core/geometry.hpp"
#include "core/sort.hpp"

namespace wits::squad {
namespace {

constexpr float fullTurn = 2 * pi;
/// The number of directions that are sampled when part of the ring is blocked.
constexpr int sampleCount = 48;
constexpr float sampleAngle = fullTurn / sampleCount;
/// The length of ring that a fighter needs, in multiples of its radius.
constexpr float spacingInRadii = 2.4F;
/// How long a group of fighters keeps the attack tokens.
constexpr Duration tokenDuration = Duration::seconds(3);

using Angles = FixedVector<float, sampleCount>;

/// Returns the angle from one yaw to another, from 0 to a full turn.
float angleFrom(float from, float to) {
    return wrapAngle(to - from - pi) + pi;
}

/// Returns the sampled angles at which a fighter can stand, in order from the end of the widest blocked arc.
Angles openAngles(const Fight& fight, const Fighter& fighter, float radius) {
    Angles open;
    for (int sample = 0; sample < sampleCount; ++sample) {
        const float angle = static_cast<float>(sample) * sampleAngle;
        if (fight.canStand(fighter, forward(angle) * radius)) open.push(angle);
    }
    std::size_t first = 0;
    const auto gapBefore = [&](std::size_t index) {
        return angleFrom(open[(index + open.size() - 1) % open.size()], open[index]);
    };
    for (std::size_t index = 1; index < open.size(); ++index) {
        if (gapBefore(index) > gapBefore(first) + sampleAngle / 2) first = index;
    }
    std::rotate(open.begin(), open.begin() + first, open.end());
    return open;
}

} // namespace

void Encircle::plan(Fight& fight) const {
    placeBackLine(fight, formRing(fight));
    grantAttackTokens(fight);
}

float Encircle::formRing(Fight& fight) const {
    float reach = INFINITY;
    float neededLength = 0;
    float maxRadius = 0;
    for (const Fighter& fighter : fight.fighters) {
        if (isBackLine(fighter)) continue;
        maxRadius = std::max(maxRadius, fighter.radius);
        reach = std::min(reach, fighter.reach);
        neededLength += spacingInRadii * fighter.radius;
    }
    if (neededLength == 0) return 0;
    const float radius = std::max({fight.settings.radius > 0 ? fight.settings.radius : 0.75F * reach,
                                   neededLength / fullTurn, fight.radius + maxRadius + 0.1F});
    assignSlots(fight, radius);
    return slots_.empty() || placeOnFullRing(fight, radius) ? radius : placeOnArcs(fight, radius, neededLength);
}

/// Sorts the melee fighters by their angle around the target. Their places keep this order, so no two paths cross. The
/// angles are those of their previous places, or of their positions if none is close yet or if one is new.
void Encircle::assignSlots(Fight& fight, float radius) const {
    bool allPlaced = true;
    bool anyClose = false;
    slots_.clear();
    for (Fighter& fighter : fight.fighters) {
        if (isBackLine(fighter)) continue;
        // A fighter that can stand nowhere around the target gets no slot, so it leaves no gap in the ring.
        bool fits = fighter.place && fight.canStand(fighter, *fighter.place);
        for (int sample = 0; sample < sampleCount && !fits; sample += 3)
            fits = fight.canStand(fighter, forward(static_cast<float>(sample) * sampleAngle) * radius);
        if (!fits) {
            fighter.place.reset();
            continue;
        }
        allPlaced &= fighter.place.has_value();
        anyClose |= groundDistance(fighter.position, fight.position) < radius + 3;
        slots_.push_back({0, &fighter});
    }
    for (RingSlot& slot : slots_) {
        slot.angle = yawOf(allPlaced && anyClose ? slot.fighter->place.value_or(Vec3{})
                                                 : slot.fighter->position - fight.position);
    }
    sortBy(slots_, [](const RingSlot& slot) { return std::pair(slot.angle, slot.fighter->entity); });
}

/// Spaces the fighters evenly on a ring, rotated to minimize their travel. Returns false if any place is blocked.
bool Encircle::placeOnFullRing(const Fight& fight, float radius) const {
    const float gap = fullTurn / static_cast<float>(slots_.size());
    float phase = 0;
    for (std::size_t index = 0; index < slots_.size(); ++index)
        phase += slots_[index].angle - gap * static_cast<float>(index);
    phase /= static_cast<float>(slots_.size());
    for (const RingSlot& slot : slots_) {
        slot.fighter->place = forward(phase) * radius;
        if (!fight.canStand(*slot.fighter, forward(phase) * radius)) return false;
        phase += gap;
    }
    return true;
}

/// Spreads the fighters over the open arcs of the ring, which it widens if they are crowded. Returns the radius.
float Encircle::placeOnArcs(const Fight& fight, float radius, float neededLength) const {
    const Fighter& widest =
        *std::ranges::max(slots_, {}, [](const RingSlot& slot) { return slot.fighter->radius; }).fighter;
    const auto count = static_cast<float>(slots_.size());
    Angles open = openAngles(fight, widest, radius);
    // The fighters at the two ends need space on one side only.
    const float needed = neededLength * (count - 1) / count /
                         (sampleAngle * static_cast<float>(std::max<std::size_t>(open.size(), 2) - 1));
    if (const Angles wider = needed > radius ? openAngles(fight, widest, std::min(needed, 2 * radius)) : Angles();
        2 * wider.size() > open.size()) {
        open = wider;
        radius = std::min(needed, 2 * radius);
    }
    if (open.empty()) return radius;
    const float blockedMiddle = open[0] - angleFrom(open.back(), open[0]) / 2;
    sortBy(slots_,
           [&](const RingSlot& slot) { return std::pair(angleFrom(blockedMiddle, slot.angle), slot.fighter->entity); });
    // Without a margin, a gap narrower than the spacing, such as a pillar, would crowd the first and the last fighter.
    const auto last = static_cast<float>(open.size() - 1);
    const float margin =
        std::max(0.F, static_cast<float>(sampleCount) / count - angleFrom(open.back(), open[0]) / sampleAngle) / 2;
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        const float along =
            count > 1 ? margin + (last - 2 * margin) * static_cast<float>(index) / (count - 1) : last / 2;
        slots_[index].fighter->place =
            forward(open[static_cast<std::size_t>(floorToInt(std::clamp(along, 0.F, last) + 0.5F))]) * radius;
    }
    return radius;
}

/// Places ranged fighters and healers. Each gets the free place nearest to its own angle that has a line of fire.
void Encircle::placeBackLine(Fight& fight, float ring) const {
    constexpr float minSpacing = 2.5F;
    for (Fighter& fighter : fight.fighters) {
        if (!isBackLine(fighter)) continue;
        const float range = 0.85F * fighter.range - (fighter.role == healer_ ? ring : 0);
        const float furthest = std::max(ring + 1.5F, std::min(std::max(fighter.keepAway, ring + 3), range));
        const float angle =
            yawOf(std::exchange(fighter.place, std::nullopt).value_or(fighter.position - fight.position));
        const auto isFree = [&](Vec3 place) {
            return std::none_of(fight.fighters.data(), &fighter, [&](const Fighter& other) {
                return isBackLine(other) && other.place && length(*other.place - place) < minSpacing;
            });
        };
        for (int attempt = 0; attempt < 2 * 24 && !fighter.place; ++attempt) {
            const int turns = (attempt % 24 + 1) / 2 * (attempt % 2 == 0 ? 1 : -1);
            const Vec3 place = forward(angle + static_cast<float>(turns) * fullTurn / 24) *
                               (attempt < 24 ? furthest : (furthest + ring + 1.5F) / 2);
            if (isFree(place) && fight.canStand(fighter, place)) fighter.place = place;
        }
    }
}

/// Rotates the attack tokens among the fighters, if the squad limits its simultaneous attackers.
void Encircle::grantAttackTokens(Fight& fight) const {
    const auto attacks = [&](const Fighter& fighter) { return fighter.place && fighter.role != healer_; };
    const std::int64_t count = std::ranges::count_if(fight.fighters, attacks);
    const std::int64_t maxAttackers = fight.settings.maxAttackers;
    if (maxAttackers == 0 || count <= maxAttackers) return;
    std::int64_t order = count - fight.now.flicks / tokenDuration.flicks % count * maxAttackers % count;
    for (Fighter& fighter : fight.fighters) {
        if (attacks(fighter)) fighter.mayAttack = order++ % count < maxAttackers;
    }
}

} // namespace wits::squad
