// The field tables of the built-in components. `describe(Fields&, Component&)` dispatches to them.
#pragma once

#include "core/text.hpp"
#include "model/field_tables.hpp"

namespace wits::inline model {

void describe(Fields& fields, component::PhysicsBody& value);
void describe(Fields& fields, component::Door& value);
void describe(Fields& fields, component::Area& value);
void describe(Fields& fields, component::Hazard& value);
void describe(Fields& fields, component::Light& value);
void describe(Fields& fields, component::NoiseMaker& value);
void describe(Fields& fields, component::Body& value);
void describe(Fields& fields, component::Player& value);
void describe(Fields& fields, component::Patrol& value);
void describe(Fields& fields, component::Chase& value);
void describe(Fields& fields, component::Flee& value);
void describe(Fields& fields, component::Logic& value);
void describe(Fields& fields, component::Perceiver& value);
void describe(Fields& fields, component::Perceivable& value);
void describe(Fields& fields, component::Brain& value);
void describe(Fields& fields, component::Spawner& value);
void describe(Fields& fields, component::Squad& value);
void describe(Fields& fields, component::Waiver& value);
void describe(Fields& fields, component::LevelChunk& value);
void describe(Fields& fields, component::Link& value);
void describe(Fields& fields, component::SmartObject& value);

} // namespace wits::inline model
