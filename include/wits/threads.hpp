// A thread pool for games that have no job system of their own.
#pragma once

#include "wits/host.hpp"

namespace wits {

/// Returns a job runner for `Host::jobs` that uses up to `count` threads, including the calling thread. `count` is
/// clamped between 1 and the number of hardware threads. The workers stop when the last copy of the runner is
/// destroyed.
JobRunner threads(unsigned count);

} // namespace wits
