#pragma once

#include "cluster/records.hpp"

namespace wits::cluster {

/// Decides which zones a server claims and releases. Every server applies the same rules to the same heartbeats, so
/// there is no leader. If two disagree, the compare-and-set of the lease settles it.
class Placement {
public:
    Placement(ZoneId zoneCount, std::string self) : self_(std::move(self)), zones_(zoneCount) {}

    /// Shares the zones that no server lists among the least loaded servers, and returns this server's share.
    std::vector<ZoneId> zonesToClaim(std::span<const Heartbeat> servers, Duration now);
    /// If this server is the most loaded, and clearly so, returns the zones that would even that out.
    [[nodiscard]] std::vector<ZoneId> zonesToRelease(std::span<const Heartbeat> servers) const;

private:
    struct Known {
        /// What the zone cost when a server last reported it.
        std::optional<double> cost;
        std::optional<Duration> unlistedSince;
    };

    std::string self_;
    std::vector<Known> zones_;
};

} // namespace wits::cluster
