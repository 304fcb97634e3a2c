// Summarises a perceiver's perceptions as blackboard values.
#include "brain/brain_system.hpp"

namespace wits::brain {

void writePerceptionKeys(const senses::Sensor& sensor, Vec3 position, Duration now, Blackboard& blackboard) {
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

} // namespace wits::brain
