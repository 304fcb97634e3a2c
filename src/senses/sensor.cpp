#include "senses/sensor.hpp"

#include "model/field_tables.hpp"

namespace wits::senses {

float alertness(const Sensor& sensor, Duration now) {
    // The alertness from a stimulus that is not a sighting lies between these two.
    constexpr float minSuspicion = 0.3F;
    constexpr float maxSuspicion = 0.9F;
    float highest = 0;
    for (const Spot& spot : sensor.spots) {
        if (spot.stance == Stance::ignore && !spot.alarming) continue;
        if ((spot.sighting || spot.touching) && !spot.dead) return 1;
        const float suspicion = minSuspicion + (maxSuspicion - minSuspicion) * spot.strengthAt(now);
        highest = std::max(highest, spot.dealtWith ? suspicion * 0.5F * spot.strengthAt(now) : suspicion);
    }
    return highest;
}

Vec3 Territory::nearest(Vec3 point) const {
    if (leash == nullptr) return point;
    if (leash->polygon.empty()) {
        return groundDistance(point, centre) <= leash->radius
                   ? point
                   : raised(flat(centre) + normalized(flat(point - centre)) * leash->radius, point.y);
    }
    // The even-odd rule decides whether the point is inside. The same loop finds the nearest point on an edge.
    bool inside = false;
    Vec3 best = leash->polygon.front();
    Vec3 from = leash->polygon.back();
    for (const Vec3 to : leash->polygon) {
        const Vec3 edge = flat(to - from);
        if ((from.z > point.z) != (to.z > point.z) && point.x < from.x + edge.x * (point.z - from.z) / edge.z)
            inside = !inside;
        const Vec3 onEdge =
            from + edge * std::clamp(dot(point - from, edge) / std::max(lengthSquared(edge), 1e-9F), 0.F, 1.F);
        if (groundDistance(onEdge, point) < groundDistance(best, point)) best = onEdge;
        from = to;
    }
    return inside ? point : raised(flat(best), point.y);
}

const Spot* Sensor::nearestEnemy(Vec3 position) const {
    // A non-negative float sorts as its bits do, and the minimum of integers is found without a branch.
    std::uint64_t minKey = UINT64_MAX;
    for (std::size_t index = 0; index < spots.size(); ++index) {
        const Spot& spot = spots[index];
        const float squaredDistance = lengthSquared(spot.position - position);
        const bool eligible =
            allOf(anyOf(allOf(spot.sighting, spot.inView), spot.touching), spot.stance == Stance::attack);
        minKey = std::min(
            minKey, select<std::uint64_t>(eligible,
                                          (std::uint64_t{std::bit_cast<std::uint32_t>(squaredDistance)} << 32U) | index,
                                          UINT64_MAX));
    }
    return minKey != UINT64_MAX ? &spots[minKey & UINT32_MAX] : nullptr;
}

Sound namedSound(Symbol kind, Vec3 position, Relations::Key by) {
    const NoiseKind* named = findNoiseKind(kind);
    if (named == nullptr) return {position, 0, kind, by.entity, by.team};
    return {position,  named->radius, named->name == kind.text() ? kind : named->name,
            by.entity, by.team,       named->alarming};
}

void serialize(Columns<Sensor>& columns) {
    columns.add("active", &Sensor::active);
    columns.addTimestamp("nextLook", &Sensor::nextSightUpdate);
    columns.addTimestamp("lastLook", &Sensor::lastSightUpdate);
    columns.add("turn", &Sensor::roundRobinId);
    columns.addTimestamp("noiseTime", &Sensor::noiseTime);
    columns.add("noisePosition", &Sensor::noisePosition, valid::position);
    columns.addTimestamp("nextTelling", &Sensor::nextShare);
    columns.add("spots", &Sensor::spots);
}

void serialize(Columns<StimulusSource>& columns) {
    columns.addTimestamp("nextFootstep", &StimulusSource::nextFootstep);
}

void serialize(Columns<Sound>& columns) {
    columns.add("position", &Sound::position, valid::position);
    columns.add("radius", &Sound::radius, valid::distance);
    columns.add("kind", &Sound::kind);
    columns.add("by", &Sound::by);
    columns.add("team", &Sound::team);
    columns.add("alarming", &Sound::alarming);
    columns.addTimestamp("time", &Sound::time);
}

void serialize(Columns<Harm>& columns) {
    columns.add("victim", &Harm::victim);
    columns.add("team", &Harm::team);
    columns.add("by", &Harm::by);
    columns.add("position", &Harm::position);
    columns.add("height", &Harm::height, valid::distance);
}

} // namespace wits::senses

namespace wits {

void serialize(Columns<Spot>& columns) {
    columns.add("who", &Spot::who);
    columns.add("position", &Spot::position, valid::position);
    columns.add("velocity", &Spot::velocity, valid::velocity);
    columns.add("source", &Spot::source);
    columns.addTimestamp("time", &Spot::time);
    columns.addTimestamp("seenAt", &Spot::seenAt);
    columns.addTimestamp("until", &Spot::until);
    columns.add("strength", &Spot::strength, valid::fraction);
    columns.add("awareness", &Spot::awareness, valid::fraction);
    columns.add("relation", &Spot::relation, valid::upTo(Relation::friendly));
    columns.add("stance", &Spot::stance, valid::upTo(Stance::approach));
    columns.add("attacker", &Spot::attacker);
    columns.add("dead", &Spot::dead);
    columns.add("touching", &Spot::touching);
    columns.add("player", &Spot::player);
    columns.add("sighting", &Spot::sighting);
    columns.add("inView", &Spot::inView);
    columns.add("inFocus", &Spot::inFocus);
    columns.add("alarming", &Spot::alarming);
    columns.add("dealtWith", &Spot::dealtWith);
    columns.add("hazard", &Spot::hazard);
    columns.add("attended", &Spot::attended);
    columns.add("damagePercent", &Spot::damagePercent);
    columns.add("tag", &Spot::tag);
}

} // namespace wits
