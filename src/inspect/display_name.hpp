#pragma once

#include "wits/world.hpp"

namespace wits::inspect {

/// Returns the entity's name, or `#` and its id if it has no name.
inline std::string displayName(const World& world, Entity entity) {
    const std::string_view name = world.name(entity);
    return name.empty() ? "#" + std::to_string(entity.id) : std::string(name);
}

} // namespace wits::inspect
