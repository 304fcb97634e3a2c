// Writing and losing spots.
#pragma once

#include "senses/sensor.hpp"

namespace wits::senses {

/// Adds a spot, at the cost of the least valuable if memory is full. Null if the new one is that.
Spot* remember(SimContext& sim, Sensor& sensor, const Spot& spot);

/// Takes in word of someone or something that is not in view. It replaces older word of the same.
void learn(SimContext& sim, Sensor& sensor, const Spot& news);

/// Fires `lost`, if the spot was a sighting.
void endSighting(SimContext& sim, const Sensor& sensor, Spot& spot);

/// Drops the spots that `unwanted` picks, and fires `forgot` for each.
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
