// Adds, merges and evicts the perception records (`Spot`s) in a sensor's memory.
#pragma once

#include "senses/sensor.hpp"

namespace wits::senses {

/// Adds a record and returns it. If the memory is full, it evicts the least valuable record, or returns null if the new
/// one is no more valuable and is not urgent.
Spot* addRecord(SimContext& sim, Sensor& sensor, const Spot& spot);

/// Evicts records until no more are left than the sensor's settings allow.
void fitToMemorySize(SimContext& sim, Sensor& sensor);

/// Returns whether a handled record stays handled when its entity is perceived again at `position`. That is so for
/// something that the NPC has approached, until it moves.
bool staysDealtWith(const Spot& known, Stance stance, Vec3 position);

/// Records a stimulus that does not come from sight. It is merged with any older record of the same thing.
void recordStimulus(SimContext& sim, Sensor& sensor, const Spot& stimulus);

/// Ends the record's sighting and reports `lost`, if it was a sighting.
void endSighting(SimContext& sim, const Sensor& sensor, Spot& spot);

/// Erases the records for which `unwanted` is true, and reports `forgot` for each.
template <class Predicate>
void forget(SimContext& sim, Sensor& sensor, Predicate unwanted) {
    sensor.spots.eraseIf([&](Spot& spot) {
        if (!unwanted(spot)) return false;
        endSighting(sim, sensor, spot);
        sim.report(EventType::forgot, sensor.slot, {.other = spot.who, .position = spot.position});
        return true;
    });
}

} // namespace wits::senses
