// Changes to an NPC's memory that do not come from its own senses: shared sightings and injected stimuli.
#include "model/symbol_key.hpp"
#include "senses/memory.hpp"
#include "senses/perception_system.hpp"

namespace wits::senses {
namespace {

constexpr Duration shareInterval = Duration::seconds(0.4);
/// In one step, only this many reports of one enemy go beyond their shortlists. Each must pass over all the allies that
/// the others have told, so in a pile their cost would be quadratic.
constexpr std::uint32_t maxSearchesForEnemy = 64;

} // namespace

/// Most of the work is passing over allies that know already, which the senders do in parallel. They then deliver in
/// turn, since what one tells an ally the next need not.
void PerceptionSystem::share() {
    if (!senders_.empty()) ensureIndex();
    sharings_.reserve(sensors.size() / 64);
    sharings_.resize(senders_.size());
    sim_.jobs.forEach(senders_.size(), 2, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) sharings_[index] = prepareSharing(*senders_[index]);
    });
    std::array<std::uint32_t, 256> searchesByEnemy{};
    const auto shortlistAt = [&](std::size_t index) -> auto& {
        return sharings_[std::min(index, sharings_.size() - 1)].shortlist;
    };
    for (std::size_t index = 0; index < sharings_.size(); ++index) {
        for (const Sensor* ally : shortlistAt(index + 4)) prefetch(ally, Sensor::hotBytes);
        for (const Sensor* ally : shortlistAt(index + 2)) ally->spots.prefetchSpilled();
        Sharing& sharing = sharings_[index];
        if (sharing.sender == nullptr) continue;
        std::uint32_t& searches = searchesByEnemy[sharing.report.who.id % searchesByEnemy.size()];
        if (sharing.shortlist.full() && ++searches > maxSearchesForEnemy) sharing.resumeAt = SIZE_MAX;
        sharing.sender->nextShare = sim_.now() + shareInterval;
        deliver(sharing);
        if (reports) reports->push_back(sharing.report);
    }
    for (const Report& report : receivedReports_) {
        if (Sensor* sender = sensors.find(sim_.entities.find(report.by))) deliver({sender, report});
    }
    receivedReports_.clear();
}

/// An NPC shares only what it senses itself.
PerceptionSystem::Sharing PerceptionSystem::prepareSharing(Sensor& sender) {
    const Vec3 position = sim_.entities.position(sender.slot);
    const Spot* enemy = sender.nearestEnemy(position);
    if (enemy == nullptr) return {};
    Sharing sharing{&sender,
                    {sim_.entities.id(sender.slot), enemy->who, enemy->position, enemy->velocity, enemy->time}};
    const auto consider = [&](Sensor& ally) {
        if (needsReport(ally, sharing)) sharing.shortlist.push(&ally);
    };
    if (const float radius = sender.profile->memory.share; radius > 0)
        sharing.resumeAt = forEachSensorNear(position, radius, consider, [&] { return !sharing.shortlist.full(); });
    return sharing;
}

/// An ally with a recent record needs no report, and so does not count toward `maxRecipients`.
inline bool PerceptionSystem::needsReport(Sensor& ally, const Sharing& sharing) const {
    const Report& report = sharing.report;
    const Spot* known = ally.spotOf(report.who);
    if (known != nullptr && known->seenAt + shareInterval > report.time) return false;
    return &ally != sharing.sender && !ally.profile->keys && sim_.entities.id(ally.slot) != report.who &&
           sim_.relation(sharing.sender->slot, ally.slot) == Relation::friendly &&
           ally.territory.contains(report.position);
}

void PerceptionSystem::deliver(const Sharing& sharing) {
    const auto& [sender, report, shortlist, resumeAt] = sharing;
    const Slot who = sim_.entities.find(sharing.report.who);
    if (who == noSlot) return;
    const Spot told{.position = report.position,
                    .velocity = report.velocity,
                    .source = sourceNames_.told,
                    .time = report.time,
                    .seenAt = report.time,
                    .strength = 1};
    std::size_t recipients = 0;
    const auto wantsMore = [&] { return recipients < maxRecipients; };
    const auto tell = [&](Sensor& ally) {
        if (!needsReport(ally, sharing)) return;
        ++recipients;
        addStimulus(ally.slot, who, told);
    };
    for (Sensor* ally : shortlist) tell(*ally);
    if (const float radius = sender->profile->memory.share; radius > 0 && wantsMore())
        forEachSensorNear(sim_.entities.position(sender->slot), radius, tell, wantsMore, resumeAt);
    if (!sender->group) return;
    ensureIndex();
    for (const auto& each : std::ranges::equal_range(groupMembers_, addressKey(sender->group), {},
                                                     &std::pair<std::uintptr_t, Slot>::first)) {
        if (!wantsMore()) break;
        if (Sensor& member = *sensors.find(each.second); member.active) tell(member);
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
