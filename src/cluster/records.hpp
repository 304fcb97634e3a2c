// The JSON values of the cluster's two buckets, and the names of their keys and of its subjects.
#pragma once

#include "cluster/broker.hpp"
#include "core/field_pass.hpp"
#include "core/text.hpp"
#include "zones/project.hpp"

namespace wits::cluster {

using zones::ZoneId;

/// The value of the key `layout`, which the first server writes.
struct LayoutRecord {
    int format = 1;
    /// A hash of the zones' names, regions and neighbours.
    std::string hash;
    /// `Project::contentHash` when the world began.
    std::int64_t content = 0;
    std::vector<std::string> zones;
    /// In seconds since 1970, as every time in a record is.
    double createdAt = 0;
};

/// How far a zone has applied the stream of transfers: the sequences of its last arrival and of its last departure.
struct Cursors {
    std::int64_t arrivals = 0;
    std::int64_t departures = 0;
};

struct ZoneReport {
    enum class State : std::uint8_t { loading, awake, asleep, failed };
    struct Balance {
        int neighbour = 0;
        std::int64_t count = 0;
    };

    int zone = 0;
    /// The token of the server's lease, or 0 while it is still claiming the zone.
    std::int64_t token = 0;
    State state = State::loading;
    std::int64_t characters = 0;
    std::int64_t players = 0;
    /// The share of one core that the zone's steps take.
    double load = 0;
    /// The zone's world time, in seconds.
    double time = 0;
    /// See `Transfers::balances`. With those of the neighbours, they give the number of characters in transit.
    std::vector<Balance> balances;
};

/// The value of the key `zone.NAME`: who holds the zone, and its last checkpoint.
struct Lease {
    /// It is empty if the zone has been released. Otherwise the lease lasts while that server has a heartbeat.
    std::string server;
    /// The fencing token, which each claim raises.
    std::int64_t token = 0;
    /// The names of the objects of the last checkpoint and of the one before, and the number of checkpoints so far.
    std::string checkpoint;
    std::string previous;
    std::int64_t checkpoints = 0;
    double savedAt = 0;
    Cursors cursors;
    ZoneReport report;
};

/// The value of a server's key.
struct Heartbeat {
    std::string name;
    std::int64_t pid = 0;
    bool draining = false;
    std::vector<ZoneReport> zones;
};

void describe(Fields& f, LayoutRecord& layout);
void describe(Fields& f, Lease& lease);
void describe(Fields& f, Heartbeat& heartbeat);

/// Throws if the record is not a `T`. Keys that a later release has added are ignored.
template <class T>
T readRecord(const Record& record) {
    const Result<Json> json = Json::parse(record.data);
    Diagnostics problems = json.diagnostics();
    T value;
    if (json && readFields(*json, value, problems)) return value;
    throw std::runtime_error("the broker's key " + inQuotes(record.key) + " is damaged: " + problems.begin()->message);
}

inline constexpr const char* layoutKey = "layout";
inline std::string leaseKey(const std::string& zone) {
    return "zone." + zone;
}

/// Returns the current heartbeats, by name.
std::vector<Heartbeat> readHeartbeats(Broker& broker);
/// Records the layout of a new cluster. Returns the cluster's record, with a warning if it has other scenes, or
/// an error if it has other zones.
Result<LayoutRecord> registerLayout(Broker& broker, const zones::Project& project, double now);

/// Returns the start of the subjects that docs/servers.md describes.
inline std::string publicSubjects(const std::string& cluster) {
    return "wits.v1." + cluster + ".";
}
/// Returns the start of the subjects between servers. Raise its version with any change to their messages.
inline std::string peerSubjects(const std::string& cluster) {
    return "wits.peer1." + cluster + ".";
}

} // namespace wits::cluster
