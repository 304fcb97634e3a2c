#pragma once

#include "cluster/broker.hpp"
#include "cluster/nats_options.hpp"
#include "wits/result.hpp"

#include <memory>

namespace wits::cluster {

class NatsBroker : public Broker {
public:
    /// It throws `Unavailable` if nothing answers, and fails if the options are wrong or the broker refuses them. Once
    /// connected, it reconnects by itself.
    static Result<std::unique_ptr<NatsBroker>> connect(const NatsOptions& options);

    /// Creates the cluster's buckets and its stream, unless they exist.
    virtual Result<> createStorage() = 0;
    /// Returns whether the cluster's storage exists.
    virtual bool hasStorage() = 0;
    /// Publishes a message, and waits for the answer.
    virtual std::string request(const std::string& subject, std::string_view data) = 0;
};

} // namespace wits::cluster
