// What every call that reads a scene shares.
#pragma once

#include "wits/logic.hpp"

namespace wits::cli {

/// The program's own code: Lua brains, if it is built with them. `memory` is the file of their durable memory, if any;
/// without one this cannot fail.
Result<Registry> programRegistry(const std::string& memory = {});

} // namespace wits::cli
