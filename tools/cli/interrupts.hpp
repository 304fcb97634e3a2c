// Ctrl+C, a request to end, and a closed terminal: none of them may cost a save or a recording.
#pragma once

namespace wits::cli {

/// From now on these only set `interrupted`.
void catchInterrupts();
bool interrupted();
/// If one has come, ends the process by it, so that a shell does not take the work for finished.
void passOnInterrupt();

} // namespace wits::cli
