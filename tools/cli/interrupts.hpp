// Graceful shutdown: Ctrl+C, SIGTERM, a closed terminal or a closed pipe must not lose a save or a recording.
#pragma once

namespace wits::cli {

/// Installs handlers for SIGINT, SIGTERM, SIGHUP and SIGPIPE. These signals then no longer end the process: they make
/// `interrupted()` return true, so that the caller can stop cleanly. A second Ctrl+C ends the process at once.
void catchInterrupts();
/// Returns whether any of these signals has been caught.
bool interrupted();
/// Returns whether SIGPIPE has been caught.
bool pipeWasClosed();
/// Ends the process with the first signal that was caught, if any, so that a shell sees that the run was interrupted.
void reraiseInterrupt();

} // namespace wits::cli
