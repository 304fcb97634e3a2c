#pragma once

#include "cluster/broker.hpp"
#include "wits/json.hpp"

namespace wits::cluster {

/// Returns what `wits status --json` prints. It throws `Unavailable`.
Json readStatus(Broker& broker);

} // namespace wits::cluster
