#pragma once

#include "level/level.hpp"
#include "level/nearby.hpp"
#include "senses/sensor.hpp"

namespace wits {

/// Hearing. A noise is carried to its listeners in the step that it is made, so none can fall between two looks.
class Ears {
public:
    Ears(Stage& stage, const Level& level) : stage_(stage), level_(level) {}

    /// Notes where the listeners stand. Call once before a step's noises.
    void survey(const Table<Sensor>& sensors);
    /// Adds the slots of the perceivers that heard it to `changed`.
    void carry(const Sound& sound, Table<Sensor>& sensors, std::vector<Slot>& changed);

private:
    [[nodiscard]] bool heeds(const Sensor& sensor, const Sound& sound) const;
    [[nodiscard]] float strengthAt(Vec3 listener, const Hearing& hearing, const Sound& sound) const;
    void hear(Sensor& sensor, const Sound& sound, float strength);

    Stage& stage_;
    const Level& level_;
    Sources sources_;
    Nearby listeners_;
    float keenest_ = 0;
};

} // namespace wits
