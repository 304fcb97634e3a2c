#include "senses/memory.hpp"

#include <tuple>

namespace wits {
namespace {

/// Nameless noises this close together are taken for one thing, in metres.
constexpr float samePlace = 2;

/// Enemies before others, what is in view before what is not, then players, and then the near or the fresh.
std::tuple<bool, bool, bool, float> worthOf(const Spot& spot, Vec3 from, Duration now) {
    return {spot.stance != Stance::ignore && spot.who, spot.inView, spot.player,
            spot.inView ? 1 / (1 + length(spot.position - from)) : spot.strengthAt(now)};
}

Spot* olderWord(Sensor& sensor, const Spot& news) {
    if (news.who) return sensor.spotOf(news.who);
    Spot* found = std::ranges::find_if(sensor.spots, [&](const Spot& spot) {
        return !spot.who && spot.source == news.source && length(spot.position - news.position) < samePlace;
    });
    return found != sensor.spots.end() ? found : nullptr;
}

} // namespace

Spot* remember(Stage& stage, Sensor& sensor, const Spot& spot) {
    if (sensor.spots.full()) {
        const auto worth = [&](const Spot& each) {
            return worthOf(each, stage.entities.position(sensor.slot), stage.now());
        };
        const Spot* least = std::ranges::min_element(sensor.spots, {}, worth);
        // One in view must be well beaten, or a crowd would have a character spot and forget them all in turn.
        auto bar = worth(*least);
        if (least->inView) std::get<float>(bar) *= 1.5F;
        if (worth(spot) <= bar) return nullptr;
        forget(stage, sensor, [&](const Spot& each) { return &each == least; });
    }
    return &sensor.spots.push(spot);
}

void learn(Stage& stage, Sensor& sensor, const Spot& news) {
    Spot* spot = olderWord(sensor, news);
    if (spot == nullptr) {
        remember(stage, sensor, news);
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

void endSighting(Stage& stage, const Sensor& sensor, Spot& spot) {
    if (!std::exchange(spot.sighting, false)) return;
    stage.report(EventType::lost, sensor.slot, {.other = spot.who, .position = spot.position});
}

} // namespace wits
