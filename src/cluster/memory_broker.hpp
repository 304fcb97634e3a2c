#pragma once

#include "cluster/broker.hpp"

#include <array>
#include <map>
#include <mutex>

namespace wits::cluster {

/// Returns whether a subject matches a filter, in which `*` stands for one token and a final `>` for one or more.
bool matches(std::string_view filter, std::string_view subject);

/// The storage of a server that runs alone. There is nobody to exchange messages with, and nothing expires.
class MemoryBroker : public Broker {
public:
    [[nodiscard]] bool isShared() const override { return false; }

    void publish(const Message& /*message*/) override {}
    void subscribe(const std::string& /*filter*/) override {}
    void unsubscribe(const std::string& /*filter*/) override {}
    std::vector<Message> receive() override { return {}; }

    std::uint64_t append(Stream stream, const std::string& key, std::string_view data,
                         std::optional<std::uint64_t> expected) override;
    std::optional<Record> last(Stream stream, const std::string& key) override;
    std::optional<Record> next(Stream stream, const std::string& filter, std::uint64_t after) override;
    void purge(Stream stream, const std::string& key, std::uint64_t before) override;

    void putObject(const std::string& name, std::span<const Bytes> parts) override;
    std::optional<Bytes> getObject(const std::string& name) override;
    void removeObject(const std::string& name) override;

private:
    /// The records of each key, by sequence.
    using Keys = std::map<std::string, std::map<std::uint64_t, std::string>>;

    Keys& keysOf(Stream stream) { return streams_.at(static_cast<std::size_t>(stream)); }

    std::mutex mutex_;
    std::array<Keys, 3> streams_;
    std::uint64_t lastSequence_ = 0;
    std::map<std::string, Bytes> objects_;
};

} // namespace wits::cluster
