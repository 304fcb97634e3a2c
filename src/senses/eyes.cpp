#include "senses/eyes.hpp"

#include "core/prefetch.hpp"
#include "senses/memory.hpp"
#include "senses/sight_rules.hpp"

namespace wits::senses {
namespace {

/// How many times faster a target at arm's length is noticed than one at full range.
constexpr float closeBoost = 3;
constexpr float peripheralPace = 0.5F;
constexpr float darknessPace = 0.4F;
constexpr Sight blind{.range = -1, .peripheralRange = -1, .noticeTime = 0};
/// A sighting outlasts a pillar: it ends once awareness has run down to this.
constexpr float sightingEnds = 0.8F;

} // namespace

Eyes::Look Eyes::lookOf(Sensor& sensor) const {
    const std::optional<Sight>& sight = sensor.profile->senses.sight;
    const Pose& pose = sim_.entities.pose(sensor.slot);
    return {sensor, sight ? *sight : blind, pose.position, pose.yaw, toSeconds(sim_.now() - sensor.lastLook)};
}

template <class Test>
bool Eyes::anyLine(const Look& look, const StimulusSource& subject, Test test) const {
    const Pose& pose = sim_.entities.pose(subject.slot);
    const auto toward = [&](Vec3 point) { return test(raised(look.position, look.sight.eyeHeight), point); };
    if (subject.samplePoints.empty())
        return toward(raised(pose.position, subject.height * chestHeightRatio)) ||
               (level_.heightMatters() && toward(raised(pose.position, subject.height * headHeightRatio)));
    const AffineTransform frame = AffineTransform::of(pose.position, {0, pose.yaw, 0}, {1, 1, 1});
    return std::ranges::any_of(subject.samplePoints, [&](Vec3 point) { return toward(frame.point(point)); });
}

void Eyes::askHost(std::span<Sensor* const> lookers) {
    const bool rays = sim_.hostBridge.has(HostBridge::Callback::rays);
    const bool light = sim_.hostBridge.has(HostBridge::Callback::light);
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
                const StimulusSource& subject = *stimulusSources_.find(each.slot);
                if (rays && look.sight.lineOfSight) anyLine(look, subject, list);
                if (light)
                    probes_.push_back({raised(sim_.entities.position(each.slot), subject.height * chestHeightRatio)});
            }
        }
        for (const Candidate& each : look.touched) {
            if (rays)
                rays_.push_back(
                    {raised(look.position, 1), raised(sim_.entities.position(each.slot), 1), Passage::walk});
        }
    }
    sim_.hostBridge.queryAhead(rays_);
    sim_.hostBridge.queryAhead(probes_);
}

void Eyes::look(Sensor& sensor) {
    Look look = lookOf(sensor);
    sensor.lastLook = sim_.now();
    gather(look);
    for (const Candidate& each : look.rest) {
        prefetch(stimulusSources_.find(each.slot));
        prefetch(&sim_.entities.pose(each.slot));
        prefetch(&sim_.entities.identity(each.slot), sizeof(Entity));
    }
    for (Spot& spot : sensor.spots) {
        spot.touching = false;
        if (std::ranges::find(look.inCone, spot.who) == look.inCone.end()) fade(sensor, spot, look.seconds);
    }
    // A hidden player uses up none of the others' turns, or where it hid would change what this character does.
    std::size_t turns = Candidates::capacity;
    for (const Candidate& candidate : look.first) turns -= examine(look, candidate) ? 1 : 0;
    for (std::size_t turn = 0; turn < std::min(turns, look.rest.size()); ++turn) {
        examine(look, look.rest[turn]);
        sensor.turn = sim_.entities.id(look.rest[turn].slot).id + 1;
    }
    for (const Candidate& candidate : look.touched) feel(look, candidate);
}

bool Eyes::examine(Look& look, const Candidate& candidate) {
    const StimulusSource& subject = *stimulusSources_.find(candidate.slot);
    const auto sees = [&](Vec3 eye, Vec3 point) { return level_.isClear(eye, point, Passage::sight); };
    if (!look.sight.lineOfSight || anyLine(look, subject, sees)) {
        const bool mindsLight = look.sight.needsLight || look.sight.noticeTime > 0;
        const float light =
            mindsLight
                ? lights_.brightnessAt(raised(sim_.entities.position(subject.slot), subject.height * chestHeightRatio))
                : 1;
        if (!look.sight.needsLight || light >= look.sight.lightThreshold ||
            candidate.distance <= look.sight.darkRange) {
            notice(look, candidate, light);
            return true;
        }
    }
    if (Spot* spot = look.sensor.spotOf(sim_.entities.id(subject.slot))) fade(look.sensor, *spot, look.seconds);
    return false;
}

void Eyes::feel(const Look& look, const Candidate& candidate) {
    const StimulusSource& subject = *stimulusSources_.find(candidate.slot);
    const Pose& pose = sim_.entities.pose(candidate.slot);
    if (!level_.isClear(raised(look.position, 1), raised(pose.position, 1), Passage::walk)) return;
    learn(sim_, look.sensor,
          {.who = sim_.entities.id(candidate.slot),
           .position = pose.position,
           .velocity = pose.velocity,
           .source = sources_.touch,
           .time = sim_.now(),
           .seenAt = sim_.now(),
           .until = sim_.now() + look.sensor.profile->memory.forget,
           .strength = 1,
           .relation = candidate.relation,
           .stance = candidate.stance,
           .touching = true,
           .player = subject.player,
           .hazard = subject.hazard});
}

void Eyes::notice(const Look& look, const Candidate& candidate, float light) {
    const Entity who = sim_.entities.id(candidate.slot);
    const StimulusSource& subject = *stimulusSources_.find(candidate.slot);
    const Pose& pose = sim_.entities.pose(candidate.slot);
    Spot* spot = look.sensor.spotOf(who);
    if (spot == nullptr) {
        spot = remember(sim_, look.sensor,
                        {.who = who,
                         .position = pose.position,
                         .seenAt = distantPast,
                         .relation = candidate.relation,
                         .stance = candidate.stance,
                         .player = subject.player,
                         .inView = true});
    }
    if (spot == nullptr) return;

    const float range = std::max({look.sight.range, look.sight.peripheralRange, 1e-3F});
    const float pace = (closeBoost - (closeBoost - 1) * candidate.distance / range) *
                       (candidate.inFocus ? 1 : peripheralPace) * subject.visibility *
                       (darknessPace + (1 - darknessPace) * light);
    spot->awareness = look.sight.noticeTime > 0 ? spot->awareness + look.seconds * pace / look.sight.noticeTime : 1;
    if (spot->awareness > 0.9999F) {
        spot->awareness = 1;
        if (!std::exchange(spot->sighting, true)) {
            sim_.report(EventType::spotted, look.sensor.slot, {.other = who, .position = pose.position});
        }
    }
    spot->position = pose.position;
    spot->velocity = pose.velocity;
    spot->source = spot->sighting ? sources_.sight : sources_.glimpse;
    spot->time = sim_.now();
    if (spot->sighting) spot->seenAt = sim_.now();
    spot->until = sim_.now() + look.sensor.profile->memory.forget;
    spot->strength = spot->sighting ? 1 : spot->awareness;
    spot->relation = candidate.relation;
    spot->player = subject.player;
    spot->hazard = subject.hazard;
    spot->inView = true;
    spot->inFocus = candidate.inFocus;
    spot->stance = candidate.stance;
    // A body is news once.
    spot->dealtWith = spot->dealtWith && spot->dead && subject.dead;
    spot->alarming = spot->dead = subject.dead;
}

void Eyes::fade(Sensor& sensor, Spot& spot, float seconds) {
    const std::optional<Sight>& sight = sensor.profile->senses.sight;
    spot.inView = spot.inFocus = false;
    spot.awareness = sight && sight->noticeTime > 0 ? std::max(0.F, spot.awareness - seconds / sight->noticeTime) : 0;
    if (spot.awareness < sightingEnds) endSighting(sim_, sensor, spot);
}

} // namespace wits::senses
