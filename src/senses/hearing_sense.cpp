#include "senses/hearing_sense.hpp"

#include "senses/memory.hpp"

namespace wits::senses {
namespace {

/// The height of sound rays above the feet of the source and the listener, in metres. It keeps them off the floor.
constexpr float earHeight = 1;

} // namespace

void HearingSense::queueTest(const Sound& sound, Sensor& sensor) {
    if (!sensor.profile->senses.hearing || !listensTo(sensor, sound) || !sensor.territory.contains(sound.position))
        return;
    tests_.push({&sound, &sensor});
    if (tests_.full()) runTests();
}

/// The budget is spent in the order of the tests. They first run in parallel with an equal share of it, and those for
/// which that may have made a difference run again.
void HearingSense::runTests() {
    if (tests_.empty()) return;
    const auto available = [&] { return std::min<std::int64_t>(budget_, sim_.settings.routeBudget); };
    const std::int64_t share = std::min(available(), 1 + budget_ / std::ssize(tests_));
    sim_.jobs.forEach(tests_.size(), 8, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) measure(tests_[index], share);
    });
    for (Test& test : tests_) {
        if (test.work > 0 && test.work >= std::min(share, available()) && share != available())
            measure(test, available());
        budget_ -= test.work;
        if (test.strength <= 0) continue;
        recordSound(*test.sensor, *test.sound, test.strength);
        if (test.sensor->profile->keys) changed_.push_back(test.sensor->slot);
    }
    tests_.clear();
}

void HearingSense::appendRay(const Sound& sound, const Sensor& sensor, std::vector<Ray>& rays) const {
    const Vec3 listener = sim_.entities.position(sensor.slot);
    if (listensTo(sensor, sound) && length(listener - sound.position) < sound.radius * sensor.hearingSensitivity())
        rays.push_back({raised(sound.position, earHeight), raised(listener, earHeight), Passage::sound});
}

bool HearingSense::listensTo(const Sensor& sensor, const Sound& sound) const {
    const Identity& listener = sim_.entities.identity(sensor.slot);
    return listener.entity != sound.by && (sound.alarming || !sound.team || sound.team != listener.team);
}

void HearingSense::measure(Test& test, std::int64_t budget) {
    const Hearing& hearing = *test.sensor->profile->senses.hearing;
    const Vec3 source = test.sound->position;
    const Vec3 listener = sim_.entities.position(test.sensor->slot);
    const float distance = length(listener - source);
    const float range = test.sound->radius * test.sensor->hearingSensitivity();
    test = {test.sound, test.sensor};
    if (distance >= range) return;
    if (level_.isClear(raised(source, earHeight), raised(listener, earHeight), Passage::sound)) {
        test.strength = 1 - distance / range;
        return;
    }
    if (distance < range * hearing.wallDamp) test.strength = 1 - distance / (range * hearing.wallDamp);
    if (hearing.aroundCorners)
        test.strength = std::max(test.strength, 1 - lengthAroundCorners(source, listener, budget, test.work) / range);
}

float HearingSense::lengthAroundCorners(Vec3 from, Vec3 to, std::int64_t budget, std::int64_t& work) {
    constexpr float pathRadius = 0.25F;
    if (!nav_.hasGround() || budget <= 0) return INFINITY;
    nav::AgentProfile sound(pathRadius);
    sound.waitsForBake = true;
    sound.usesLinks = false;
    nav::PathResult& path = paths_[JobScheduler::current()];
    path.points.reserve(128);
    nav_.findPath({from, to, sound}, path, budget);
    work = path.work;
    if (path.status != nav::PathStatus::found) return INFINITY;
    // The path's ends were snapped, and some obstacles block sound but not walking, so each segment gets a ray test.
    path.points.push_back(to);
    float total = 0;
    for (const Vec3 point : path.points) {
        if (!level_.isClear(raised(from, earHeight), raised(point, earHeight), Passage::sound)) return INFINITY;
        total += length(point - std::exchange(from, point));
    }
    return total;
}

void HearingSense::recordSound(Sensor& sensor, const Sound& sound, float strength) {
    const Duration now = sim_.now();
    sim_.report(EventType::heard, sensor.slot,
                {.other = sound.by, .position = sound.position, .amount = strength, .name = sound.kind});
    sensor.noiseTime = now;
    sensor.noisePosition = sound.position;
    // A source without a team, such as a crate, counts as unknown, and so as hostile.
    const Relation relation =
        sound.team ? sim_.relations.between(sim_.relationKey(sensor.slot), {sound.by, sound.team}) : Relation::hostile;
    const Spot* known = sensor.spotOf(sound.by);
    Stance stance = sensor.profile->stanceToward(sound.team, relation, {}, true);
    // A sound reveals no tags, so it does not overrule a sighting, nor a glimpse that has frightened the NPC.
    if (known != nullptr &&
        (known->seenAt > distantPast || (known->stance == Stance::flee && known->relation == relation)))
        stance = known->stance;
    recordStimulus(sim_, sensor,
                   {.who = sound.by,
                    .position = sound.position,
                    .source = sourceNames_.sound,
                    .time = now,
                    .seenAt = distantPast,
                    .until = now + sensor.profile->memory.forgetSound,
                    .strength = strength,
                    .relation = relation,
                    .stance = stance,
                    .alarming = sound.alarming,
                    .tag = sound.kind});
}

} // namespace wits::senses
