#pragma once

#include "cluster/nats.hpp"

namespace wits::cli {

/// Checks the flags of `serve` and `status`, and calls `NatsBroker::connect`.
Result<std::unique_ptr<cluster::NatsBroker>> connectToNats(const cluster::NatsOptions& options);

} // namespace wits::cli
