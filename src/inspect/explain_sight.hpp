#pragma once

#include "world/world_inspector.hpp"

namespace wits::inspect {

/// Returns whether `sensor` would see a character of this height who stood at `feet`, whatever that character's team.
/// The sensor must have sight.
bool wouldSee(const world::WorldInspector& inspector, const senses::Sensor& sensor, Vec3 feet, float height);

} // namespace wits::inspect
