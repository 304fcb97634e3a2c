#include "inspect/bound_calls.hpp"

#include "model/field_tables.hpp"
#include "world/world_inspector.hpp"

namespace wits::inspect {

std::vector<NodeReport> treeReportOf(const World& world, Entity entity) {
    const Runner* runner = world.runner(entity);
    return runner != nullptr ? runner->report() : std::vector<NodeReport>();
}

Json presetJson(const World& world, const std::string& name) {
    Result<Json> merged = world::WorldInspector(world).mergedPreset(name);
    return merged ? *std::move(merged) : Json();
}

Value presetValue(const Preset& preset, std::string_view path) {
    const Json all = writeFields(preset);
    const Json* part = &all;
    for (std::size_t end = path.find('.'); end != std::string_view::npos; end = path.find('.')) {
        part = &(*part)[path.substr(0, end)];
        path.remove_prefix(end + 1);
    }
    return valueOf((*part)[path]);
}

Value valueOf(const Json& json) {
    Value value;
    Diagnostics ignored;
    return readFields(json, value, ignored) ? value : Value();
}

} // namespace wits::inspect
