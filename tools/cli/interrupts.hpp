// Ctrl+C, SIGTERM, a closed terminal and a closed pipe: none of them may cost a save or a recording.
#pragma once

namespace wits::cli {

/// From now on these signals only set `interrupted`. A second Ctrl+C ends the process at once.
void catchInterrupts();
bool interrupted();
/// Whether SIGPIPE has been caught.
bool pipeWasClosed();
/// Ends the process by the first signal that was caught, if any, so that a shell does not take the work for finished.
void passOnInterrupt();

} // namespace wits::cli
