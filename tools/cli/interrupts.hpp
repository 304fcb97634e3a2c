// Graceful shutdown: Ctrl+C, SIGTERM, a closed terminal or a closed pipe must not lose a save or a recording.
#pragma once

namespace wits::cli {

/// Installs handlers, after which those signals only set `interrupted`. A second Ctrl+C ends the process at once.
void catchInterrupts();
bool interrupted();
/// Returns whether SIGPIPE has been caught.
bool pipeWasClosed();
/// Ends the process with the first signal that was caught, if any, so that a shell sees that the run was interrupted.
void reraiseInterrupt();

} // namespace wits::cli
