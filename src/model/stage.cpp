#include "model/stage.hpp"

#include "core/archive_fields.hpp"
#include "model/field_tables.hpp"

namespace wits {

void Stage::visit(Archive& archive, Scope scope) {
    entities.visit(archive, scope);
    if (!scope.whole()) return;
    archive.value("seed", seed);
    archive.value("now", clock.now);
    archive.value("dt", clock.dt);
    archive.value("steps", clock.steps);
    archive.require(clock.now >= Duration{} && clock.now < never, "its clock reads an impossible time");
    relations.visit(archive);
    visitFields(archive, "settings", settings);
}

} // namespace wits
