// What every call that reads a scene shares.
#pragma once

#include "wits/logic.hpp"

namespace wits::cli {

/// The program's own code: Lua brains, if it is built with them. `memory` is the file of their durable memory, if any;
/// without one this cannot fail.
Result<Registry> programRegistry(const std::string& memory = {});

/// Returns `status`, or a failure if durable memory was lost. Call it after the registry and its worlds are destroyed,
/// because that is when the last changes are written.
int withMemoryStatus(int status);

} // namespace wits::cli
