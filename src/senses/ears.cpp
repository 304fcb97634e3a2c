#include "senses/ears.hpp"

#include "senses/memory.hpp"

namespace wits::senses {
namespace {

/// Sound passes this far above the feet of its maker and its hearer, clear of the floor.
constexpr float earHeight = 1;

} // namespace

bool Ears::carry(const Sound& sound, Sensor& sensor) {
    const std::optional<Hearing>& hearing = sensor.profile->senses.hearing;
    if (!hearing || !heeds(sensor, sound) || !sensor.territory.contains(sound.position)) return false;
    const float strength = strengthAt(sim_.entities.position(sensor.slot), *hearing, sound);
    if (strength > 0) hear(sensor, sound, strength);
    return strength > 0;
}

void Ears::listRay(const Sound& sound, const Sensor& sensor, std::vector<Ray>& rays) const {
    const Vec3 listener = sim_.entities.position(sensor.slot);
    const std::optional<Hearing>& hearing = sensor.profile->senses.hearing;
    if (hearing && heeds(sensor, sound) && length(listener - sound.position) < sound.radius * hearing->sensitivity)
        rays.push_back({raised(sound.position, earHeight), raised(listener, earHeight), Passage::sound});
}

bool Ears::heeds(const Sensor& sensor, const Sound& sound) const {
    const Identity& listener = sim_.entities.identity(sensor.slot);
    return listener.entity != sound.by && (sound.alarming || !sound.team || sound.team != listener.team);
}

float Ears::strengthAt(Vec3 listener, const Hearing& hearing, const Sound& sound) {
    const float distance = length(listener - sound.position);
    const float reach = sound.radius * hearing.sensitivity;
    if (distance >= reach) return 0;
    if (level_.isClear(raised(sound.position, earHeight), raised(listener, earHeight), Passage::sound))
        return 1 - distance / reach;
    const float muffled = distance < reach * hearing.wallDamp ? 1 - distance / (reach * hearing.wallDamp) : 0;
    return hearing.aroundCorners ? std::max(muffled, 1 - lengthRoundCorners(sound.position, listener) / reach)
                                 : muffled;
}

float Ears::lengthRoundCorners(Vec3 from, Vec3 to) {
    constexpr float narrowest = 0.25F;
    if (nav_ == nullptr || budget_ <= 0) return INFINITY;
    nav_->findPath({.from = from, .to = to, .radius = narrowest}, way_,
                   std::min<std::int64_t>(budget_, sim_.settings.routeBudget));
    budget_ -= way_.work;
    if (way_.status != nav::PathStatus::found) return INFINITY;
    // Its ends were snapped, and some things stop sound but not feet, so each leg is held to the same test.
    way_.points.push_back(to);
    float total = 0;
    for (const Vec3 point : way_.points) {
        if (!level_.isClear(raised(from, earHeight), raised(point, earHeight), Passage::sound)) return INFINITY;
        total += length(point - std::exchange(from, point));
    }
    return total;
}

void Ears::hear(Sensor& sensor, const Sound& sound, float strength) {
    const Duration now = sim_.now();
    sim_.report(EventType::heard, sensor.slot,
                {.other = sound.by, .position = sound.position, .amount = strength, .name = sound.kind});
    sensor.noiseTime = now;
    sensor.noisePosition = sound.position;
    // A maker that takes no side, such as a crate, is as good as unknown.
    const Relation relation =
        sound.team ? sim_.relations.between(sim_.relationKey(sensor.slot), {sound.by, sound.team}) : Relation::hostile;
    const Spot* known = sensor.spotOf(sound.by);
    Stance stance = sensor.profile->stanceToward(sound.team, relation, {}, true);
    if (known != nullptr && known->seenAt > distantPast) stance = known->stance;
    learn(sim_, sensor,
          {.who = sound.by,
           .position = sound.position,
           .source = sources_.sound,
           .time = now,
           .seenAt = distantPast,
           .until = now + sensor.profile->memory.forgetSound,
           .strength = strength,
           .relation = relation,
           .stance = stance,
           .alarming = sound.alarming});
}

} // namespace wits::senses
