#include "cluster/status.hpp"

#include "cluster/records.hpp"

namespace wits::cluster {
namespace {

struct ZoneStatus {
    std::string server;
    ZoneReport report;
};

std::int64_t balanceWith(const ZoneReport& report, int neighbour) {
    const auto found = std::ranges::find(report.balances, neighbour, &ZoneReport::Balance::neighbour);
    return found != report.balances.end() ? found->count : 0;
}

/// The reports are of different moments, so a character that has crossed between them is in both or in neither.
/// Counting the difference toward one of its two zones makes the total exact.
void countCharactersInTransit(std::vector<ZoneStatus>& zones) {
    for (int id = 0; id < std::ssize(zones); ++id) {
        ZoneReport& own = zones[id].report;
        for (const auto& [neighbour, count] : own.balances) {
            if (neighbour >= std::ssize(zones)) continue;
            ZoneReport& other = zones[neighbour].report;
            const std::int64_t opposite = balanceWith(other, id);
            if (opposite == 0 || id < neighbour)
                (own.characters >= other.characters ? own : other).characters += count + opposite;
        }
    }
}

std::vector<ZoneStatus> readZones(Broker& broker, std::span<const std::string> names,
                                  std::span<const Heartbeat> servers) {
    std::vector<ZoneStatus> zones(names.size());
    for (const Heartbeat& server : servers) {
        for (const ZoneReport& report : server.zones) {
            if (report.zone < std::ssize(zones) && report.token > zones[report.zone].report.token)
                zones[report.zone] = {server.name, report};
        }
    }
    for (std::size_t id = 0; id < zones.size(); ++id) {
        if (!zones[id].server.empty()) continue;
        if (const auto record = broker.last(Stream::leases, leaseKey(names[id])))
            zones[id].report = readRecord<Lease>(*record).report;
        zones[id].report.load = 0;
    }
    countCharactersInTransit(zones);
    return zones;
}

} // namespace

Json readStatus(Broker& broker) {
    constexpr std::array states{"loading", "awake", "asleep", "failed"};
    const std::optional<Record> layout = broker.last(Stream::leases, layoutKey);
    const std::vector<std::string> names =
        layout ? readRecord<LayoutRecord>(*layout).zones : std::vector<std::string>();
    const std::vector<Heartbeat> servers = readHeartbeats(broker);
    const std::vector<ZoneStatus> zones = readZones(broker, names, servers);

    Json serverList = Json::array();
    for (const Heartbeat& server : servers) {
        std::int64_t count = 0;
        std::int64_t characters = 0;
        double load = 0;
        for (const auto& [holder, report] : zones) {
            if (holder != server.name) continue;
            ++count;
            characters += report.characters;
            load += report.load;
        }
        serverList.push(Json::object({{"name", server.name},
                                      {"pid", server.pid},
                                      {"zones", count},
                                      {"characters", characters},
                                      {"load", std::round(load * 1e4) / 1e4},
                                      {"draining", server.draining}}));
    }
    Json zoneList = Json::array();
    for (std::size_t id = 0; id < zones.size(); ++id) {
        const auto& [server, report] = zones[id];
        zoneList.push(
            Json::object({{"name", names[id]},
                          {"server", server.empty() ? Json() : Json(server)},
                          {"characters", report.characters},
                          {"players", report.players},
                          {"state", server.empty() ? "unclaimed" : states.at(static_cast<std::size_t>(report.state))},
                          {"load", report.load},
                          {"token", report.token},
                          {"t", report.time}}));
    }
    return Json::object({{"servers", std::move(serverList)}, {"zones", std::move(zoneList)}});
}

} // namespace wits::cluster
