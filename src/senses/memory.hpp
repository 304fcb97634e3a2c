// Writing and losing spots.
#pragma once

#include "senses/sensor.hpp"

namespace wits {

/// Adds a spot, at the cost of the least valuable if memory is full. Null if the new one is that.
Spot* remember(Stage& stage, Sensor& sensor, const Spot& spot);

/// Takes in word of someone or something that is not in view. It replaces older word of the same.
void learn(Stage& stage, Sensor& sensor, const Spot& news);

/// Fires `lost`, if the spot was a sighting.
void endSighting(Stage& stage, const Sensor& sensor, Spot& spot);

/// Drops the spots that `unwanted` picks, and fires `forgot` for each.
template <class Predicate>
void forget(Stage& stage, Sensor& sensor, Predicate unwanted) {
    sensor.spots.eraseIf([&](Spot& spot) {
        if (!unwanted(spot)) return false;
        endSighting(stage, sensor, spot);
        stage.report(EventType::forgot, sensor.slot, {.other = spot.who, .position = spot.position});
        return true;
    });
}

} // namespace wits
