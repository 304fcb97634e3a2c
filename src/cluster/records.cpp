#include "cluster/records.hpp"

#include "core/file_header.hpp"
#include "core/limits.hpp"

#include <fmt/format.h>

#include <map>

namespace wits::cluster {
namespace {

constexpr Bounds exact = between(0, 0x1p53);
constexpr Bounds zoneIndex = between(0, limits::zones - 1);

std::string hashOf(const zones::Layout& layout) {
    std::string text;
    for (ZoneId id = 0; id < layout.size(); ++id) {
        const zones::ZoneInfo& zone = layout[id];
        fmt::format_to(std::back_inserter(text), "{} {:.1f} {:.1f}:", zone.name, zone.region.low.x, zone.region.low.z);
        for (const zones::Neighbour& each : zone.neighbours) fmt::format_to(std::back_inserter(text), "{} ", each.zone);
    }
    return fmt::format("{:016x}", hashBytes(asBytes(text)));
}

} // namespace

void describe(Fields& f, LayoutRecord& layout) {
    f.ignoreOtherKeys();
    f.need("format", layout.format, {});
    f.need("hash", layout.hash, {});
    f.need("content", layout.content, {});
    f.need("zones", layout.zones, {});
    f.need("createdAt", layout.createdAt, {}, exact);
}

void describe(Fields& f, ZoneReport::State& state) {
    describeChoice(f, state, {"loading", "awake", "asleep", "failed"});
}

void describe(Fields& f, ZoneReport::Balance& balance) {
    f.need("neighbour", balance.neighbour, {}, zoneIndex);
    f.need("count", balance.count, {}, between(-exact.most, exact.most));
}

void describe(Fields& f, ZoneReport& report) {
    f.ignoreOtherKeys();
    f.need("zone", report.zone, {}, zoneIndex);
    f.need("token", report.token, {}, exact);
    f.need("state", report.state, {});
    f.need("characters", report.characters, {}, exact);
    f.need("players", report.players, {}, exact);
    f.need("load", report.load, {}, exact);
    f.need("time", report.time, {}, exact);
    f.need("balances", report.balances, {});
}

void describe(Fields& f, Lease& lease) {
    f.ignoreOtherKeys();
    f.need("server", lease.server, {});
    f.need("token", lease.token, {}, exact);
    f.need("checkpoint", lease.checkpoint, {});
    f.need("previous", lease.previous, {});
    f.need("checkpoints", lease.checkpoints, {}, exact);
    f.need("savedAt", lease.savedAt, {}, exact);
    f.need("arrivals", lease.cursors.arrivals, {}, exact);
    f.need("departures", lease.cursors.departures, {}, exact);
    f.need("report", lease.report, {});
}

void describe(Fields& f, Heartbeat& heartbeat) {
    f.ignoreOtherKeys();
    f.need("name", heartbeat.name, {});
    f.need("pid", heartbeat.pid, {});
    f.need("draining", heartbeat.draining, {});
    f.need("zones", heartbeat.zones, {});
}

std::vector<Heartbeat> readHeartbeats(Broker& broker) {
    // A server that writes during the reading is read twice.
    std::map<std::string, Record> latest;
    for (Record& record : broker.all(Stream::servers, "*")) latest[record.key] = std::move(record);
    std::vector<Heartbeat> heartbeats;
    for (const auto& [name, record] : latest) {
        if (!record.data.empty()) heartbeats.push_back(readRecord<Heartbeat>(record));
    }
    return heartbeats;
}

Result<LayoutRecord> registerLayout(Broker& broker, const zones::Project& project, double now) {
    const zones::Layout& layout = project.layout();
    LayoutRecord own{
        .hash = hashOf(layout), .content = static_cast<std::int64_t>(project.contentHash() >> 12U), .createdAt = now};
    for (ZoneId id = 0; id < layout.size(); ++id) own.zones.push_back(layout[id].name);
    if (broker.append(Stream::leases, layoutKey, writeFields(own).dump(), 0) != 0) return own;
    const auto stored = readRecord<LayoutRecord>(broker.last(Stream::leases, layoutKey).value_or(Record{}));
    if (stored.format > own.format) return makeError("a later release of Wits has written this cluster's data");
    Diagnostics warnings;
    if (stored.content != own.content)
        warnings.warning(
            {}, {},
            "the project has changed since this world began, and stored zones keep their own nodes and definitions");
    if (stored.hash == own.hash) return {stored, warnings};
    return makeError(fmt::format("this cluster holds a world with other zones ({}, and the project has {}); give this "
                                 "project another name with --cluster",
                                 stored.zones.size(), own.zones.size()));
}

} // namespace wits::cluster
