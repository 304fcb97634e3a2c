// The operations on JetStream's streams, on which its key-value and object stores are defined too.
#pragma once

#include "cluster/broker.hpp"
#include "wits/result.hpp"

#include <nats/nats.h>

#include <memory>

namespace wits::cluster {

/// Owns an object of the NATS client.
template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// A stream, and the start that all its subjects share.
struct StreamName {
    std::string name;
    std::string prefix;
};

/// Returns the NATS client's description of this thread's last error.
std::string describeFailure(natsStatus status);

/// Its functions are those of `Broker`.
class JetStream {
public:
    explicit JetStream(natsConnection* connection);

    std::string request(const std::string& subject, std::string_view data) const;

    [[nodiscard]] bool exists(const StreamName& stream) const;
    /// These two leave an existing stream as it is, so that an operator can change its limits or replicas.
    Result<> createStream(const StreamName& stream) const;
    Result<> createBucket(const std::string& bucket, Duration life) const;

    std::uint64_t append(const StreamName& stream, const std::string& key, std::string_view data,
                         std::optional<std::uint64_t> expected = {}) const;
    [[nodiscard]] std::optional<Record> last(const StreamName& stream, const std::string& key) const;
    [[nodiscard]] std::optional<Record> next(const StreamName& stream, const std::string& filter,
                                             std::uint64_t after) const;
    void purge(const StreamName& stream, const std::string& key, std::uint64_t before = 0) const;

    static StreamName streamOfBucket(const std::string& bucket) { return {"KV_" + bucket, "$KV." + bucket + "."}; }

private:
    [[nodiscard]] std::optional<Record> get(const StreamName& stream, const std::string& query) const;

    natsConnection* connection_;
    Owned<jsCtx> context_{nullptr, jsCtx_Destroy};
};

} // namespace wits::cluster
