#include "cluster/watch_list.hpp"

#include "core/field_pass.hpp"

#include <algorithm>

namespace wits::cluster {
namespace {

constexpr Duration watchLife = Duration::seconds(10);
constexpr std::size_t maxWatches = 1'000'000;
/// A crowd raises these by the thousand, and a game seldom needs them.
constexpr std::array eventsOnRequest{
    EventType::spotted,      EventType::lost,          EventType::forgot,  EventType::heard,       EventType::noticed,
    EventType::stateChanged, EventType::targetChanged, EventType::arrived, EventType::unreachable, EventType::stuck};

struct EventOnRequest {
    std::size_t index = 0;
};

void describe(Fields& f, EventOnRequest& event) {
    std::array<std::string_view, eventsOnRequest.size()> names;
    std::ranges::transform(eventsOnRequest, names.begin(), [](EventType type) { return nameOf(type); });
    f.choice(event.index, names);
}

struct WatchRequest {
    std::vector<std::string> players;
    double hz = 10;
    std::vector<EventOnRequest> events;
};

void describe(Fields& f, WatchRequest& request) {
    f.add("events", request.events, "The types of event to send as well");
    f.add("players", request.players, "The names of the players");
    f.add("hz", request.hz, "The messages per second for each", between(0.1, 240));
    f.require(std::ranges::none_of(request.players, [](const std::string& name) { return name.size() > 256; }),
              "players", "has a name that is past the limit of 256 bytes");
}

} // namespace

Json WatchList::add(std::string_view request, Duration now) {
    if (now >= nextCleanUp_) {
        std::erase_if(watches_, [&](const auto& each) { return each.second.until <= now; });
        nextCleanUp_ = now + watchLife;
    }
    const Result<Json> json = Json::parse(request);
    Diagnostics problems = json.diagnostics();
    WatchRequest read;
    if (!json || !readFields(*json, read, problems)) return Json::object({{"error", problems.begin()->text()}});
    const auto added = std::ranges::count_if(read.players, [&](const auto& name) { return !watches_.contains(name); });
    if (watches_.size() + static_cast<std::size_t>(added) > maxWatches)
        return Json::object({{"error", "past the limit of 1000000 watched players"}});
    for (std::string& player : read.players) watches_[std::move(player)] = {Duration::hz(read.hz), now + watchLife};
    for (const auto [index] : read.events) events_[eventsOnRequest.at(index)] = now + watchLife;
    return Json::object({{"seconds", watchLife.inSeconds()}});
}

std::optional<Duration> WatchList::intervalFor(std::string_view player, Duration now) const {
    const auto found = watches_.find(player);
    return found != watches_.end() && now < found->second.until ? std::optional(found->second.interval) : std::nullopt;
}

bool WatchList::wants(EventType type, Duration now) const {
    const auto found = events_.find(type);
    return (found != events_.end() && now < found->second) || std::ranges::count(eventsOnRequest, type) == 0;
}

} // namespace wits::cluster
