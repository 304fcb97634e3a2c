// The tests of `Eyes`, one by one, with their numbers. A property test holds the two to the same answers.
#include "inspect/naming.hpp"
#include "inspect/rays.hpp"
#include "senses/sight_rules.hpp"
#include "wits/inspect.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

using Verdict = SightReport::Verdict;

/// Answers whether the target is in either cone.
bool measureCones(const SenseProfile& profile, const Pose& eyes, Vec3 target, SightReport& report) {
    const Sight& sight = *profile.senses.sight;
    const Vec3 toward = target - eyes.position;
    const float ahead = dot(toward, forward(eyes.yaw));
    const float level = length(flat(toward));
    report.distance = length(toward);
    report.angle = level > 0 ? std::abs(wrapAngle(yawOf(toward) - eyes.yaw)) / radians(1) : 0;
    bool inCone = false;
    for (const auto& [range, angle, cosine] :
         {std::array{sight.range, sight.angle, profile.focusCosine},
          {sight.peripheralRange, sight.peripheralAngle, profile.peripheralCosine}}) {
        const bool faces = ahead >= level * cosine;
        if (faces) report.range = std::max(report.range, range);
        if (report.distance <= range) report.widestAngle = std::max(report.widestAngle, angle / 2);
        inCone = inCone || (faces && report.distance <= range);
    }
    if (report.distance > std::max(sight.range, sight.peripheralRange)) report.widestAngle = sight.angle / 2;
    if (report.angle > report.widestAngle) report.range = std::max(sight.range, sight.peripheralRange);
    return inCone;
}

void followSightLine(const world::WorldInspector& inspector, Vec3 eye, const senses::StimulusSource& subject,
                     SightReport& report) {
    const Pose& pose = inspector.entities().pose(subject.slot);
    const AffineTransform frame = AffineTransform::of(pose.position, {0, pose.yaw, 0}, {1, 1, 1});
    std::vector<Vec3> points(subject.samplePoints.begin(), subject.samplePoints.end());
    for (Vec3& point : points) point = frame.point(point);
    if (points.empty())
        points = {raised(pose.position, subject.height * senses::headHeightRatio),
                  raised(pose.position, subject.height * senses::chestHeightRatio)};
    if (std::ranges::any_of(points, [&](Vec3 point) { return inspector.level().isClear(eye, point, Passage::sight); }))
        return;
    const inspect::RayEnd end = inspect::castRay(inspector.level(), eye, points.front(), Passage::sight);
    report.blockedAt = lerp(eye, points.front(), end.share);
    if (end.obstacle != noSlot) report.blocker = inspector.entities().id(end.obstacle);
}

bool takesAnInterest(const world::WorldInspector& inspector, const senses::Sensor& sensor,
                     const senses::StimulusSource& subject, const Spot* known) {
    if (sensor.profile->keys || subject.dead) return true;
    if (known != nullptr && known->attacker) return sensor.profile->stanceTowardAttacker() != Stance::ignore;
    const bool moving =
        lengthSquared(inspector.entities().pose(subject.slot).velocity) > squared(senses::minMovingSpeed);
    return sensor.profile->stanceToward(inspector.entities().team(subject.slot),
                                        inspector.relation(sensor.slot, subject.slot), subject.tags,
                                        moving) != Stance::ignore;
}

Verdict judgeSight(const world::WorldInspector& inspector, const senses::Sensor& sensor,
                   const senses::StimulusSource& subject, SightReport& report) {
    const Sight& sight = *sensor.profile->senses.sight;
    const Pose& eyes = inspector.entities().pose(sensor.slot);
    const Vec3 target = inspector.entities().position(subject.slot);
    const Spot* known = std::ranges::find(sensor.spots, inspector.entities().id(subject.slot), &Spot::who);
    if (known == sensor.spots.end()) known = nullptr;

    const bool inCone = measureCones(*sensor.profile, eyes, target, report);
    if (sight.lineOfSight) followSightLine(inspector, raised(eyes.position, sight.eyeHeight), subject, report);
    report.light = inspector.lights().brightnessAt(raised(target, subject.height * senses::chestHeightRatio));
    if (sight.needsLight && report.distance > sight.darkRange) report.lightNeeded = sight.lightThreshold;
    if (known != nullptr) report.awareness = known->awareness;

    if (!sensor.active) return Verdict::inactive;
    if (!subject.visible || subject.visibility <= 0) return Verdict::invisible;
    if (!takesAnInterest(inspector, sensor, subject, known)) return Verdict::ignored;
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
    const level::LevelGeometry& ground = inspector.level().geometry();
    if (ground.mesh() != nullptr) return "The level's mesh";
    return ground.heightfield() != nullptr ? "A hill" : "A wall of the map";
}

std::string putIntoWords(const World& world, const SightReport& report, Entity watcher, Entity target) {
    const std::string one = inspect::displayName(world, watcher);
    const std::string other = inspect::displayName(world, target);
    switch (report.verdict) {
    case Verdict::inView:
        if (report.awareness >= 1) return fmt::format("{} sees {}", one, other);
        return fmt::format("{} is in view, and {} is {:.0f}% sure", other, one, std::floor(report.awareness * 100));
    case Verdict::noEyes: return one + " has no eyes";
    case Verdict::inactive: return one + " is not looking: it is dead, asleep or switched off";
    case Verdict::invisible: return other + " is not something that can be seen";
    case Verdict::ignored: return fmt::format("{} takes no interest in {}, by its team and its rules", one, other);
    case Verdict::outsideTerritory: return fmt::format("{} is outside the territory of {}", other, one);
    case Verdict::tooFar:
        return fmt::format("{} is {:.1f} m away, and {} sees {:g} m", other, report.distance, one, report.range);
    case Verdict::outsideCone:
        return fmt::format("{} is {:.0f} degrees from straight ahead, and {} sees {:g} to each side", other,
                           report.angle, one, report.widestAngle);
    case Verdict::blocked: return nameOfBlocker(world, report.blocker) + " is in the way";
    case Verdict::tooDark:
        return fmt::format("The light on {} is {:.2f}, and {} needs {:g}", other, report.light, one,
                           report.lightNeeded);
    }
    return {};
}

} // namespace

SightReport explainSight(const World& world, Entity watcher, Entity target) {
    const world::WorldInspector inspector(world);
    const senses::Sensor* sensor = inspector.sensor(inspector.entities().find(watcher));
    const senses::StimulusSource* subject = inspector.stimulusSource(inspector.entities().find(target));
    SightReport report;
    if (sensor != nullptr && sensor->profile->senses.sight) {
        report.verdict = subject != nullptr && target != watcher ? judgeSight(inspector, *sensor, *subject, report)
                                                                 : Verdict::invisible;
    }
    report.text = putIntoWords(world, report, watcher, target);
    return report;
}

} // namespace wits
