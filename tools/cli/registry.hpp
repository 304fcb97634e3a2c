// The registry that every subcommand loads scenes with.
#pragma once

#include "wits/logic.hpp"

namespace wits::cli {

using ScriptLog = std::function<void(const char* level, const std::string& text)>;

/// Returns the CLI's registry, which has Lua brains if the build includes them. `memory` is the file of their durable
/// memory. If it is empty, this cannot fail. Scripts log to `log`, or else to standard error.
Result<Registry> makeRegistry(const std::string& memory = {}, const ScriptLog& log = {});

/// Returns `status`, or a failure if durable memory was lost. Call it after the registry and its worlds are destroyed,
/// because that is when the last changes are written.
int withMemoryStatus(int status);

} // namespace wits::cli
