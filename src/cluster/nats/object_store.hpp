#pragma once

#include "cluster/nats/jetstream.hpp"

namespace wits::cluster {

/// A bucket of JetStream's object store, laid out as NATS's ADR-20 specifies, because the C client has no functions for
/// it before version 3.10. Each object is a Zstandard frame. Its functions are those of `Broker`.
class ObjectStore {
public:
    ObjectStore(const JetStream& jetStream, const std::string& bucket)
        : jetStream_(jetStream), bucket_(bucket), stream_{"OBJ_" + bucket, "$O." + bucket + "."} {}

    [[nodiscard]] Result<> create() const { return jetStream_.createStream(stream_); }
    void put(const std::string& name, std::span<const Bytes> parts) const;
    [[nodiscard]] std::optional<Bytes> get(const std::string& name) const;
    void remove(const std::string& name) const;

private:
    const JetStream& jetStream_;
    std::string bucket_;
    StreamName stream_;
};

} // namespace wits::cluster
