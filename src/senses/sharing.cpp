// Knowledge that comes from others.
#include <bitset>

#include "senses/memory.hpp"
#include "senses/perception_system.hpp"

namespace wits::senses {
namespace {

constexpr int mostTold = 8;
constexpr Duration tellingInterval = Duration::seconds(0.4);

} // namespace

void PerceptionSystem::share() {
    for (Sensor* teller : tellers_) {
        const Spot* sighting = teller->nearestEnemy(sim_.entities.position(teller->slot));
        if (sighting == nullptr) continue;
        teller->nextTelling = sim_.now() + tellingInterval;
        tell(*teller, *sighting);
    }
}

/// Only what it senses itself is passed on, and those who have lately heard it are passed over for those who have not.
void PerceptionSystem::tell(const Sensor& teller, const Spot& sighting) {
    const Slot who = sim_.entities.find(sighting.who);
    int told = 0;
    const auto tellOne = [&](Sensor& ally) {
        if (&ally == &teller || ally.profile->keys || ally.slot == who || who == noSlot) return;
        const Spot* known = ally.spotOf(sighting.who);
        if (known != nullptr && known->seenAt + tellingInterval > sighting.time) return;
        if (sim_.relation(teller.slot, ally.slot) != Relation::friendly || !ally.territory.contains(sighting.position))
            return;
        ++told;
        addStimulus(ally.slot, who,
                    {.position = sighting.position,
                     .velocity = sighting.velocity,
                     .source = sources_.told,
                     .time = sighting.time,
                     .seenAt = sighting.time,
                     .strength = 1});
    };
    if (teller.profile->memory.share > 0) {
        forEachSensorNear(sim_.entities.position(teller.slot), teller.profile->memory.share, tellOne,
                          [&] { return told < mostTold; });
    }
    if (!teller.group) return;
    if (!std::exchange(surveyed_, true)) survey();
    for (const auto& each :
         std::ranges::equal_range(grouped_, groupKey(teller.group), {}, &std::pair<std::uintptr_t, Slot>::first)) {
        if (told >= mostTold) break;
        if (Sensor& member = *sensors.find(each.second); member.active) tellOne(member);
    }
}

void PerceptionSystem::addStimulus(Slot slot, Slot who, Spot spot) {
    Sensor* sensor = sensors.find(slot);
    if (sensor == nullptr || !sensor->active) return;
    spot.until = spot.time + sensor->profile->memory.forget;
    if (who != noSlot) {
        const StimulusSource* subject = stimulusSources.find(who);
        if (spot.attacker && subject != nullptr && subject->dead) return;
        spot.who = sim_.entities.id(who);
        spot.player = subject != nullptr && subject->player;
        spot.hazard = subject != nullptr && subject->hazard;
        spot.relation = sim_.relation(slot, who);
        spot.stance =
            spot.attacker
                ? sensor->profile->stanceTowardAttacker()
                : sensor->profile->stanceToward(sim_.entities.team(who), spot.relation,
                                                subject != nullptr ? subject->tags : std::span<const Symbol>(), true);
    }
    learn(sim_, *sensor, spot);
}

void PerceptionSystem::forget(Slot slot, Entity who) {
    if (Sensor* sensor = sensors.find(slot)) {
        senses::forget(sim_, *sensor, [&](const Spot& spot) { return !who || spot.who == who; });
        if (!who) sensor->noiseTime = distantPast;
    }
}

void PerceptionSystem::witnessDeaths(std::span<const Entity> dead) {
    if (dead.empty()) return;
    std::bitset<4'096> mayBeDead;
    for (const Entity who : dead) mayBeDead.set(who.id % mayBeDead.size());
    const auto sawDie = [&](const Spot& spot) {
        return mayBeDead[spot.who.id % mayBeDead.size()] &&
               (spot.inView || spot.touching || (spot.attacker && spot.time == sim_.now())) &&
               std::ranges::find(dead, spot.who) != dead.end();
    };
    forEachDue(
        sensors.live(), [](const Sensor& sensor) { return sensor.active; }, [](const Sensor& /*sensor*/) {},
        [](const Sensor& sensor) { sensor.spots.prefetchSpilled(); },
        [&](Sensor& sensor) { senses::forget(sim_, sensor, sawDie); });
}

} // namespace wits::senses
