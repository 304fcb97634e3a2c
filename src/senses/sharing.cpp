// Changes to an NPC's memory that do not come from its own senses: shared sightings and injected stimuli.
#include "model/symbol_key.hpp"
#include "senses/memory.hpp"
#include "senses/perception_system.hpp"

namespace wits::senses {
namespace {

constexpr int maxRecipients = 8;
constexpr Duration shareInterval = Duration::seconds(0.4);

} // namespace

void PerceptionSystem::share() {
    for (Sensor* sender : senders_) {
        const Spot* sighting = sender->nearestEnemy(sim_.entities.position(sender->slot));
        if (sighting == nullptr) continue;
        sender->nextShare = sim_.now() + shareInterval;
        const Report report{sim_.entities.id(sender->slot), sighting->who, sighting->position, sighting->velocity,
                            sighting->time};
        shareSighting(*sender, report);
        if (reports) reports->push_back(report);
    }
    for (const Report& report : receivedReports_) {
        if (const Sensor* sender = sensors.find(sim_.entities.find(report.by))) shareSighting(*sender, report);
    }
    receivedReports_.clear();
}

/// An NPC shares only what it senses itself. Allies with a recent record are skipped, and do not count toward the
/// limit.
void PerceptionSystem::shareSighting(const Sensor& sender, const Report& sighting) {
    const Slot who = sim_.entities.find(sighting.who);
    int recipients = 0;
    const auto shareWith = [&](Sensor& ally) {
        if (&ally == &sender || ally.profile->keys || ally.slot == who || who == noSlot) return;
        const Spot* known = ally.spotOf(sighting.who);
        if (known != nullptr && known->seenAt + shareInterval > sighting.time) return;
        if (sim_.relation(sender.slot, ally.slot) != Relation::friendly || !ally.territory.contains(sighting.position))
            return;
        ++recipients;
        addStimulus(ally.slot, who,
                    {.position = sighting.position,
                     .velocity = sighting.velocity,
                     .source = sourceNames_.told,
                     .time = sighting.time,
                     .seenAt = sighting.time,
                     .strength = 1});
    };
    if (sender.profile->memory.share > 0) {
        forEachSensorNear(sim_.entities.position(sender.slot), sender.profile->memory.share, shareWith,
                          [&] { return recipients < maxRecipients; });
    }
    if (!sender.group) return;
    if (!std::exchange(indexValid_, true)) rebuildIndex();
    for (const auto& each : std::ranges::equal_range(groupMembers_, addressKey(sender.group), {},
                                                     &std::pair<std::uintptr_t, Slot>::first)) {
        if (recipients >= maxRecipients) break;
        if (Sensor& member = *sensors.find(each.second); member.active) shareWith(member);
    }
}

void PerceptionSystem::addStimulus(Slot slot, Slot who, Spot spot) {
    Sensor* sensor = sensors.find(slot);
    if (sensor == nullptr || !sensor->active) return;
    spot.until = spot.time + sensor->profile->memory.forget;
    if (who != noSlot) {
        const StimulusSource* source = stimulusSources.find(who);
        if (spot.attacker && source != nullptr && source->dead) return;
        spot.who = sim_.entities.id(who);
        spot.player = source != nullptr && source->player;
        spot.hazard = source != nullptr && source->hazard;
        spot.relation = sim_.relation(slot, who);
        spot.stance =
            spot.attacker
                ? sensor->profile->stanceTowardAttacker()
                : sensor->profile->stanceToward(sim_.entities.team(who), spot.relation,
                                                source != nullptr ? source->tags : std::span<const Symbol>(), true);
    }
    recordStimulus(sim_, *sensor, spot);
}

void PerceptionSystem::forget(Slot slot, Entity who) {
    if (Sensor* sensor = sensors.find(slot)) {
        senses::forget(sim_, *sensor, [&](const Spot& spot) { return !who || spot.who == who; });
        if (!who) sensor->noiseTime = distantPast;
    }
}

} // namespace wits::senses
