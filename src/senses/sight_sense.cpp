#include "senses/sight_sense.hpp"

#include "core/prefetch.hpp"
#include "senses/memory.hpp"
#include "senses/sight_rules.hpp"

namespace wits::senses {
namespace {

/// How many times faster awareness grows for a target at zero distance than for one at full range.
constexpr float closeRangeFactor = 3;
/// The factors on that rate in peripheral vision and in complete darkness.
constexpr float peripheralFactor = 0.5F;
constexpr float darknessFactor = 0.4F;
constexpr Sight blind{.range = -1, .peripheralRange = -1, .noticeTime = 0};
/// A sighting ends once awareness has decayed below this, so that it survives a brief occlusion such as a pillar.
constexpr float minSightingAwareness = 0.8F;
/// An update processes this many visible targets, or as many as the sensor can remember if that is more.
constexpr std::size_t minBudget = 8;

} // namespace

SightSense::SightQuery SightSense::makeQuery(Sensor& sensor) const {
    const std::optional<Sight>& sight = sensor.profile->senses.sight;
    const Pose& pose = sim_.entities.pose(sensor.slot);
    return {sensor,
            sight ? *sight : blind,
            pose.position,
            pose.yaw,
            toSeconds(sim_.now() - sensor.lastSightUpdate),
            std::max(minBudget, sensor.memorySize())};
}

template <class Test>
bool SightSense::anySightLine(const SightQuery& query, const StimulusSource& source, Test test) const {
    const Pose& pose = sim_.entities.pose(source.slot);
    const auto toward = [&](Vec3 point) { return test(query.sensor.eyeAt(query.position, query.sight), point); };
    if (source.samplePoints.empty())
        return toward(raised(pose.position, source.height * chestHeightRatio)) ||
               (level_.heightMatters() && toward(raised(pose.position, source.height * headHeightRatio)));
    const AffineTransform frame = AffineTransform::of(pose.position, {0, pose.yaw, 0}, {1, 1, 1});
    return std::ranges::any_of(source.samplePoints, [&](Vec3 point) { return toward(frame.point(point)); });
}

void SightSense::prefetchHostQueries(std::span<Sensor* const> dueSensors) {
    const bool rays = sim_.hostBridge.has(HostBridge::Callback::rays);
    const bool light = sim_.hostBridge.has(HostBridge::Callback::light);
    if (!rays && !light) return;
    const auto addRay = [&](Vec3 eye, Vec3 point) {
        rays_.push_back({eye, point, Passage::sight});
        return false;
    };
    for (Sensor* sensor : dueSensors) {
        SightQuery query = makeQuery(*sensor);
        gatherCandidates(query);
        for (const Candidates* candidates : {&query.priority, &query.others}) {
            for (const Candidate& each : candidates->all()) {
                const StimulusSource& source = *stimulusSources_.find(each.slot);
                if (rays && query.sight.lineOfSight) anySightLine(query, source, addRay);
                if (light)
                    probes_.push_back({raised(sim_.entities.position(each.slot), source.height * chestHeightRatio)});
            }
        }
        for (const Candidate& each : query.touched.all()) {
            if (rays)
                rays_.push_back(
                    {raised(query.position, 1), raised(sim_.entities.position(each.slot), 1), Passage::walk});
        }
    }
    sim_.hostBridge.queryAhead(rays_);
    sim_.hostBridge.queryAhead(probes_);
}

bool SightSense::update(Sensor& sensor) {
    SightQuery query = makeQuery(sensor);
    sensor.lastSightUpdate = sim_.now();
    gatherCandidates(query);
    const std::span<const Candidate> others = query.others.all();
    for (const std::span<const Candidate> candidates : {query.priority.all(), others}) {
        for (const Candidate& each : candidates) {
            prefetch(stimulusSources_.find(each.slot));
            prefetch(&sim_.entities.pose(each.slot));
            prefetch(&sim_.entities.identity(each.slot), sizeof(Entity));
        }
    }
    for (std::size_t index = 0; index < sensor.spots.size(); ++index) {
        sensor.spots[index].touching = false;
        if (((query.inCone >> index) & 1U) == 0) decayAwareness(sensor, sensor.spots[index], query.seconds);
    }
    // A hidden player uses none of the budget. Otherwise its hiding place would change this NPC's behaviour.
    std::size_t budget = query.budget;
    for (const Candidate& candidate : query.priority.all()) budget -= testVisibility(query, candidate) ? 1 : 0;
    for (const Candidate& candidate : others.first(std::min(budget, others.size()))) {
        testVisibility(query, candidate);
        sensor.roundRobinId = sim_.entities.id(candidate.slot).id + 1;
    }
    for (const Candidate& candidate : query.touched.all()) testTouch(query, candidate);
    return query.facing.has_value();
}

bool SightSense::isInCone(const Sensor& sensor, Vec3 feet) const {
    const SenseProfile& profile = *sensor.profile;
    const Sight& sight = profile.senses.sight ? *profile.senses.sight : blind;
    const Pose& pose = sim_.entities.pose(sensor.slot);
    const float distance = length(feet - pose.position);
    if (distance > std::max(sight.range, sight.peripheralRange)) return false;
    const float ahead = dot(feet - pose.position, forward(pose.yaw));
    const float flatDistance = groundDistance(feet, pose.position);
    return (distance <= sight.range && ahead >= flatDistance * profile.focusCosine) ||
           (distance <= sight.peripheralRange && ahead >= flatDistance * profile.peripheralCosine);
}

bool SightSense::canSee(const Sensor& sensor, Vec3 feet, float height, bool inAnyLight) const {
    if (!isInCone(sensor, feet)) return false;
    const Sight& sight = *sensor.profile->senses.sight;
    const Vec3 position = sim_.entities.position(sensor.slot);
    const auto isClearTo = [&](float ratio) {
        return level_.isClear(sensor.eyeAt(position, sight), raised(feet, height * ratio), Passage::sight);
    };
    return (!sight.lineOfSight || isClearTo(chestHeightRatio) ||
            (level_.heightMatters() && isClearTo(headHeightRatio))) &&
           (!sight.needsLight || inAnyLight || length(feet - position) <= sight.darkRange ||
            lights_.brightnessAt(raised(feet, height * chestHeightRatio)) >= sight.lightThreshold);
}

bool SightSense::testVisibility(SightQuery& query, const Candidate& candidate) {
    const StimulusSource& source = *stimulusSources_.find(candidate.slot);
    const auto sees = [&](Vec3 eye, Vec3 point) { return level_.isClear(eye, point, Passage::sight); };
    if (!query.sight.lineOfSight || anySightLine(query, source, sees)) {
        const bool usesLight = query.sight.needsLight || query.sight.noticeTime > 0;
        const float light =
            usesLight
                ? lights_.brightnessAt(raised(sim_.entities.position(source.slot), source.height * chestHeightRatio))
                : 1;
        if (!query.sight.needsLight || light >= query.sight.lightThreshold ||
            candidate.distance <= query.sight.darkRange) {
            raiseAwareness(query, candidate, light);
            return true;
        }
    }
    if (Spot* spot = query.sensor.spotOf(sim_.entities.id(source.slot)))
        decayAwareness(query.sensor, *spot, query.seconds);
    return false;
}

void SightSense::testTouch(const SightQuery& query, const Candidate& candidate) {
    const StimulusSource& source = *stimulusSources_.find(candidate.slot);
    const Pose& pose = sim_.entities.pose(candidate.slot);
    if (!level_.isClear(raised(query.position, 1), raised(pose.position, 1), Passage::walk)) return;
    recordStimulus(sim_, query.sensor,
                   {.who = sim_.entities.id(candidate.slot),
                    .position = pose.position,
                    .velocity = pose.velocity,
                    .source = sourceNames_.touch,
                    .time = sim_.now(),
                    .seenAt = sim_.now(),
                    .until = sim_.now() + query.sensor.profile->memory.forget,
                    .strength = 1,
                    .relation = candidate.relation,
                    .stance = candidate.stance,
                    .touching = true,
                    .player = source.player,
                    .hazard = source.hazard});
}

void SightSense::raiseAwareness(const SightQuery& query, const Candidate& candidate, float light) {
    const Entity who = sim_.entities.id(candidate.slot);
    const StimulusSource& source = *stimulusSources_.find(candidate.slot);
    const Pose& pose = sim_.entities.pose(candidate.slot);
    Spot* spot = query.sensor.spotOf(who);
    if (spot == nullptr) {
        spot = addRecord(sim_, query.sensor,
                         {.who = who,
                          .position = pose.position,
                          .seenAt = distantPast,
                          .relation = candidate.relation,
                          .stance = candidate.stance,
                          .player = source.player,
                          .inView = true});
    }
    if (spot == nullptr) return;

    if (spot->awareness < 1) {
        const float range = std::max({query.sight.range, query.sight.peripheralRange, 1e-3F});
        const float rate = (closeRangeFactor - (closeRangeFactor - 1) * candidate.distance / range) *
                           (candidate.inFocus ? 1 : peripheralFactor) * source.visibility *
                           (darknessFactor + (1 - darknessFactor) * light) * (1 + query.sensor.wariness);
        spot->awareness =
            query.sight.noticeTime > 0 ? spot->awareness + query.seconds * rate / query.sight.noticeTime : 1;
    }
    if (spot->awareness > 0.9999F) {
        spot->awareness = 1;
        if (!std::exchange(spot->sighting, true)) {
            sim_.report(EventType::spotted, query.sensor.slot, {.other = who, .position = pose.position});
        }
    }
    // A corpse that has been dealt with stays so.
    spot->dealtWith =
        (spot->dealtWith && spot->dead && source.dead) || staysDealtWith(*spot, candidate.stance, pose.position);
    spot->position = pose.position;
    spot->velocity = pose.velocity;
    spot->source = spot->sighting ? sourceNames_.sight : sourceNames_.glimpse;
    spot->time = sim_.now();
    if (spot->sighting) spot->seenAt = sim_.now();
    spot->until = sim_.now() + query.sensor.profile->memory.forget;
    spot->strength = spot->sighting ? 1 : spot->awareness;
    spot->relation = candidate.relation;
    spot->player = source.player;
    spot->hazard = source.hazard;
    spot->inView = true;
    spot->inFocus = candidate.inFocus;
    spot->stance = candidate.stance;
    if (source.dead && !spot->dead) corpseOutput_.push({query.sensor.slot, who});
    spot->alarming = spot->dead = source.dead;
    spot->tag = source.dead ? sourceNames_.body : Symbol();
}

void SightSense::decayAwareness(Sensor& sensor, Spot& spot, float seconds) {
    const std::optional<Sight>& sight = sensor.profile->senses.sight;
    spot.inView = spot.inFocus = false;
    spot.awareness = sight && sight->noticeTime > 0 ? std::max(0.F, spot.awareness - seconds / sight->noticeTime) : 0;
    if (spot.awareness < minSightingAwareness) endSighting(sim_, sensor, spot);
}

} // namespace wits::senses
