#pragma once

#include "model/entities.hpp"

namespace wits::brain {

/// Returns an entity's name for a `DebugValue`, or its id if it has none.
inline std::string debugName(const Entities& entities, Entity entity) {
    const std::string_view name = entities.nameOf(entity);
    return name.empty() ? std::to_string(entity.id) : std::string(name);
}

} // namespace wits::brain
