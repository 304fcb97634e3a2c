#include "senses/eyes.hpp"

#include "senses/memory.hpp"
#include "senses/sight_rules.hpp"

namespace wits {
namespace {

/// How many times faster a target at arm's length is noticed than one at full range.
constexpr float closeBoost = 3;
constexpr float peripheralPace = 0.5F;
constexpr float darknessPace = 0.4F;
constexpr Sight blind{.range = -1, .peripheralRange = -1, .noticeTime = 0};
/// A sighting outlasts a pillar: it ends once awareness has run down to this.
constexpr float sightingEnds = 0.8F;

} // namespace

void Eyes::survey() {
    const bool sleepersChanged =
        std::exchange(sleepersSurveyed_, subjects_.restingVersion()) != subjects_.restingVersion();
    std::erase_if(crowds_, [](const Crowd& crowd) { return crowd.slots.empty(); });
    for (Crowd& crowd : crowds_) {
        if (crowd.asleep && !sleepersChanged) continue;
        crowd.slots.clear();
        crowd.sorted.outdate();
    }
    enlist(subjects_.live(), false);
    if (sleepersChanged) enlist(subjects_.resting(), true);
}

void Eyes::enlist(std::span<const Subject> subjects, bool asleep) {
    auto crowd = crowds_.end();
    for (const Subject& subject : subjects) {
        if (subject.dead && !subject.visible) continue;
        const Symbol team = stage_.entities.team(subject.slot);
        const auto isIts = [&](const Crowd& each) {
            return each.team == team && each.dead == subject.dead && each.asleep == asleep;
        };
        if (crowd == crowds_.end() || !isIts(*crowd)) crowd = std::ranges::find_if(crowds_, isIts);
        if (crowd == crowds_.end()) crowd = crowds_.emplace(crowd, team, subject.dead, asleep);
        crowd->slots.push_back(subject.slot);
    }
}

Eyes::Look Eyes::lookOf(Sensor& sensor) const {
    const std::optional<Sight>& sight = sensor.profile->senses.sight;
    const Pose& pose = stage_.entities.pose(sensor.slot);
    return {sensor, sight ? *sight : blind, pose.position, pose.yaw, secondsOf(stage_.now() - sensor.lastLook)};
}

template <class Test>
bool Eyes::anyLine(const Look& look, const Subject& subject, Test test) const {
    const Pose& pose = stage_.entities.pose(subject.slot);
    const auto toward = [&](Vec3 point) { return test(raised(look.position, look.sight.eyeHeight), point); };
    if (subject.samplePoints.empty())
        return toward(raised(pose.position, subject.height * chestShare)) ||
               toward(raised(pose.position, subject.height * headShare));
    const Frame frame = Frame::of(pose.position, {0, pose.yaw, 0}, {1, 1, 1});
    return std::ranges::any_of(subject.samplePoints, [&](Vec3 point) { return toward(frame.point(point)); });
}

void Eyes::askHost(std::span<Sensor* const> lookers) {
    const bool rays = stage_.providers.has(Providers::Kind::rays);
    const bool light = stage_.providers.has(Providers::Kind::light);
    if (!rays && !light) return;
    const auto list = [&](Vec3 eye, Vec3 point) {
        rays_.push_back({eye, point, Passage::sight});
        return false;
    };
    for (Sensor* sensor : lookers) {
        Look look = lookOf(*sensor);
        gather(look);
        for (const Candidates* candidates : {&look.first, &look.rest}) {
            for (const Candidate& each : *candidates) {
                if (rays && look.sight.lineOfSight) anyLine(look, *each.subject, list);
                if (light)
                    probes_.push_back(
                        {raised(stage_.entities.position(each.subject->slot), each.subject->height * chestShare)});
            }
        }
        for (const Candidate& each : look.touched) {
            if (rays)
                rays_.push_back(
                    {raised(look.position, 1), raised(stage_.entities.position(each.subject->slot), 1), Passage::walk});
        }
    }
    stage_.providers.expect(rays_);
    stage_.providers.expect(probes_);
}

void Eyes::look(Sensor& sensor) {
    Look look = lookOf(sensor);
    sensor.lastLook = stage_.now();
    gather(look);
    for (Spot& spot : sensor.spots) {
        spot.touching = false;
        if (std::ranges::find(look.inCone, spot.who) == look.inCone.end()) fade(sensor, spot, look.seconds);
    }
    // A hidden player uses up none of the others' turns, or where it hid would change what this character does.
    std::size_t turns = Candidates::capacity;
    for (const Candidate& candidate : look.first) turns -= examine(look, candidate) ? 1 : 0;
    for (std::size_t turn = 0; turn < std::min(turns, look.rest.size()); ++turn) {
        examine(look, look.rest[turn]);
        sensor.turn = stage_.entities.id(look.rest[turn].subject->slot).id + 1;
    }
    for (const Candidate& candidate : look.touched) feel(look, candidate);
}

void Eyes::gather(Look& look) {
    const SenseProfile& profile = *look.sensor.profile;
    const Symbol team = stage_.entities.team(look.sensor.slot);
    const float range =
        std::max({look.sight.range, look.sight.peripheralRange, profile.senses.touch.value_or(Touch{0}).range});
    const Spot* enemy = look.sensor.nearestEnemy(look.position);
    const Entity target = enemy != nullptr ? enemy->who : Entity{};
    const bool personal = stage_.relations.hasPersonal();
    const bool anyoneMayMatter = personal || std::ranges::any_of(look.sensor.spots, [](const Spot& spot) {
                                     return spot.attacker && spot.relation != Relation::hostile;
                                 });
    for (Crowd& crowd : crowds_) {
        const Relation relation = stage_.relations.between(team, crowd.team);
        if (!crowd.dead && !anyoneMayMatter && !profile.mayCareFor(crowd.team, relation)) continue;
        crowd.sorted.ensure([&] {
            crowd.members.clear();
            for (const Slot slot : crowd.slots) crowd.members.add(stage_.entities.position(slot), slot);
            crowd.members.sort(4);
        });
        crowd.members.within(look.position, range, [&](const Nearby::Point& point, float /*squaredDistance*/) {
            const Subject& subject = *subjects_.find(point.item);
            if (subject.slot == look.sensor.slot || !look.sensor.territory.contains(point.position)) return;
            consider(look, subject, personal ? stage_.relation(look.sensor.slot, subject.slot) : relation, target);
        });
    }
}

void Eyes::consider(Look& look, const Subject& subject, Relation relation, Entity target) const {
    const Pose& pose = stage_.entities.pose(subject.slot);
    const Vec3 toward = pose.position - look.position;
    const float distance = length(toward);
    if (!look.facing) look.facing = forward(look.yaw);
    const float ahead = dot(toward, *look.facing);
    const float level = length(flat(toward));
    const SenseProfile& profile = *look.sensor.profile;
    const bool inFocus = distance <= look.sight.range && ahead >= level * profile.focusCosine;
    const bool inCone =
        inFocus || (distance <= look.sight.peripheralRange && ahead >= level * profile.peripheralCosine);
    const bool inTouch = profile.senses.touch && distance <= profile.senses.touch->range && !subject.dead;
    if (!inCone && !inTouch) return;

    const Entity who = stage_.entities.id(subject.slot);
    const Spot* known = look.sensor.spotOf(who);
    Stance stance = profile.stanceToward(stage_.entities.team(subject.slot), relation, subject.tags,
                                         lengthSquared(pose.velocity) > squared(leastMovingSpeed));
    if (known != nullptr && known->attacker) stance = profile.stanceTowardAttacker();
    if (subject.dead) stance = Stance::ignore;
    if (stance == Stance::ignore && !profile.keys && !subject.dead) {
        if (known != nullptr) look.sensor.spotOf(who)->stance = stance;
        return;
    }

    const std::uint64_t nearness = who == target ? 0 : std::bit_cast<std::uint32_t>(distance);
    Candidate candidate{&subject, (nearness << 32U) | (who.id & UINT32_MAX), distance, relation, stance, inFocus};
    const auto sooner = [](const Candidate& a, const Candidate& b) { return a.order < b.order; };
    if (inTouch) look.touched.insertSorted(candidate, sooner);
    if (!inCone || !subject.visible || subject.visibility <= 0) return;
    if (known != nullptr) look.inCone.push(who);
    if (!subject.player && who != target) candidate.order = who.id - look.sensor.turn;
    (subject.player || who == target ? look.first : look.rest).insertSorted(candidate, sooner);
}

bool Eyes::examine(Look& look, const Candidate& candidate) {
    const Subject& subject = *candidate.subject;
    const auto sees = [&](Vec3 eye, Vec3 point) { return level_.clear(eye, point, Passage::sight); };
    if (!look.sight.lineOfSight || anyLine(look, subject, sees)) {
        const bool mindsLight = look.sight.needsLight || look.sight.noticeTime > 0;
        const float light =
            mindsLight ? lights_.levelAt(raised(stage_.entities.position(subject.slot), subject.height * chestShare))
                       : 1;
        if (!look.sight.needsLight || light >= look.sight.lightThreshold ||
            candidate.distance <= look.sight.darkRange) {
            notice(look, candidate, light);
            return true;
        }
    }
    if (Spot* spot = look.sensor.spotOf(stage_.entities.id(subject.slot))) fade(look.sensor, *spot, look.seconds);
    return false;
}

void Eyes::feel(const Look& look, const Candidate& candidate) {
    const Pose& pose = stage_.entities.pose(candidate.subject->slot);
    if (!level_.clear(raised(look.position, 1), raised(pose.position, 1), Passage::walk)) return;
    learn(stage_, look.sensor,
          {.who = stage_.entities.id(candidate.subject->slot),
           .position = pose.position,
           .velocity = pose.velocity,
           .source = sources_.touch,
           .time = stage_.now(),
           .seenAt = stage_.now(),
           .until = stage_.now() + look.sensor.profile->memory.forget,
           .strength = 1,
           .relation = candidate.relation,
           .stance = candidate.stance,
           .touching = true,
           .player = candidate.subject->player,
           .hazard = candidate.subject->hazard});
}

void Eyes::notice(const Look& look, const Candidate& candidate, float light) {
    const Entity who = stage_.entities.id(candidate.subject->slot);
    const Pose& pose = stage_.entities.pose(candidate.subject->slot);
    Spot* spot = look.sensor.spotOf(who);
    if (spot == nullptr) {
        spot = remember(stage_, look.sensor,
                        {.who = who,
                         .position = pose.position,
                         .seenAt = longAgo,
                         .relation = candidate.relation,
                         .stance = candidate.stance,
                         .player = candidate.subject->player,
                         .inView = true});
    }
    if (spot == nullptr) return;

    const float range = std::max({look.sight.range, look.sight.peripheralRange, 1e-3F});
    const float pace = (closeBoost - (closeBoost - 1) * candidate.distance / range) *
                       (candidate.inFocus ? 1 : peripheralPace) * candidate.subject->visibility *
                       (darknessPace + (1 - darknessPace) * light);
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
    spot->hazard = candidate.subject->hazard;
    spot->inView = true;
    spot->inFocus = candidate.inFocus;
    spot->stance = candidate.stance;
    // A body is news once.
    spot->dealtWith = spot->dealtWith && spot->dead && candidate.subject->dead;
    spot->alarming = spot->dead = candidate.subject->dead;
}

void Eyes::fade(Sensor& sensor, Spot& spot, float seconds) {
    const std::optional<Sight>& sight = sensor.profile->senses.sight;
    spot.inView = spot.inFocus = false;
    spot.awareness = sight && sight->noticeTime > 0 ? std::max(0.F, spot.awareness - seconds / sight->noticeTime) : 0;
    if (spot.awareness < sightingEnds) endSighting(stage_, sensor, spot);
}

} // namespace wits
