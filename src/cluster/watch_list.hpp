#pragma once

#include "wits/events.hpp"

#include <map>

namespace wits::cluster {

/// The players whose nearby bodies a game has lately asked for, and the types of event. Every server hears each
/// request, so nothing has to follow a player from zone to zone.
class WatchList {
public:
    /// Takes a message of the subject `watch`, and returns the answer.
    Json add(std::string_view request, Duration now);
    /// Returns the time between two messages for a player, or nothing if nobody watches it.
    [[nodiscard]] std::optional<Duration> intervalFor(std::string_view player, Duration now) const;
    [[nodiscard]] bool wants(EventType type, Duration now) const;

private:
    struct Watch {
        Duration interval;
        Duration until;
    };

    std::map<std::string, Watch, std::less<>> watches_;
    /// Until when each type has been asked for.
    std::map<EventType, Duration> events_;
    Duration nextCleanUp_;
};

} // namespace wits::cluster
