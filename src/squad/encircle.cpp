#include "squad/encircle.hpp"

#include "core/fixed_vector.hpp"
#include "core/geometry.hpp"

namespace wits::squad {
namespace {

constexpr float fullTurn = 2 * pi;
/// The directions in which a ring that is not whole is tried.
constexpr int spokes = 48;
constexpr float spokeAngle = fullTurn / spokes;
/// Of a ring's length, each takes up this many of its own radii.
constexpr float elbowRoom = 2.4F;
constexpr Duration turnLength = Duration::seconds(3);

using Spokes = FixedVector<float, spokes>;

/// From 0 to a full turn.
float turnFrom(float from, float to) {
    return wrapAngle(to - from - pi) + pi;
}

/// The bearings at which a fighter can stand, in order from the end of the widest stretch where it cannot.
Spokes openSpokes(const Fight& fight, const Fighter& fighter, float radius) {
    Spokes open;
    for (int spoke = 0; spoke < spokes; ++spoke) {
        const float bearing = static_cast<float>(spoke) * spokeAngle;
        if (fight.canStand(fighter, forward(bearing) * radius)) open.push(bearing);
    }
    std::size_t first = 0;
    const auto gapBefore = [&](std::size_t index) {
        return turnFrom(open[(index + open.size() - 1) % open.size()], open[index]);
    };
    for (std::size_t index = 1; index < open.size(); ++index) {
        if (gapBefore(index) > gapBefore(first) + spokeAngle / 2) first = index;
    }
    std::rotate(open.begin(), open.begin() + first, open.end());
    return open;
}

} // namespace

void Encircle::plan(Fight& fight) const {
    placeFurtherOut(fight, formRing(fight));
    takeTurns(fight);
}

float Encircle::formRing(Fight& fight) const {
    float reach = INFINITY;
    float room = 0;
    float widest = 0;
    for (const Fighter& fighter : fight.fighters) {
        if (standsBack(fighter)) continue;
        widest = std::max(widest, fighter.radius);
        reach = std::min(reach, fighter.reach);
        room += elbowRoom * fighter.radius;
    }
    if (room == 0) return 0;
    const float radius = std::max({fight.settings.radius > 0 ? fight.settings.radius : 0.75F * reach, room / fullTurn,
                                   fight.radius + widest + 0.1F});
    seatFighters(fight, radius);
    return seats_.empty() || placeAllRound(fight, radius) ? radius : placeOnArcs(fight, radius, room);
}

/// Lists them in their order round the target, which their places then keep, so that no two ways cross. Until they
/// are close, or when one is new, that is the order in which they stand.
void Encircle::seatFighters(Fight& fight, float radius) const {
    bool allPlaced = true;
    bool anyClose = false;
    seats_.clear();
    for (Fighter& fighter : fight.fighters) {
        if (standsBack(fighter)) continue;
        // One that can stand nowhere about the target leaves no gap in the ring.
        bool fits = fighter.place && fight.canStand(fighter, *fighter.place);
        for (int spoke = 0; spoke < spokes && !fits; spoke += 3)
            fits = fight.canStand(fighter, forward(static_cast<float>(spoke) * spokeAngle) * radius);
        if (!fits) {
            fighter.place.reset();
            continue;
        }
        allPlaced &= fighter.place.has_value();
        anyClose |= groundDistance(fighter.position, fight.position) < radius + 3;
        seats_.push_back({0, &fighter});
    }
    for (Seat& seat : seats_) {
        seat.bearing = yawOf(allPlaced && anyClose ? seat.fighter->place.value_or(Vec3{})
                                                   : seat.fighter->position - fight.position);
    }
    std::ranges::sort(seats_, {}, [](const Seat& seat) { return std::pair(seat.bearing, seat.fighter->entity); });
}

/// Turns an even ring to where the fighters have least far to go. Answers false if any place on it is blocked.
bool Encircle::placeAllRound(const Fight& fight, float radius) const {
    const float gap = fullTurn / static_cast<float>(seats_.size());
    float phase = 0;
    for (std::size_t index = 0; index < seats_.size(); ++index)
        phase += seats_[index].bearing - gap * static_cast<float>(index);
    phase /= static_cast<float>(seats_.size());
    for (const Seat& seat : seats_) {
        seat.fighter->place = forward(phase) * radius;
        if (!fight.canStand(*seat.fighter, forward(phase) * radius)) return false;
        phase += gap;
    }
    return true;
}

float Encircle::placeOnArcs(const Fight& fight, float radius, float room) const {
    const Fighter& widest =
        *std::ranges::max(seats_, {}, [](const Seat& seat) { return seat.fighter->radius; }).fighter;
    const auto count = static_cast<float>(seats_.size());
    Spokes open = openSpokes(fight, widest, radius);
    // Those at the two ends need room on one side only.
    const float needed =
        room * (count - 1) / count / (spokeAngle * static_cast<float>(std::max<std::size_t>(open.size(), 2) - 1));
    if (const Spokes wider = needed > radius ? openSpokes(fight, widest, std::min(needed, 2 * radius)) : Spokes();
        2 * wider.size() > open.size()) {
        open = wider;
        radius = std::min(needed, 2 * radius);
    }
    if (open.empty()) return radius;
    const float closedMiddle = open[0] - turnFrom(open.back(), open[0]) / 2;
    std::ranges::sort(seats_, {}, [&](const Seat& seat) {
        return std::pair(turnFrom(closedMiddle, seat.bearing), seat.fighter->entity);
    });
    // A gap narrower than their own spacing, such as a pillar, would leave the first and the last shoulder to shoulder.
    const auto last = static_cast<float>(open.size() - 1);
    const float margin =
        std::max(0.F, static_cast<float>(spokes) / count - turnFrom(open.back(), open[0]) / spokeAngle) / 2;
    for (std::size_t index = 0; index < seats_.size(); ++index) {
        const float along =
            count > 1 ? margin + (last - 2 * margin) * static_cast<float>(index) / (count - 1) : last / 2;
        seats_[index].fighter->place =
            forward(open[static_cast<std::size_t>(floorToInt(std::clamp(along, 0.F, last) + 0.5F))]) * radius;
    }
    return radius;
}

/// Each stays on its own side, as near to where it is as has a line to the target and room from the others.
void Encircle::placeFurtherOut(Fight& fight, float ring) const {
    constexpr float apart = 2.5F;
    for (Fighter& fighter : fight.fighters) {
        if (!standsBack(fighter)) continue;
        const float range = 0.85F * fighter.range - (fighter.role == healer_ ? ring : 0);
        const float furthest = std::max(ring + 1.5F, std::min(std::max(fighter.keepAway, ring + 3), range));
        const float bearing =
            yawOf(std::exchange(fighter.place, std::nullopt).value_or(fighter.position - fight.position));
        const auto isFree = [&](Vec3 place) {
            return std::none_of(fight.fighters.data(), &fighter, [&](const Fighter& other) {
                return standsBack(other) && other.place && length(*other.place - place) < apart;
            });
        };
        for (int attempt = 0; attempt < 2 * 24 && !fighter.place; ++attempt) {
            const int turns = (attempt % 24 + 1) / 2 * (attempt % 2 == 0 ? 1 : -1);
            const Vec3 place = forward(bearing + static_cast<float>(turns) * fullTurn / 24) *
                               (attempt < 24 ? furthest : (furthest + ring + 1.5F) / 2);
            if (isFree(place) && fight.canStand(fighter, place)) fighter.place = place;
        }
    }
}

void Encircle::takeTurns(Fight& fight) const {
    const auto attacks = [&](const Fighter& fighter) { return fighter.place && fighter.role != healer_; };
    const std::int64_t count = std::ranges::count_if(fight.fighters, attacks);
    const std::int64_t most = fight.settings.maxAttackers;
    if (most == 0 || count <= most) return;
    std::int64_t place = count - fight.now.flicks / turnLength.flicks % count * most % count;
    for (Fighter& fighter : fight.fighters) {
        if (attacks(fighter)) fighter.mayAttack = place++ % count < most;
    }
}

} // namespace wits::squad
