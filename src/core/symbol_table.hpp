#pragma once

namespace wits::inline core {

/// Returns whether `wits::shutdown` has freed the symbol table.
bool hasShutDown();

} // namespace wits::inline core
