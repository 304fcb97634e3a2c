#include "cluster/gateway.hpp"

#include "inspect/display_name.hpp"
#include "inspect/trace.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace wits::cluster {
namespace {

constexpr std::size_t maxBodies = 2'000;
constexpr std::size_t maxEventBytes = std::size_t{512} << 10U;

struct CharactersRequest {
    std::int64_t after = 0;
};

void describe(Fields& f, CharactersRequest& request) {
    f.add("after", request.after, "The last id of the previous answer", atLeast(0));
}

Json failure(const std::string& text) {
    return Json::object({{"error", text}});
}

Json rounded(float value) {
    return std::round(static_cast<double>(value) * 1000) / 1000;
}

Json rounded(Vec3 v) {
    return Json::array({rounded(v.x), rounded(v.y), rounded(v.z)});
}

/// Returns the text of an object with one more key. `items` is JSON already, with a comma after each item.
std::string withList(const Json& object, std::string_view key, std::string_view items) {
    std::string text = object.dump();
    text.pop_back();
    return fmt::format(R"({},"{}":[{}]}})", text, key, items.substr(0, items.size() - (items.empty() ? 0 : 1)));
}

Json edgeJson(float coordinate) {
    return std::abs(coordinate) <= 4 * worldExtent ? rounded(coordinate) : Json();
}

} // namespace

std::string subjectToken(std::string_view name) {
    std::string token;
    for (const char each : name) {
        if (scene::isPlainName({&each, 1})) {
            token += each;
        } else {
            fmt::format_to(std::back_inserter(token), "%{:02X}", static_cast<unsigned char>(each));
        }
    }
    return token;
}

Json describeZones(const zones::Layout& layout) {
    Json zones = Json::array();
    for (ZoneId id = 0; id < layout.size(); ++id) {
        const auto& [name, scene, region, neighbours] = layout[id];
        const scene::ZonedScene& source = layout.settings().scenes[scene];
        zones.push(Json::object({{"name", name},
                                 {"scene", source.name},
                                 {"origin", Json::array({source.origin.x, source.origin.y, source.origin.z})},
                                 {"minX", edgeJson(region.low.x)},
                                 {"maxX", edgeJson(region.high.x)},
                                 {"minZ", edgeJson(region.low.z)},
                                 {"maxZ", edgeJson(region.high.z)}}));
    }
    return Json::object({{"zones", std::move(zones)}});
}

Json Gateway::handle(std::string_view kind, std::string_view data) {
    if (kind != "commands" && kind != "characters")
        return failure(inQuotes(kind) + R"( is neither "commands" nor "characters")");
    const Result<Json> request = Json::parse(data.empty() ? "{}" : data);
    if (!request) return failure(request.diagnostics().begin()->text());
    return kind == "commands" ? sendCommands(*request) : listCharacters(*request);
}

Json Gateway::sendCommands(const Json& request) {
    // A command must not read the server's disk.
    const Registry registry{.files = std::make_shared<const GameFiles>(
                                GameFiles{[](const std::string&) { return std::optional<std::string>(); }})};
    const std::span<const Json> items = request.is(Json::Type::array) ? request.items() : std::span(&request, 1);
    std::vector<TimedCommand> commands;
    for (const Json& item : items) {
        Result<TimedCommand> command = readCommand(item, registry);
        const auto error = std::ranges::find(command.diagnostics(), Severity::error, &Diagnostic::severity);
        if (!command) return failure(fmt::format("command {}: {}", commands.size() + 1, error->message));
        commands.push_back(*std::move(command));
    }
    Json tickets = Json::array();
    for (TimedCommand& command : commands) tickets.push(zone_.world().schedule(std::move(command)).number);
    Json answer = envelope();
    answer.set("tickets", std::move(tickets));
    return answer;
}

Json Gateway::listCharacters(const Json& request) {
    Diagnostics problems;
    CharactersRequest read;
    if (!readFields(request, read, problems)) return failure(problems.begin()->message);
    std::vector<Body> bodies;
    std::ranges::copy_if(zone_.world().bodies(), std::back_inserter(bodies), [&](const Body& body) {
        return std::cmp_greater(body.entity.id, read.after) && zone_.simulates(body.entity);
    });
    std::ranges::sort(bodies, {}, &Body::entity);
    Json answer = envelope();
    answer.set("more", bodies.size() > maxBodies);
    Json& list = answer.set("bodies", Json::array());
    for (const Body& body : std::span(bodies).first(std::min(bodies.size(), maxBodies))) list.push(bodyJson(body));
    return answer;
}

Json Gateway::envelope() const {
    return Json::object({{"zone", project_.layout()[id_].name},
                         {"token", token_},
                         {"t", std::round(zone_.world().now().inSeconds() * 1000) / 1000}});
}

Json Gateway::bodyJson(const Body& body) const {
    const World& world = zone_.world();
    const Bearing bearing = world.bearing(body.entity);
    Json json = Json::object({{"id", body.entity.id},
                              {"name", inspect::displayName(world, body.entity)},
                              {"position", rounded(body.position)},
                              {"yaw", rounded(body.yaw)},
                              {"velocity", rounded(body.velocity)}});
    for (const auto& [key, name] :
         {std::pair{"preset", bearing.preset}, {"state", bearing.state}, {"pose", bearing.pose}}) {
        if (name) json.set(key, name.text());
    }
    if (bearing.health) json.set("health", rounded(*bearing.health));
    return json;
}

void Gateway::appendEvents(const WatchList& watched, Duration now, std::vector<Message>& messages) {
    const World& world = zone_.world();
    std::vector<std::string> events;
    for (const auto& [entity, from] : zone_.takeArrivals()) {
        if (!zone_.simulates(entity))
            continue; // A zone that resumes replays the arrivals of those who have left again.
        events.push_back(Json::object({{"type", "entered"},
                                       {"entity", inspect::displayName(world, entity)},
                                       {"from", project_.layout()[from].name}})
                             .dump());
    }
    for (const Event& event : world.events()) {
        if (watched.wants(event.type, now)) events.push_back(inspect::eventJson(world, event).dump());
    }
    for (auto next = events.begin(); next != events.end();) {
        std::string list;
        for (; next != events.end() && list.size() < maxEventBytes; ++next) list.append(*next).push_back(',');
        messages.push_back(
            {fmt::format("{}events.{}", subjects_, project_.layout()[id_].name), withList(envelope(), "events", list)});
    }
}

void Gateway::updateViews(const WatchList& watched, Duration now) {
    constexpr Duration searchInterval = Duration::seconds(0.2);
    const World& world = zone_.world();
    bool mustSearch = world.now() >= searchedAt_ + searchInterval;
    std::map<Entity, View> before = std::exchange(views_, {});
    for (const Entity player : zone_.players()) {
        const std::optional<Duration> interval = watched.intervalFor(inspect::displayName(world, player), now);
        if (!interval || !(zone_.simulates(player) || zone_.hasJustSent(player))) continue;
        mustSearch |= !before.contains(player);
        (views_[player] = std::move(before[player])).interval = *interval;
    }
    if (mustSearch && !views_.empty()) findNearbyBodies();
}

/// Each player is entered in the cells of a grid around it, so that a body is compared only with the players nearby.
void Gateway::findNearbyBodies() {
    World& world = zone_.world();
    const float range = project_.layout().margin();
    const auto cellOf = [&](Vec3 point, int index) {
        return (floorToInt(point.x / range) + index % 3) * std::int64_t{1'000'003} + floorToInt(point.z / range) +
               index / 3;
    };
    searchedAt_ = world.now();
    std::unordered_multimap<std::int64_t, std::pair<Vec3, View*>> players;
    for (auto& [player, view] : views_) {
        const Vec3 position = world.body(player).value_or(Body{}).position;
        for (int index = 0; index < 9; ++index) players.emplace(cellOf(position, index), std::pair(position, &view));
        view.bodies = {player};
    }
    for (const Body& body : world.bodies()) {
        for (auto [each, end] = players.equal_range(cellOf(body.position, 4)); each != end; ++each) {
            std::vector<Entity>& list = each->second.second->bodies;
            if (groundDistance(body.position, each->second.first) <= range && body.entity != list[0] &&
                list.size() < maxBodies)
                list.push_back(body.entity);
        }
    }
}

void Gateway::appendViews(std::vector<Message>& messages) {
    const World& world = zone_.world();
    std::unordered_map<std::uint64_t, std::string> texts; // Players who are close together share most bodies.
    for (auto& [player, view] : views_) {
        if (world.now() < view.dueAt) continue;
        view.dueAt = std::max(view.dueAt + view.interval, world.now());
        std::string list;
        for (const Entity entity : view.bodies) {
            const auto [found, isNew] = texts.try_emplace(entity.id);
            if (const std::optional<Body> body = isNew ? world.body(entity) : std::nullopt)
                found->second = bodyJson(*body).dump() + ',';
            list += found->second;
        }
        messages.push_back({fmt::format("{}bodies.{}", subjects_, subjectToken(inspect::displayName(world, player))),
                            withList(envelope(), "bodies", list)});
    }
}

std::vector<Message> Gateway::afterStep(const WatchList& watched, Duration now) {
    std::vector<Message> messages;
    appendEvents(watched, now, messages);
    updateViews(watched, now);
    appendViews(messages);
    return messages;
}

} // namespace wits::cluster
