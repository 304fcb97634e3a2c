// The messaging and storage that servers share. NATS provides them for a cluster, and memory for a single server.
#pragma once

#include "core/column_types.hpp"

#include <optional>
#include <stdexcept>
#include <string>

namespace wits::cluster {

/// The broker drops a larger message.
inline constexpr std::size_t maxMessageBytes = std::size_t{1} << 20U;

struct Message {
    std::string subject;
    std::string data;
    /// The subject to publish the answer on, if the sender waits for one.
    std::string replyTo{};
};

/// An append-only list of keyed records. A key is a NATS subject, and a filter may have its wildcards.
enum class Stream : std::uint8_t {
    /// Keeps the last record of each key.
    leases,
    /// Keeps the last record of each key, for `heartbeatLife`.
    servers,
    /// Keeps every record until it is purged.
    transfers,
};

inline constexpr Duration heartbeatLife = Duration::seconds(4);

struct Record {
    /// It is higher for each later record of the stream, and never 0.
    std::uint64_t sequence = 0;
    std::string key;
    std::string data;
};

/// The broker did not confirm an operation, which may or may not have taken effect.
class Unavailable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Broker {
public:
    Broker() = default;
    Broker(const Broker&) = delete;
    Broker& operator=(const Broker&) = delete;
    virtual ~Broker() = default;

    /// Returns whether other servers may use the same storage, so that a zone may have to resume without this one.
    [[nodiscard]] virtual bool isShared() const = 0;

    // Messages may be lost. Only the server's own thread calls these.

    virtual void publish(const Message& message) = 0;
    virtual void subscribe(const std::string& filter) = 0;
    virtual void unsubscribe(const std::string& filter) = 0;
    /// Returns the messages that have arrived, without waiting.
    virtual std::vector<Message> receive() = 0;

    // Storage. Any thread may call these. They wait for the broker, and throw `Unavailable`.

    /// Returns the new record's sequence. If `expected` is given and is not the sequence of the key's last record, or 0
    /// for a key that has none, it writes nothing and returns 0 (compare-and-set).
    virtual std::uint64_t append(Stream stream, const std::string& key, std::string_view data,
                                 std::optional<std::uint64_t> expected) = 0;
    virtual std::optional<Record> last(Stream stream, const std::string& key) = 0;
    /// Returns the first record that matches a filter and whose sequence is above `after`.
    virtual std::optional<Record> next(Stream stream, const std::string& filter, std::uint64_t after) = 0;
    /// Removes the records of a key whose sequence is below `before`, or all of them if that is 0.
    virtual void purge(Stream stream, const std::string& key, std::uint64_t before) = 0;

    /// Stores the parts, one after the other, as one object.
    virtual void putObject(const std::string& name, std::span<const Bytes> parts) = 0;
    /// Returns nothing if the object is missing or damaged.
    virtual std::optional<Bytes> getObject(const std::string& name) = 0;
    virtual void removeObject(const std::string& name) = 0;

    /// Returns every record that `next` would return in turn.
    std::vector<Record> all(Stream stream, const std::string& filter, std::uint64_t after = 0) {
        std::vector<Record> records;
        while (std::optional<Record> record = next(stream, filter, records.empty() ? after : records.back().sequence))
            records.push_back(*std::move(record));
        return records;
    }
};

inline std::string_view asText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::span<const std::byte> asBytes(std::string_view text) {
    return std::as_bytes(std::span(text));
}

} // namespace wits::cluster
