// What NPCs learn from injuries and deaths: their own, and those that they see.
#include "senses/memory.hpp"
#include "senses/perception_system.hpp"

#include <bitset>

namespace wits::senses {
namespace {

/// The radii in which witnesses are looked for, in metres. The nearer ones come first, since the number of NPCs that
/// one injury is tested against is limited.
constexpr std::array witnessRadii{8.F, 50.F};
constexpr int maxTestsPerRadius = 48;

} // namespace

void PerceptionSystem::recordDamage(Slot slot, Entity by, float fraction) {
    Sensor* sensor = sensors.find(slot);
    if (Spot* spot = sensor != nullptr ? sensor->spotOf(by) : nullptr) {
        const int percent = ceilToInt(100 * std::min(fraction, 1.F));
        spot->damagePercent = static_cast<std::uint8_t>(std::min<int>(spot->damagePercent + percent, UINT8_MAX));
    }
}

void PerceptionSystem::showHarm(Slot victim, Entity by) {
    const StimulusSource* source = stimulusSources.find(victim);
    if (source == nullptr || sensors.empty()) return;
    const Entities& entities = sim_.entities;
    harms_.push_back({entities.id(victim), entities.team(victim), by, entities.position(victim), source->height});
}

void PerceptionSystem::witnessHarms() {
    harms_.reserve(sensors.size() / 64);
    for (const Harm& harm : harms_) {
        const auto caresForVictim = [&](const TeamBucket& bucket) {
            return bucket.hasSensors && sim_.relations.between(bucket.team, harm.team) == Relation::friendly;
        };
        if (!sim_.relations.hasOverrides() && std::ranges::none_of(sight_.targets().buckets, caresForVictim)) continue;
        for (const float radius : witnessRadii) {
            int tests = 0;
            const auto test = [&](Sensor& sensor) {
                ++tests;
                witness(sensor, harm);
            };
            forEachSensorNear(harm.position, radius, test, [&] { return tests < maxTestsPerRadius; });
        }
    }
    harms_.clear();
}

/// The witness learns where the victim stood, and nothing about the attacker.
void PerceptionSystem::witness(Sensor& sensor, const Harm& harm) {
    const Relations::Key self = sim_.relationKey(sensor.slot);
    const Stance stance = sensor.profile->stanceTowardAttacker();
    const Spot* attacker = sensor.spotOf(harm.by);
    const bool knowsCause = self.entity == harm.victim || self.entity == harm.by ||
                            (attacker != nullptr && attacker->present()) || sensor.nearestEnemy({}) != nullptr;
    if (knowsCause || stance == Stance::ignore || sensor.profile->keys ||
        sim_.relations.between(self, {harm.victim, harm.team}) != Relation::friendly ||
        !sensor.territory.contains(harm.position) || !sight_.canSee(sensor, harm.position, harm.height))
        return;
    recordStimulus(sim_, sensor,
                   {.position = harm.position,
                    .source = sourceNames_.sight,
                    .time = sim_.now(),
                    .seenAt = distantPast,
                    .until = sim_.now() + sensor.profile->memory.forgetSound,
                    .strength = 1,
                    .stance = stance,
                    .alarming = true});
}

void PerceptionSystem::witnessDeaths(std::span<const Entity> dead) {
    if (dead.empty()) return;
    // A one-hash Bloom filter spares most records the linear search.
    std::bitset<4'096> mayBeDead;
    for (const Entity who : dead) mayBeDead.set(who.id % mayBeDead.size());
    const auto forgetsAtDeath = [&](Spot& spot) {
        if (!mayBeDead[spot.who.id % mayBeDead.size()] ||
            !(spot.inView || spot.touching || (spot.attacker && spot.time == sim_.now())) ||
            std::ranges::find(dead, spot.who) == dead.end())
            return false;
        const StimulusSource* corpse = stimulusSources.find(sim_.entities.find(spot.who));
        if (corpse == nullptr || !corpse->visible || spot.stance != Stance::attack) return true;
        // An enemy's visible corpse is remembered as handled. Otherwise it would be discovered, and raise an alarm.
        spot.stance = Stance::ignore;
        spot.dead = spot.dealtWith = true;
        spot.attacker = false;
        spot.damagePercent = 0;
        return false;
    };
    sim_.jobs.forEach(sensors.live().size(), 512, [&](std::size_t first, std::size_t end) {
        forEachDue(
            sensors.live().subspan(first, end - first), [](const Sensor& sensor) { return sensor.active; },
            [](const Sensor& /*sensor*/) {}, [](const Sensor& sensor) { sensor.spots.prefetchSpilled(); },
            [&](Sensor& sensor) { senses::forget(sim_, sensor, forgetsAtDeath); });
    });
}

} // namespace wits::senses
