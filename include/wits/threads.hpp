// Threads for a game that has no job system of its own to lend.
#pragma once

#include "wits/host.hpp"

namespace wits {

/// For `Host::jobs`: runs jobs on up to `count` threads of oneTBB, of which the one that steps is the first.
JobRunner threads(unsigned count);

} // namespace wits
