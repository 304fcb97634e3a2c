#include "senses/hearing_sense.hpp"

#include "senses/memory.hpp"

namespace wits::senses {
namespace {

/// The height of sound rays above the feet of the source and the listener, in metres. It keeps them off the floor.
constexpr float earHeight = 1;

} // namespace

bool HearingSense::tryHear(const Sound& sound, Sensor& sensor) {
    std::optional<Hearing> hearing = sensor.profile->senses.hearing;
    if (!hearing || !listensTo(sensor, sound) || !sensor.territory.contains(sound.position)) return false;
    hearing->sensitivity = sensor.hearingSensitivity();
    const float strength = strengthAt(sim_.entities.position(sensor.slot), *hearing, sound);
    if (strength > 0) recordSound(sensor, sound, strength);
    return strength > 0;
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

float HearingSense::strengthAt(Vec3 listener, const Hearing& hearing, const Sound& sound) {
    const float distance = length(listener - sound.position);
    const float range = sound.radius * hearing.sensitivity;
    if (distance >= range) return 0;
    if (level_.isClear(raised(sound.position, earHeight), raised(listener, earHeight), Passage::sound))
        return 1 - distance / range;
    const float muffled = distance < range * hearing.wallDamp ? 1 - distance / (range * hearing.wallDamp) : 0;
    return hearing.aroundCorners ? std::max(muffled, 1 - lengthAroundCorners(sound.position, listener) / range)
                                 : muffled;
}

float HearingSense::lengthAroundCorners(Vec3 from, Vec3 to) {
    constexpr float pathRadius = 0.25F;
    if (!nav_.hasGround() || budget_ <= 0) return INFINITY;
    nav::AgentProfile sound(pathRadius);
    sound.waitsForBake = true;
    sound.usesLinks = false;
    nav_.findPath({from, to, sound}, path_, std::min<std::int64_t>(budget_, sim_.settings.routeBudget));
    budget_ -= path_.work;
    if (path_.status != nav::PathStatus::found) return INFINITY;
    // The path's ends were snapped, and some obstacles block sound but not walking, so each segment gets a ray test.
    path_.points.push_back(to);
    float total = 0;
    for (const Vec3 point : path_.points) {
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
