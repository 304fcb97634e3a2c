#include "cluster/placement.hpp"

#include <map>

namespace wits::cluster {
namespace {

/// What a zone counts for besides its measured load, in cores. It spreads idle zones too, and keeps noise in a small
/// load from moving a zone.
constexpr double awakeCost = 0.03;
constexpr double asleepCost = 0.001;
/// After this long, every server claims a zone that the chosen one has not.
constexpr Duration claimPatience = Duration::seconds(2);

double costOf(const ZoneReport& report) {
    return report.load + (report.state == ZoneReport::State::asleep ? asleepCost : awakeCost);
}

/// Returns the total cost of each server that takes zones.
std::map<std::string, double> loadsOf(std::span<const Heartbeat> servers) {
    std::map<std::string, double> loads;
    for (const Heartbeat& server : servers) {
        if (server.draining) continue;
        double& load = loads[server.name];
        for (const ZoneReport& report : server.zones) load += costOf(report);
    }
    return loads;
}

constexpr auto loadOf = &std::pair<const std::string, double>::second;

} // namespace

std::vector<ZoneId> Placement::zonesToClaim(std::span<const Heartbeat> servers, Duration now) {
    for (Known& zone : zones_) zone.unlistedSince = zone.unlistedSince.value_or(now);
    for (const Heartbeat& server : servers) {
        for (const ZoneReport& report : server.zones) {
            if (std::cmp_less(report.zone, zones_.size())) zones_[report.zone] = {costOf(report), std::nullopt};
        }
    }
    std::map<std::string, double> loads = loadsOf(servers);
    if (!loads.contains(self_)) return {};
    std::vector<ZoneId> unlisted;
    for (ZoneId id = 0; id < zones_.size(); ++id) {
        if (zones_[id].unlistedSince) unlisted.push_back(id);
    }
    const auto cost = [&](ZoneId id) { return zones_[id].cost.value_or(awakeCost); };
    std::ranges::stable_sort(unlisted, std::greater(), cost);
    double total = 0;
    for (const auto& [name, load] : loads) total += load;
    for (const ZoneId id : unlisted) total += cost(id);
    std::vector<ZoneId> claims;
    auto taker = loads.end();
    for (const ZoneId id : unlisted) {
        // A server keeps taking zones until it has its share, so that the neighbours of a new world start together.
        if (taker == loads.end() || taker->second + cost(id) / 2 > total / static_cast<double>(loads.size()))
            taker = std::ranges::min_element(loads, {}, loadOf);
        auto& [name, load] = *taker;
        load += cost(id);
        if (name == self_ || zones_[id].unlistedSince < now - claimPatience) claims.push_back(id);
    }
    return claims;
}

std::vector<ZoneId> Placement::zonesToRelease(std::span<const Heartbeat> servers) const {
    constexpr double tolerance = 0.25;
    const auto isUnlisted = [](const Known& zone) { return zone.unlistedSince.has_value(); };
    const std::map<std::string, double> loads = loadsOf(servers);
    if (loads.empty() || std::ranges::any_of(zones_, isUnlisted)) return {};
    const auto [least, most] = std::ranges::minmax_element(loads, {}, loadOf);
    double gap = most->second - least->second;
    if (most->first != self_ || gap < tolerance * most->second) return {};

    // Moving a zone pauses it for a moment, so those without players go first.
    std::vector<ZoneReport> own = std::ranges::find(servers, self_, &Heartbeat::name)->zones;
    std::ranges::stable_sort(own, {},
                             [](const ZoneReport& each) { return std::pair(each.players > 0, -costOf(each)); });
    std::vector<ZoneId> releases;
    for (const ZoneReport& report : own) {
        if (report.state == ZoneReport::State::loading) return {};
        // A zone that is too small to matter stays, and so does one that would only turn the imbalance around.
        if (costOf(report) > (1 - 1.5 * tolerance) * gap || gap < tolerance * most->second / 2) continue;
        releases.push_back(report.zone);
        gap -= 2 * costOf(report);
    }
    return releases;
}

} // namespace wits::cluster
