#pragma once

#include "cluster/gateway.hpp"
#include "cluster/server_context.hpp"
#include "wits/debugger.hpp"

namespace wits::cluster {

/// The kinds of message on a zone's subjects, `peerSubjects` + `ZONE.KIND.FROM.TOKEN`.
namespace kind {
/// A border message, and one for which the zone must be loaded.
inline constexpr std::string_view border = "border";
inline constexpr std::string_view wake = "wake";
/// The stream has a new transfer for the zone.
inline constexpr std::string_view transfer = "transfer";
/// A request for the address of the zone's viewer.
inline constexpr std::string_view viewer = "viewer";
} // namespace kind

/// A message whose subject has been taken apart.
struct ZoneMessage {
    bool isPublic = false;
    std::string kind;
    ZoneId from = 0;
    std::int64_t token = 0;
    Message message;
};

Message peerMessage(const ServerContext& server, std::string_view kind, ZoneId from, std::int64_t token, ZoneId to);

/// A zone that is in memory, with its connections to other zones, to the game and to a viewer.
class RunningZone {
public:
    RunningZone(ServerContext& server, ZoneId id, std::int64_t token, std::unique_ptr<zones::Zone> zone);

    zones::Zone& zone() { return *zone_; }
    /// Returns whether the message may have changed the zone's own entities.
    bool handle(const ZoneMessage& received);
    /// Steps the zone, and sends its messages.
    void step(bool mayTransfer);
    /// Fills in what a report says about the zone's world.
    void describe(ZoneReport& report) const;
    [[nodiscard]] bool isViewed() const { return debugger_.has_value(); }
    /// Returns whether the zone has taken a step, before which it does not know whether it is awake.
    [[nodiscard]] bool hasStepped() const { return hasStepped_; }

private:
    Json openViewer();
    void warn(const std::string& text) const;

    ServerContext& server_;
    ZoneId id_;
    std::int64_t token_;
    std::unique_ptr<zones::Zone> zone_;
    Gateway gateway_;
    std::optional<Debugger> debugger_;
    /// The highest token that each other zone has sent. A message with a lower one is from a server that was replaced.
    std::map<ZoneId, std::int64_t> tokens_;
    /// The moving average of the time that a step takes, in seconds, and the time spent on messages since the last.
    double stepCost_ = 0;
    Duration busy_;
    Duration nextWarning_ = distantPast;
    bool hasStepped_ = false;
};

} // namespace wits::cluster
