#include "senses/memory.hpp"

#include <tuple>

namespace wits::senses {
namespace {

/// Nameless noises this close together are taken for one thing, in metres.
constexpr float samePlace = 2;

/// Enemies before others, what is in view before what is not, then players, and then the near or the fresh.
std::uint64_t worthOf(const Spot& spot, Vec3 from, Duration now, float nearnessBonus = 1) {
    const float within = spot.inView ? nearnessBonus / (1 + length(spot.position - from)) : spot.strengthAt(now);
    const unsigned rank = (allOf(spot.stance != Stance::ignore, spot.who.id != 0) ? 4U : 0U) | (spot.inView ? 2U : 0U) |
                          (spot.player ? 1U : 0U);
    return (std::uint64_t{rank} << 32U) | std::bit_cast<std::uint32_t>(within); // It sorts as its bits do.
}

Spot* olderWord(Sensor& sensor, const Spot& news) {
    if (news.who) return sensor.spotOf(news.who);
    Spot* found = std::ranges::find_if(sensor.spots, [&](const Spot& spot) {
        return !spot.who && spot.source == news.source && length(spot.position - news.position) < samePlace;
    });
    return found != sensor.spots.end() ? found : nullptr;
}

} // namespace

Spot* remember(SimContext& sim, Sensor& sensor, const Spot& spot) {
    if (sensor.spots.full()) {
        const Vec3 from = sim.entities.position(sensor.slot);
        std::uint64_t lowest = UINT64_MAX;
        for (std::size_t index = 0; index < sensor.spots.size(); ++index)
            lowest = std::min(lowest, (worthOf(sensor.spots[index], from, sim.now()) << 8U) | index);
        const Spot* least = &sensor.spots[lowest & UINT8_MAX];
        // One in view must be well beaten, or a crowd would have a character spot and forget them all in turn.
        if (worthOf(spot, from, sim.now()) <= worthOf(*least, from, sim.now(), 1.5F)) return nullptr;
        forget(sim, sensor, [&](const Spot& each) { return &each == least; });
    }
    return &sensor.spots.push(spot);
}

void learn(SimContext& sim, Sensor& sensor, const Spot& news) {
    Spot* spot = olderWord(sensor, news);
    if (spot == nullptr) {
        remember(sim, sensor, news);
        return;
    }
    if (news.attacker) {
        spot->attacker = true;
        spot->stance = news.stance;
    }
    // A blow or a touch settles what the eyes are still unsure of.
    const bool sure = news.attacker || news.touching;
    if (spot->inView && sure) {
        spot->awareness = 1;
        spot->seenAt = news.seenAt;
        spot->touching = news.touching;
    }
    if (spot->inView || spot->time > news.time || (spot->touching && !sure)) return;
    const Spot old = std::exchange(*spot, news);
    spot->seenAt = std::max(old.seenAt, news.seenAt);
    spot->until = std::max(old.until, news.until);
    spot->awareness = old.awareness;
    spot->sighting = old.sighting;
    spot->player = old.player || news.player;
    spot->attacker = old.attacker;
    if (old.attacker) spot->stance = old.stance;
}

void endSighting(SimContext& sim, const Sensor& sensor, Spot& spot) {
    if (!std::exchange(spot.sighting, false)) return;
    sim.report(EventType::lost, sensor.slot, {.other = spot.who, .position = spot.position});
}

} // namespace wits::senses
