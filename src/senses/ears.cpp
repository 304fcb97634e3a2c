#include "senses/ears.hpp"

#include "senses/memory.hpp"

namespace wits {
namespace {

/// Sound passes this far above the feet of its maker and its hearer, clear of the floor.
constexpr float earHeight = 1;

} // namespace

void Ears::survey(const Table<Sensor>& sensors) {
    listeners_.clear();
    keenest_ = 0;
    for (std::uint32_t row = 0; row < sensors.size(); ++row) {
        const Sensor& sensor = sensors.row(row);
        const std::optional<Hearing>& hearing = sensor.profile->senses.hearing;
        if (!sensor.active || !hearing) continue;
        keenest_ = std::max(keenest_, hearing->sensitivity);
        listeners_.add(stage_.entities.position(sensor.slot), row);
    }
    listeners_.sort(8);
}

void Ears::carry(const Sound& sound, Table<Sensor>& sensors, std::vector<Slot>& changed) {
    listeners_.within(
        sound.position, sound.radius * keenest_, [&](const Nearby::Point& point, float /*squaredDistance*/) {
            Sensor& sensor = sensors.row(point.item);
            const std::optional<Hearing>& hearing = sensor.profile->senses.hearing;
            const float strength = hearing && heeds(sensor, sound) ? strengthAt(point.position, *hearing, sound) : 0;
            if (strength <= 0) return;
            hear(sensor, sound, strength);
            if (sensor.profile->keys) changed.push_back(sensor.slot);
        });
}

bool Ears::heeds(const Sensor& sensor, const Sound& sound) const {
    const Identity& listener = stage_.entities.identity(sensor.slot);
    return listener.entity != sound.by && (sound.alarming || !sound.team || sound.team != listener.team);
}

float Ears::strengthAt(Vec3 listener, const Hearing& hearing, const Sound& sound) const {
    const float distance = length(listener - sound.position);
    float reach = sound.radius * hearing.sensitivity;
    if (distance >= reach) return 0;
    if (!level_.clear(raised(sound.position, earHeight), raised(listener, earHeight), Passage::sound))
        reach *= hearing.wallDamp;
    return distance < reach ? 1 - distance / reach : 0;
}

void Ears::hear(Sensor& sensor, const Sound& sound, float strength) {
    const Duration now = stage_.now();
    stage_.report(EventType::heard, sensor.slot,
                  {.other = sound.by, .position = sound.position, .amount = strength, .name = sound.kind});
    sensor.noiseTime = now;
    sensor.noisePosition = sound.position;
    const Relation relation =
        sound.by ? stage_.relations.between(stage_.entities.team(sensor.slot), sound.team) : Relation::hostile;
    learn(stage_, sensor,
          {.who = sound.by,
           .position = sound.position,
           .source = sources_.sound,
           .time = now,
           .seenAt = longAgo,
           .until = now + sensor.profile->memory.forgetSound,
           .strength = strength,
           .relation = relation,
           // A maker that takes no side, such as a crate, is as good as unknown.
           .alarming = sound.alarming || !sound.team});
}

} // namespace wits
