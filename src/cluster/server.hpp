// One process of a cluster. It runs its share of a project's zones.
//
// A server writes a heartbeat twice a second, which the broker expires after `heartbeatLife`. Its leases last as long
// as the heartbeat. If it cannot be sure that the heartbeat is still there, it stops its zones, and it resumes each one
// only after it has written both the heartbeat and that zone's lease again.
#pragma once

#include "cluster/held_zone.hpp"
#include "cluster/placement.hpp"

namespace wits::cluster {

class Server {
public:
    /// `layout` is the result of `registerLayout`.
    Server(zones::Project& project, Broker& broker, const LayoutRecord& layout, ServerOptions options);

    /// Handles what has arrived, and steps each zone once. It throws if the project or the cluster's data is wrong.
    void update();
    /// Starts to hand every zone over.
    void drain();
    /// Returns whether the server has drained, and left the cluster.
    [[nodiscard]] bool hasLeft() const { return hasLeft_; }

    /// Returns why the server is not fit to run zones, or an empty string.
    [[nodiscard]] std::string healthProblem() const;
    /// Returns the metrics in Prometheus's text format.
    [[nodiscard]] std::string metrics() const;
    [[nodiscard]] const std::map<ZoneId, std::shared_ptr<HeldZone>>& zones() const { return zones_; }

private:
    void dispatch(Message message);
    void sendOutbox();
    void sendHeartbeat();
    void onHeartbeat(Duration sentAt, std::span<const Heartbeat> servers);
    void onUnavailable(const std::string& reason);
    void claim(ZoneId id);
    void removeEndedZones();
    [[nodiscard]] std::array<std::string, 2> filtersOf(ZoneId id) const;

    ServerContext context_;
    Placement placement_;
    std::map<std::string, ZoneId, std::less<>> idsByName_;
    std::map<ZoneId, std::shared_ptr<HeldZone>> zones_;
    Duration nextHeartbeat_;
    /// Until then the other servers may not have written their heartbeats, so no zone is taken for abandoned.
    Duration claimsFrom_ = never;
    Duration balancesFrom_;
    Duration nextOutageWarning_ = distantPast;
    bool isBeating_ = false;
    /// Whether the other servers should be told to look for zones after the next heartbeat.
    bool hasReleased_ = false;
    bool draining_ = false;
    bool hasLeft_ = false;
    /// It is last, so that its threads end first.
    JobLanes jobs_;
};

} // namespace wits::cluster
