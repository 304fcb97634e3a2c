#pragma once

#include "cluster/job_lanes.hpp"
#include "cluster/records.hpp"
#include "cluster/watch_list.hpp"
#include "zones/project.hpp"

namespace wits::cluster {

struct ServerOptions {
    /// It must be a plain name that no other server has or has had.
    std::string name;
    std::int64_t pid = 0;
    std::string cluster = "wits";
    Duration step = Duration::hz(30);
    /// The zone to attach a viewer to, if any, whenever this server loads it.
    std::optional<ZoneId> viewedZone;
    /// Returns a time that only increases, and that passes while the process is stopped.
    std::function<Duration()> now;
    /// The seconds since 1970 at which `now` would have returned 0.
    double epoch = 0;
    /// Receives each line of the log, an object with the keys `level` and `event`.
    std::function<void(Json)> log;
    /// Without threads the server does all its waiting in `update`, which makes it deterministic.
    bool threads = true;
};

struct Counters {
    std::uint64_t steps = 0;
    std::uint64_t transfersSent = 0;
    std::uint64_t transfersReceived = 0;
    std::uint64_t checkpoints = 0;
    std::uint64_t checkpointBytes = 0;
    std::uint64_t leasesLost = 0;
};

/// What a server's zones share. Jobs may use only `project` and `broker`.
struct ServerContext {
    [[nodiscard]] Duration now() const { return options.now(); }
    [[nodiscard]] double wallTime() const { return options.epoch + now().inSeconds(); }
    /// Returns whether the server's last heartbeat is certain not to have expired.
    [[nodiscard]] bool isAlive() const { return !broker.isShared() || now() < aliveUntil; }
    void log(const char* level, const char* event, const Json& details = Json::object()) const {
        Json line = Json::object({{"level", level}, {"event", event}});
        line.merge(details);
        options.log(std::move(line));
    }
    /// Answers a request, if its sender wants an answer.
    void reply(const Message& request, const Json& answer) const {
        if (request.replyTo.empty()) return;
        std::string text = answer.dump();
        if (text.size() > maxMessageBytes) text = R"({"error":"the answer is past the limit of 1 MiB"})";
        broker.publish({request.replyTo, std::move(text)});
    }

    zones::Project& project;
    Broker& broker;
    JobLanes& jobs;
    ServerOptions options;
    /// See `LayoutRecord::createdAt`.
    double createdAt = 0;
    Duration aliveUntil = distantPast;
    /// How often the heartbeat may have expired. After each time, a zone waits until its lease has been confirmed.
    std::uint64_t lapses = 0;
    /// Messages for other zones, which the server publishes unless it has the zone itself.
    std::vector<std::pair<ZoneId, Message>> outbox{};
    WatchList watched{};
    Counters counters{};
    /// When a zone was last built from its scene.
    std::optional<Duration> builtAt{};
};

} // namespace wits::cluster
