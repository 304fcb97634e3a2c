// Picking whom a look examines. In a battle that sifts dozens for each look, so the first tests take no branch.
#include "core/vec2.hpp"
#include "senses/eyes.hpp"
#include "senses/sight_rules.hpp"

namespace wits::senses {

void Eyes::gather(Look& look) {
    const Symbol team = sim_.entities.team(look.sensor.slot);
    const Spot* enemy = look.sensor.nearestEnemy(look.position);
    look.target = enemy != nullptr ? enemy->who : Entity{};
    bool anyoneMayMatter = sim_.relations.hasPersonal();
    for (const Spot& spot : look.sensor.spots)
        anyoneMayMatter |= allOf(spot.attacker, spot.relation != Relation::hostile);

    for (Crowd& crowd : lineup_.crowds) {
        const Relation relation = sim_.relations.between(team, crowd.team);
        if (!crowd.dead && !anyoneMayMatter && !look.sensor.profile->mayReactTo(crowd.team, relation)) continue;
        lineup_.sort(crowd);
        gather(look, crowd, relation);
    }
}

void Eyes::gather(Look& look, const Crowd& crowd, Relation relation) const {
    const float range = std::max(
        {look.sight.range, look.sight.peripheralRange, look.sensor.profile->senses.touch.value_or(Touch{0}).range});
    const std::span<const level::SpatialGrid::Point> points = crowd.places.points();
    std::array<Glance, 64> inRange; // NOLINT(*-member-init): it is filled before it is read.
    std::size_t count = 0;
    const Vec3 reach{range, 0, range};
    crowd.places.forEachSpan(look.position - reach, look.position + reach, [&](std::size_t first, std::size_t end) {
        for (std::size_t place = first; place < end; ++place) {
            inRange[count].place = static_cast<std::uint32_t>(place);
            count += static_cast<std::size_t>(lengthSquared(Vec2::of(points[place].position - look.position)) <=
                                              squared(range));
            if (count == inRange.size()) sift(look, crowd, relation, std::span(inRange).first(std::exchange(count, 0)));
        }
    });
    if (count > 0) sift(look, crowd, relation, std::span(inRange).first(count));
}

void Eyes::sift(Look& look, const Crowd& crowd, Relation relation, std::span<Glance> inRange) const {
    if (!look.facing) look.facing = forward(look.yaw);
    const SenseProfile& profile = *look.sensor.profile;
    const float touchRange = profile.senses.touch && !crowd.dead ? profile.senses.touch->range : -1;
    std::size_t count = 0;
    for (const Glance& each : inRange) {
        const Vec3 toward = crowd.places.points()[each.place].position - look.position;
        const float distance = length(toward);
        const float ahead = dot(toward, *look.facing);
        const float level = length(Vec2::of(toward));
        const bool inFocus = allOf(distance <= look.sight.range, ahead >= level * profile.focusCosine);
        const bool inCone =
            anyOf(inFocus, allOf(distance <= look.sight.peripheralRange, ahead >= level * profile.peripheralCosine));
        const bool inTouch = distance <= touchRange;
        inRange[count] = {each.place, distance, inFocus, inCone, inTouch};
        count += static_cast<std::size_t>(anyOf(inCone, inTouch));
    }
    for (const Glance& glance : inRange.first(count)) consider(look, crowd, relation, glance);
}

void Eyes::consider(Look& look, const Crowd& crowd, Relation relation, const Glance& glance) const {
    const auto [position, slot] = crowd.places.points()[glance.place];
    if (slot == look.sensor.slot || !look.sensor.territory.contains(position)) return;
    const Figure& figure = crowd.figures[glance.place];
    const SenseProfile& profile = *look.sensor.profile;
    if (sim_.relations.hasPersonal()) relation = sim_.relation(look.sensor.slot, slot);

    Spot* known = look.sensor.spotOf(figure.who);
    Stance stance =
        profile.engagement.rules.empty()
            ? profile.stanceToward(crowd.team, relation, {}, false)
            : profile.stanceToward(crowd.team, relation, stimulusSources_.find(slot)->tags,
                                   lengthSquared(sim_.entities.pose(slot).velocity) > squared(minMovingSpeed));
    if (known != nullptr && known->attacker) stance = profile.stanceTowardAttacker();
    if (crowd.dead) stance = Stance::ignore;
    if (stance == Stance::ignore && !profile.keys && !crowd.dead) {
        if (known != nullptr) known->stance = stance;
        return;
    }

    const bool isTarget = figure.who == look.target;
    const std::uint64_t nearness = isTarget ? 0 : std::bit_cast<std::uint32_t>(glance.distance);
    Candidate candidate{
        (nearness << 32U) | (figure.who.id & UINT32_MAX), slot, glance.distance, relation, stance, glance.inFocus};
    const auto sooner = [](const Candidate& a, const Candidate& b) { return a.order < b.order; };
    if (glance.inTouch) look.touched.insertSorted(candidate, sooner);
    if (!glance.inCone || !figure.showing) return;
    if (known != nullptr) look.inCone.push(figure.who);
    if (!figure.player && !isTarget) candidate.order = figure.who.id - look.sensor.turn;
    (figure.player || isTarget ? look.first : look.rest).insertSorted(candidate, sooner);
}

} // namespace wits::senses
