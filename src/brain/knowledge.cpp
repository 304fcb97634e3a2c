// What a character's spots amount to, for those who read it from outside.
#include "brain/brains.hpp"

namespace wits {

float alertness(const Sensor& sensor, Duration now) {
    // What it only suspects keeps it between these two, however faint or clear.
    constexpr float uneasy = 0.3F;
    constexpr float suspicious = 0.9F;
    float most = 0;
    for (const Spot& spot : sensor.spots) {
        if (spot.stance == Stance::ignore && !spot.alarming) continue;
        if ((spot.sighting || spot.touching) && !spot.dead) return 1;
        const float suspicion = uneasy + (suspicious - uneasy) * spot.strengthAt(now);
        most = std::max(most, spot.dealtWith ? suspicion * 0.5F * spot.strengthAt(now) : suspicion);
    }
    return most;
}

void writePerceptionKeys(const Sensor& sensor, Vec3 position, Duration now, Blackboard& blackboard) {
    if (!sensor.profile->keys) return;
    const Spot* target = nullptr;
    int inSight = 0;
    for (const Spot& spot : sensor.spots) {
        if (!spot.who || spot.stance != Stance::attack) continue;
        if (target == nullptr || spot.time > target->time) target = &spot;
        inSight += spot.inSight() ? 1 : 0;
    }
    if (inSight > 0) target = sensor.nearestEnemy(position);

    const component::Perceiver::Keys& keys = *sensor.profile->keys;
    const auto write = [&](const std::optional<Symbol>& key, const Value& value) {
        if (key) blackboard.set(*key, value);
    };
    write(keys.target, target != nullptr ? Value::sensed(target->who) : Value());
    write(keys.targetPosition, target != nullptr ? Value(target->position) : Value());
    write(keys.seesHostile, inSight > 0);
    write(keys.hostilesInSight, inSight);
    write(keys.noisePosition,
          now < sensor.noiseTime + sensor.profile->memory.forgetSound ? Value(sensor.noisePosition) : Value());
}

} // namespace wits
