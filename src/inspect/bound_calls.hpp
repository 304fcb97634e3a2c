// The queries that C, C# and Lua have, and that C++ writes with the members of `World` and `Mind`.
#pragma once

#include "wits/inspect.hpp"

namespace wits::inspect {

std::vector<NodeReport> treeReportOf(const World& world, Entity entity);
/// Returns a preset's keys merged over those of its bases, or null.
Json presetJson(const World& world, const std::string& name);
/// Returns the value at a path such as `move.run`, or an empty value if there is none or it is an object or a list.
Value presetValue(const Preset& preset, std::string_view path);
/// Returns a number, a boolean, a text or a vector as a blackboard value, and anything else as an empty one.
Value valueOf(const Json& json);

} // namespace wits::inspect
