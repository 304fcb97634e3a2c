// Repeats the tests of the sight sense one by one, and reports their numbers. A property test checks that the two
// implementations agree.
#include "inspect/explain_sight.hpp"

#include "inspect/display_name.hpp"
#include "inspect/raycast.hpp"
#include "senses/sight_rules.hpp"
#include "wits/inspect.hpp"
#include "world/world_access.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

using Verdict = SightReport::Verdict;

/// Fills in the report's distance, angle and their limits. Returns whether the target is in the focus cone or the
/// peripheral cone.
bool measureCones(const SenseProfile& profile, const Pose& observer, Vec3 target, SightReport& report) {
    const Sight& sight = *profile.senses.sight;
    const Vec3 toTarget = target - observer.position;
    const float ahead = dot(toTarget, forward(observer.yaw));
    const float groundLength = length(flat(toTarget));
    report.distance = length(toTarget);
    report.angle = groundLength > 0 ? std::abs(wrapAngle(yawOf(toTarget) - observer.yaw)) / radians(1) : 0;
    bool inCone = false;
    for (const auto& [range, angle, cosine] :
         {std::array{sight.range, sight.angle, profile.focusCosine},
          {sight.peripheralRange, sight.peripheralAngle, profile.peripheralCosine}}) {
        const bool withinAngle = ahead >= groundLength * cosine;
        if (withinAngle) report.range = std::max(report.range, range);
        if (report.distance <= range) report.widestAngle = std::max(report.widestAngle, angle / 2);
        inCone = inCone || (withinAngle && report.distance <= range);
    }
    if (report.distance > std::max(sight.range, sight.peripheralRange)) report.widestAngle = sight.angle / 2;
    if (report.angle > report.widestAngle) report.range = std::max(sight.range, sight.peripheralRange);
    return inCone;
}

void traceLineOfSight(const world::WorldInspector& inspector, Vec3 eye, const senses::StimulusSource& source,
                      SightReport& report) {
    const Pose& pose = inspector.entities().pose(source.slot);
    const AffineTransform frame = AffineTransform::of(pose.position, {0, pose.yaw, 0}, {1, 1, 1});
    std::vector<Vec3> points(source.samplePoints.begin(), source.samplePoints.end());
    for (Vec3& point : points) point = frame.point(point);
    if (points.empty())
        points = {raised(pose.position, source.height * senses::headHeightRatio),
                  raised(pose.position, source.height * senses::chestHeightRatio)};
    if (std::ranges::any_of(points, [&](Vec3 point) { return inspector.level().isClear(eye, point, Passage::sight); }))
        return;
    const inspect::RayHit hit = inspect::castRay(inspector.level(), eye, points.front(), Passage::sight);
    report.blockedAt = lerp(eye, points.front(), hit.fraction);
    if (hit.obstacle != noSlot) report.blocker = inspector.entities().id(hit.obstacle);
}

bool isOfInterest(const world::WorldInspector& inspector, const senses::Sensor& sensor,
                  const senses::StimulusSource& source, const Spot* known) {
    if (sensor.profile->keys || source.dead) return true;
    if (known != nullptr && known->attacker) return sensor.profile->stanceTowardAttacker() != Stance::ignore;
    const bool moving =
        lengthSquared(inspector.entities().pose(source.slot).velocity) > squared(senses::minMovingSpeed);
    return sensor.profile->stanceToward(inspector.entities().team(source.slot),
                                        inspector.relation(sensor.slot, source.slot), source.tags,
                                        moving) != Stance::ignore;
}

Verdict evaluateSight(const world::WorldInspector& inspector, const senses::Sensor& sensor,
                      const senses::StimulusSource& source, SightReport& report) {
    const Sight& sight = *sensor.profile->senses.sight;
    const Pose& observer = inspector.entities().pose(sensor.slot);
    const Vec3 target = inspector.entities().position(source.slot);
    const Spot* known = std::ranges::find(sensor.spots, inspector.entities().id(source.slot), &Spot::who);
    if (known == sensor.spots.end()) known = nullptr;

    const bool inCone = measureCones(*sensor.profile, observer, target, report);
    if (sight.lineOfSight) traceLineOfSight(inspector, sensor.eyeAt(observer.position, sight), source, report);
    report.light = inspector.lights().brightnessAt(raised(target, source.height * senses::chestHeightRatio));
    if (sight.needsLight && report.distance > sight.darkRange) report.lightNeeded = sight.lightThreshold;
    if (known != nullptr) report.awareness = known->awareness;

    if (!sensor.active) return Verdict::inactive;
    if (!source.visible || source.visibility <= 0) return Verdict::invisible;
    if (!isOfInterest(inspector, sensor, source, known)) return Verdict::ignored;
    if (!sensor.territory.contains(target)) return Verdict::outsideTerritory;
    if (!inCone) return report.distance > report.range ? Verdict::tooFar : Verdict::outsideCone;
    if (report.blockedAt) return Verdict::blocked;
    return report.light < report.lightNeeded ? Verdict::tooDark : Verdict::inView;
}

std::string nameOfBlocker(const World& world, Entity blocker) {
    if (blocker)
        return world.name(blocker).empty() ? fmt::format("A box (#{})", blocker.id)
                                           : inspect::displayName(world, blocker);
    const world::WorldInspector inspector(world);
    if (inspector.level().hostCastsRays()) return "Something in the game's level";
    const level::GroundSet& grounds = inspector.level().grounds();
    if (grounds.hasMesh()) return "The level's mesh";
    return grounds.hasTerrain() ? "A hill" : "A wall of the map";
}

std::string formatReport(const World& world, const SightReport& report, Entity watcher, Entity target) {
    const std::string watcherName = inspect::displayName(world, watcher);
    const std::string targetName = inspect::displayName(world, target);
    switch (report.verdict) {
    case Verdict::inView:
        if (report.awareness >= 1) return fmt::format("{} sees {}", watcherName, targetName);
        return fmt::format("{} is in view, and {} is {:.0f}% sure", targetName, watcherName,
                           std::floor(report.awareness * 100));
    case Verdict::noEyes: return watcherName + " has no eyes";
    case Verdict::inactive: return watcherName + " is not looking: it is dead, asleep or switched off";
    case Verdict::invisible: return targetName + " is not something that can be seen";
    case Verdict::ignored:
        return fmt::format("{} takes no interest in {}, by its team and its rules", watcherName, targetName);
    case Verdict::outsideTerritory: return fmt::format("{} is outside the territory of {}", targetName, watcherName);
    case Verdict::tooFar:
        return fmt::format("{} is {:.1f} m away, and {} sees {:g} m", targetName, report.distance, watcherName,
                           report.range);
    case Verdict::outsideCone:
        return fmt::format("{} is {:.0f} degrees from straight ahead, and {} sees {:g} to each side", targetName,
                           report.angle, watcherName, report.widestAngle);
    case Verdict::blocked: return nameOfBlocker(world, report.blocker) + " is in the way";
    case Verdict::tooDark:
        return fmt::format("The light on {} is {:.2f}, and {} needs {:g}", targetName, report.light, watcherName,
                           report.lightNeeded);
    }
    return {};
}

} // namespace

bool inspect::wouldSee(const world::WorldInspector& inspector, const senses::Sensor& sensor, Vec3 feet, float height) {
    const Sight& sight = *sensor.profile->senses.sight;
    const Pose& observer = inspector.entities().pose(sensor.slot);
    SightReport report;
    if (!measureCones(*sensor.profile, observer, feet, report) || !sensor.territory.contains(feet)) return false;
    const Vec3 eye = sensor.eyeAt(observer.position, sight);
    const Vec3 chest = raised(feet, height * senses::chestHeightRatio);
    if (sight.lineOfSight && !inspector.level().isClear(eye, chest, Passage::sight) &&
        !inspector.level().isClear(eye, raised(feet, height * senses::headHeightRatio), Passage::sight))
        return false;
    return !sight.needsLight || report.distance <= sight.darkRange ||
           inspector.lights().brightnessAt(chest) >= sight.lightThreshold;
}

SightReport explainSight(const World& world, Entity watcher, Entity target) {
    const world::HostQueryScope hostQueries(world);
    const world::WorldInspector inspector(world);
    const senses::Sensor* sensor = inspector.sensor(inspector.entities().find(watcher));
    const senses::StimulusSource* source = inspector.stimulusSource(inspector.entities().find(target));
    SightReport report;
    if (sensor != nullptr && sensor->profile->senses.sight) {
        report.verdict = source != nullptr && target != watcher ? evaluateSight(inspector, *sensor, *source, report)
                                                                : Verdict::invisible;
    }
    report.text = formatReport(world, report, watcher, target);
    return report;
}

} // namespace wits
