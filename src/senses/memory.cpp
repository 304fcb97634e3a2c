#include "senses/memory.hpp"

#include "core/branchless.hpp"

#include <climits>

namespace wits::senses {
namespace {

/// Anonymous stimuli from one sense within this many metres of each other share a record.
constexpr float mergeDistance = 2;

/// For this long after its last hit, an attacker that is out of view outranks other records.
constexpr Duration attackerPriorityTime = Duration::seconds(5);

/// Returns whether a record is of a recent attacker or of an `Alert`. No sound has full strength at a distance.
bool isUrgent(const Spot& spot, Duration now) {
    return anyOf(allOf(spot.attacker, now < spot.seenAt + attackerPriorityTime),
                 allOf(spot.alarming, spot.strength >= 1, !spot.dead, !spot.dealtWith));
}

/// Returns the coarse part of a record's value. `Spot` documents the order.
unsigned rankOf(const Spot& spot, Duration now) {
    return (spot.attended ? 16U : 0U) | (isUrgent(spot, now) ? 8U : 0U) |
           (allOf(spot.stance != Stance::ignore, spot.who.id != 0) ? 4U : 0U) | (spot.inView ? 2U : 0U) |
           (spot.player ? 1U : 0U);
}

/// Returns the value of a record among those of its rank. A float >= 0 sorts as its bits do.
std::uint32_t tieBreakOf(const Spot& spot, Vec3 from, Duration now, float nearnessBonus = 1) {
    return std::bit_cast<std::uint32_t>(spot.inView ? nearnessBonus / (1 + length(spot.position - from))
                                                    : spot.strengthAt(now));
}

/// The records of the lowest rank in a sensor's memory.
struct LowestRank {
    unsigned rank = UINT_MAX;
    /// One bit for each record.
    std::uint64_t records = 0;
};

LowestRank lowestRankIn(const Sensor& sensor, Duration now) {
    LowestRank lowest;
    for (std::size_t index = 0; index < sensor.spots.size(); ++index) {
        const unsigned rank = rankOf(sensor.spots[index], now);
        lowest.records = select<std::uint64_t>(rank < lowest.rank, 0, lowest.records) |
                         (static_cast<std::uint64_t>(rank <= lowest.rank) << index);
        lowest.rank = std::min(lowest.rank, rank);
    }
    return lowest;
}

const Spot& leastValuable(const SimContext& sim, const Sensor& sensor, LowestRank among) {
    const Vec3 from = sim.entities.position(sensor.slot);
    std::uint64_t lowest = UINT64_MAX;
    for (; among.records != 0; among.records &= among.records - 1) {
        const auto index = static_cast<unsigned>(std::countr_zero(among.records));
        lowest = std::min(lowest, (std::uint64_t{tieBreakOf(sensor.spots[index], from, sim.now())} << 8U) | index);
    }
    return sensor.spots[lowest & UINT8_MAX];
}

void evict(SimContext& sim, Sensor& sensor, const Spot& spot) {
    forget(sim, sensor, [&](const Spot& each) { return &each == &spot; });
}

/// Returns the existing record of the same entity or anonymous stimulus, or null.
Spot* findExisting(Sensor& sensor, const Spot& stimulus) {
    if (stimulus.who) return sensor.spotOf(stimulus.who);
    Spot* found = std::ranges::find_if(sensor.spots, [&](const Spot& spot) {
        return !spot.who && spot.source == stimulus.source && length(spot.position - stimulus.position) < mergeDistance;
    });
    return found != sensor.spots.end() ? found : nullptr;
}

} // namespace

Spot* addRecord(SimContext& sim, Sensor& sensor, const Spot& spot) {
    if (sensor.spots.size() >= sensor.memorySize()) {
        const LowestRank lowest = lowestRankIn(sensor, sim.now());
        const unsigned rank = isUrgent(spot, sim.now()) ? UINT_MAX : rankOf(spot, sim.now());
        if (rank < lowest.rank) return nullptr;
        const Vec3 from = sim.entities.position(sensor.slot);
        const Spot& weakest = leastValuable(sim, sensor, lowest);
        // Hysteresis: a record in view gets a bonus. Otherwise an NPC in a crowd would keep spotting and forgetting.
        if (rank == lowest.rank && tieBreakOf(spot, from, sim.now()) <= tieBreakOf(weakest, from, sim.now(), 1.5F))
            return nullptr;
        evict(sim, sensor, weakest);
    }
    return &sensor.spots.push(spot);
}

void fitToMemorySize(SimContext& sim, Sensor& sensor) {
    while (sensor.spots.size() > sensor.memorySize())
        evict(sim, sensor, leastValuable(sim, sensor, lowestRankIn(sensor, sim.now())));
}

bool staysDealtWith(const Spot& known, Stance stance, Vec3 position) {
    constexpr float maxShift = 0.02F;
    return known.dealtWith && stance == Stance::approach &&
           lengthSquared(position - known.position) < squared(maxShift);
}

void recordStimulus(SimContext& sim, Sensor& sensor, const Spot& stimulus) {
    Spot* spot = findExisting(sensor, stimulus);
    if (spot == nullptr) {
        addRecord(sim, sensor, stimulus);
        return;
    }
    if (stimulus.attacker) {
        spot->attacker = true;
        spot->stance = stimulus.stance;
    }
    // A hit or a touch confirms a target that is in view but not yet fully noticed.
    const bool confirmed = stimulus.attacker || stimulus.touching;
    if (spot->inView && confirmed) {
        spot->awareness = 1;
        spot->seenAt = stimulus.seenAt;
        spot->touching = spot->touching || stimulus.touching;
    }
    if (spot->inView || spot->time > stimulus.time || (spot->touching && !confirmed)) return;
    const Spot old = std::exchange(*spot, stimulus);
    spot->seenAt = std::max(old.seenAt, stimulus.seenAt);
    spot->until = std::max(old.until, stimulus.until);
    spot->awareness = old.awareness;
    spot->sighting = old.sighting;
    spot->touching = old.touching || stimulus.touching;
    spot->player = old.player || stimulus.player;
    spot->attacker = old.attacker;
    spot->attended = old.attended;
    spot->damagePercent = old.damagePercent;
    spot->dealtWith = stimulus.touching && staysDealtWith(old, stimulus.stance, stimulus.position);
    if (old.attacker) spot->stance = old.stance;
}

void endSighting(SimContext& sim, const Sensor& sensor, Spot& spot) {
    if (!std::exchange(spot.sighting, false)) return;
    sim.report(EventType::lost, sensor.slot, {.other = spot.who, .position = spot.position});
}

} // namespace wits::senses
