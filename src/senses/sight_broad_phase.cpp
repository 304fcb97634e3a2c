// The broad phase of sight, which selects the candidates for ray tests. In a battle each update filters dozens of
// targets, so the range and cone tests are branchless.
#include "core/vec2.hpp"
#include "senses/sight_rules.hpp"
#include "senses/sight_sense.hpp"

namespace wits::senses {

void SightSense::gatherCandidates(SightQuery& query) {
    const Symbol team = sim_.entities.team(query.sensor.slot);
    bool testAllTeams = sim_.relations.hasOverrides();
    for (const Spot& spot : query.sensor.spots)
        testAllTeams |= allOf(spot.attacker, spot.relation != Relation::hostile);

    for (TeamBucket& bucket : targets_.buckets) {
        const Relation relation = sim_.relations.between(team, bucket.team);
        if (!bucket.dead && !testAllTeams && !query.sensor.profile->mayReactTo(bucket.team, relation)) continue;
        targets_.ensureIndexed(bucket);
        gatherCandidates(query, bucket, relation);
    }
}

void SightSense::gatherCandidates(SightQuery& query, const TeamBucket& bucket, Relation relation) const {
    const float range = std::max(
        {query.sight.range, query.sight.peripheralRange, query.sensor.profile->senses.touch.value_or(Touch{0}).range});
    std::array<std::uint32_t, 64> inRange; // NOLINT(*-member-init): it is filled before it is read.
    std::size_t count = 0;
    bucket.grid.scan(query.position, range, [&](std::size_t index) {
        inRange[count++] = static_cast<std::uint32_t>(index);
        if (count == inRange.size())
            testCones(query, bucket, relation, std::span(inRange).first(std::exchange(count, 0)));
    });
    if (count > 0) testCones(query, bucket, relation, std::span(inRange).first(count));
}

void SightSense::testCones(SightQuery& query, const TeamBucket& bucket, Relation relation,
                           std::span<const std::uint32_t> inRange) const {
    if (!query.facing) {
        query.facing = forward(query.yaw);
        if (const Spot* enemy = query.sensor.nearestEnemy(query.position)) query.nearestEnemy = enemy->who;
    }
    const SenseProfile& profile = *query.sensor.profile;
    const float touchRange = profile.senses.touch && !bucket.dead ? profile.senses.touch->range : -1;
    std::array<float, 64> distances; // NOLINT(*-member-init): it is filled before it is read.
    std::uint64_t inFocus = 0;
    std::uint64_t inCone = 0;
    std::uint64_t inTouch = 0;
    for (std::size_t first = 0; first < inRange.size(); first += 4) {
        const auto pointAt = [&](std::size_t lane) {
            return std::bit_cast<Float4>(bucket.grid.points()[inRange[std::min(first + lane, inRange.size() - 1)]]);
        };
        auto [x, y, z, items] = std::array{pointAt(0), pointAt(1), pointAt(2), pointAt(3)};
        transpose(x, y, z, items);
        const Vec2Of<Float4> toward{x - query.position.x, z - query.position.z};
        const Float4 above = y - query.position.y;
        const Float4 distance = squareRoot(toward.x * toward.x + above * above + toward.z * toward.z);
        const Float4 ahead = toward.x * query.facing->x + toward.z * query.facing->z;
        const auto within = [&](float range, float cosine) {
            return std::uint64_t{bitsOf((distance <= range) & (ahead >= length(toward) * cosine))} << first;
        };
        inFocus |= within(query.sight.range, profile.focusCosine);
        inCone |= within(query.sight.peripheralRange, profile.peripheralCosine);
        inTouch |= std::uint64_t{bitsOf(distance <= touchRange)} << first;
        std::ranges::copy(distance.values(), distances.begin() + first);
    }
    inCone |= inFocus;
    for (std::uint64_t left = (inCone | inTouch) & (UINT64_MAX >> (64 - inRange.size())); left != 0; left &= left - 1) {
        const int at = std::countr_zero(left);
        const auto has = [&](std::uint64_t bits) { return ((bits >> at) & 1U) != 0; };
        addCandidate(query, bucket, relation, {inRange[at], distances[at], has(inFocus), has(inCone), has(inTouch)});
    }
}

void SightSense::addCandidate(SightQuery& query, const TeamBucket& bucket, Relation relation,
                              const ViewTest& view) const {
    const auto [position, slot] = bucket.grid.points()[view.index];
    const TargetSummary& summary = bucket.summaries[view.index];
    Spot* known = query.sensor.spotOf(summary.who);
    const bool isAttacker = known != nullptr && known->attacker;
    if (slot == query.sensor.slot || (!isAttacker && !query.sensor.territory.contains(position))) return;
    const SenseProfile& profile = *query.sensor.profile;
    if (sim_.relations.hasOverrides()) relation = sim_.relation(query.sensor.slot, slot);

    Stance stance =
        profile.engagement.rules.empty()
            ? profile.stanceToward(bucket.team, relation, {}, false)
            : profile.stanceToward(bucket.team, relation, stimulusSources_.find(slot)->tags,
                                   lengthSquared(sim_.entities.pose(slot).velocity) > squared(minMovingSpeed));
    if (isAttacker) stance = profile.stanceTowardAttacker();
    if (bucket.dead) stance = Stance::ignore;
    if (stance == Stance::ignore && !profile.keys && !bucket.dead) {
        if (known != nullptr) known->stance = stance;
        return;
    }

    const bool isTarget = summary.who == query.nearestEnemy || isAttacker || (known != nullptr && known->attended);
    const std::uint64_t distanceBits = isTarget ? 0 : std::bit_cast<std::uint32_t>(view.distance);
    Candidate candidate{
        (distanceBits << 32U) | (summary.who.id & UINT32_MAX), slot, view.distance, relation, stance, view.inFocus};
    if (view.inTouch) query.touched.insert(candidate);
    if (!view.inCone || !summary.visible) return;
    if (known != nullptr) query.inCone |= std::uint64_t{1} << (known - query.sensor.spots.begin());
    if (!summary.player && !isTarget) candidate.order = summary.who.id - query.sensor.roundRobinId;
    (summary.player || isTarget ? query.priority : query.others).insert(candidate);
}

} // namespace wits::senses
