// The commands of a smart object, which stay JSON until it is used because they name its user.
#pragma once

#include "wits/commands.hpp"

namespace wits::inline model {

/// Returns one of `SmartObject::commands`, with `$user` and `$object` replaced by those entities. Returns nothing if it
/// is invalid.
std::optional<Command> readObjectCommand(const Json& command, Entity user, Entity object,
                                         const detail::Extensions& extensions);

} // namespace wits::inline model
