#include "senses/eyes.hpp"

#include "senses/memory.hpp"

namespace wits {
namespace {

/// How many times faster a target at arm's length is noticed than one at full range.
constexpr float closeBoost = 3;
constexpr float peripheralPace = 0.5F;
/// A sighting outlasts a pillar: it ends once awareness has run down to this.
constexpr float sightingEnds = 0.8F;
/// The default sample points, as shares of a subject's height.
constexpr float chest = 0.65F;
constexpr float head = 0.95F;

} // namespace

void Eyes::survey() {
    std::erase_if(crowds_, [](const Crowd& crowd) { return crowd.members.empty(); });
    for (Crowd& crowd : crowds_) {
        crowd.members.clear();
        crowd.sorted = false;
    }
    auto crowd = crowds_.end();
    for (std::uint32_t row = 0; row < subjects_.size(); ++row) {
        const Subject& subject = subjects_.row(row);
        if (!subject.visible || subject.visibility <= 0) continue;
        const Symbol team = stage_.entities.team(subject.slot);
        if (crowd == crowds_.end() || crowd->team != team) crowd = std::ranges::find(crowds_, team, &Crowd::team);
        if (crowd == crowds_.end()) crowd = crowds_.insert(crowd, {team});
        crowd->members.add(stage_.entities.position(subject.slot), row);
    }
}

void Eyes::look(Sensor& sensor) {
    const float seconds = secondsOf(stage_.now() - std::exchange(sensor.lastLook, stage_.now()));
    const std::optional<Sight>& sight = sensor.profile->senses.sight;
    if (!sight) {
        for (Spot& spot : sensor.spots) fade(sensor, spot, seconds);
        return;
    }
    const Pose& pose = stage_.entities.pose(sensor.slot);
    Look look{sensor, *sight, pose.position, forward(pose.yaw), seconds};
    gather(look);
    for (Spot& spot : sensor.spots) {
        if (std::ranges::find(look.inCone, spot.who) == look.inCone.end()) fade(sensor, spot, seconds);
    }
    // A hidden player uses up none of the others' turns, or where it hid would change what this character does.
    std::size_t turns = Candidates::capacity;
    for (const Candidate& candidate : look.first) turns -= examine(look, candidate) ? 1 : 0;
    for (std::size_t turn = 0; turn < std::min(turns, look.rest.size()); ++turn) {
        examine(look, look.rest[turn]);
        sensor.turn = stage_.entities.id(look.rest[turn].subject->slot).id + 1;
    }
}

void Eyes::gather(Look& look) {
    const Symbol team = stage_.entities.team(look.sensor.slot);
    const float range = std::max(look.sight.range, look.sight.peripheralRange);
    const Spot* enemy = look.sensor.nearestEnemy(look.position);
    const Entity target = enemy != nullptr ? enemy->who : Entity{};
    for (Crowd& crowd : crowds_) {
        const Relation relation = stage_.relations.between(team, crowd.team);
        if (relation != Relation::hostile && !look.sensor.profile->keys) continue;
        if (!std::exchange(crowd.sorted, true)) crowd.members.sort(4);
        crowd.members.within(look.position, range, [&](const Nearby::Point& point, float /*squaredDistance*/) {
            consider(look, subjects_.row(point.item), relation, target);
        });
    }
}

void Eyes::consider(Look& look, const Subject& subject, Relation relation, Entity target) const {
    if (subject.slot == look.sensor.slot) return;
    const Vec3 toward = stage_.entities.position(subject.slot) - look.position;
    const float distance = length(toward);
    const float ahead = dot(toward, look.facing);
    const float level = length(flat(toward));
    const SenseProfile& profile = *look.sensor.profile;
    const bool inFocus = distance <= look.sight.range && ahead >= level * profile.focusCosine;
    if (!inFocus && !(distance <= look.sight.peripheralRange && ahead >= level * profile.peripheralCosine)) return;

    const Entity who = stage_.entities.id(subject.slot);
    if (look.sensor.spotOf(who) != nullptr) look.inCone.push(who);
    const auto sooner = [](const Candidate& a, const Candidate& b) { return a.order < b.order; };
    if (subject.player || who == target) {
        const std::uint64_t nearness = who == target ? 0 : std::bit_cast<std::uint32_t>(distance);
        look.first.insertSorted({&subject, (nearness << 32U) | (who.id & UINT32_MAX), distance, relation, inFocus},
                                sooner);
    } else {
        look.rest.insertSorted({&subject, who.id - look.sensor.turn, distance, relation, inFocus}, sooner);
    }
}

bool Eyes::examine(Look& look, const Candidate& candidate) {
    if (!look.sight.lineOfSight || unblocked(look, *candidate.subject)) {
        notice(look, candidate);
        return true;
    }
    if (Spot* spot = look.sensor.spotOf(stage_.entities.id(candidate.subject->slot)))
        fade(look.sensor, *spot, look.seconds);
    return false;
}

bool Eyes::unblocked(const Look& look, const Subject& subject) const {
    const Pose& pose = stage_.entities.pose(subject.slot);
    const auto sees = [&](Vec3 point) {
        return level_.clear(raised(look.position, look.sight.eyeHeight), point, Passage::sight);
    };
    if (subject.samplePoints.empty()) {
        return sees(raised(pose.position, subject.height * chest)) ||
               sees(raised(pose.position, subject.height * head));
    }
    const Frame frame = Frame::of(pose.position, {0, pose.yaw, 0}, {1, 1, 1});
    return std::ranges::any_of(subject.samplePoints, [&](Vec3 point) { return sees(frame.point(point)); });
}

void Eyes::notice(const Look& look, const Candidate& candidate) {
    const Entity who = stage_.entities.id(candidate.subject->slot);
    const Pose& pose = stage_.entities.pose(candidate.subject->slot);
    Spot* spot = look.sensor.spotOf(who);
    if (spot == nullptr) {
        spot = remember(stage_, look.sensor,
                        {.who = who,
                         .position = pose.position,
                         .seenAt = longAgo,
                         .relation = candidate.relation,
                         .player = candidate.subject->player,
                         .inView = true});
    }
    if (spot == nullptr) return;

    const float range = std::max({look.sight.range, look.sight.peripheralRange, 1e-3F});
    const float pace = (closeBoost - (closeBoost - 1) * candidate.distance / range) *
                       (candidate.inFocus ? 1 : peripheralPace) * candidate.subject->visibility;
    spot->awareness = look.sight.noticeTime > 0 ? spot->awareness + look.seconds * pace / look.sight.noticeTime : 1;
    if (spot->awareness > 0.9999F) {
        spot->awareness = 1;
        if (!std::exchange(spot->sighting, true)) {
            stage_.report(EventType::spotted, look.sensor.slot, {.other = who, .position = pose.position});
        }
    }
    spot->position = pose.position;
    spot->velocity = pose.velocity;
    spot->source = spot->sighting ? sources_.sight : sources_.glimpse;
    spot->time = stage_.now();
    if (spot->sighting) spot->seenAt = stage_.now();
    spot->until = stage_.now() + look.sensor.profile->memory.forget;
    spot->strength = spot->sighting ? 1 : spot->awareness;
    spot->relation = candidate.relation;
    spot->player = candidate.subject->player;
    spot->inView = true;
    spot->inFocus = candidate.inFocus;
    spot->dealtWith = false;
}

void Eyes::fade(Sensor& sensor, Spot& spot, float seconds) {
    const std::optional<Sight>& sight = sensor.profile->senses.sight;
    spot.inView = spot.inFocus = false;
    spot.awareness = sight && sight->noticeTime > 0 ? std::max(0.F, spot.awareness - seconds / sight->noticeTime) : 0;
    if (spot.awareness < sightingEnds) endSighting(stage_, sensor, spot);
}

} // namespace wits
