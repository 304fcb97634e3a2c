// The parts of a trace, as JSON values. Entities appear as their names.
#pragma once

#include "wits/world.hpp"

namespace wits::inspect {

Json eventJson(const World& world, const Event& event);
Json blackboardJson(const World& world, Entity entity);

} // namespace wits::inspect
