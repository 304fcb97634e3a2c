#include "cluster/server.hpp"

#include <fmt/format.h>

namespace wits::cluster {
namespace {

constexpr Duration heartbeatInterval = Duration::seconds(0.5);
/// How long a server trusts a heartbeat from when it sent it. The rest of `heartbeatLife` is a margin.
constexpr Duration heartbeatTrust = Duration::seconds(3);
constexpr Duration claimDelay = Duration::seconds(1.5);
/// The time that the measured loads get to settle after the server's zones have changed.
constexpr Duration balanceDelay = Duration::seconds(6);

/// Removes and returns the first token of a subject.
std::string_view takeToken(std::string_view& subject) {
    const std::string_view token = subject.substr(0, subject.find('.'));
    subject.remove_prefix(std::min(subject.size(), token.size() + 1));
    return token;
}

bool takePrefix(std::string_view& subject, std::string_view prefix) {
    if (!subject.starts_with(prefix)) return false;
    subject.remove_prefix(prefix.size());
    return true;
}

/// Returns a whole number from 0 to `most`, or nothing.
std::optional<std::int64_t> takeNumber(std::string_view& subject, double most) {
    const double number = parseNumber(takeToken(subject)).value_or(-1);
    return number >= 0 && number <= most ? std::optional(static_cast<std::int64_t>(number)) : std::nullopt;
}

} // namespace

Server::Server(zones::Project& project, Broker& broker, const LayoutRecord& layout, ServerOptions options)
    : context_{project, broker, jobs_, std::move(options), layout.createdAt},
      placement_(project.layout().size(), context_.options.name),
      jobs_(context_.options.threads, [this](const std::string& reason) { onUnavailable(reason); }) {
    for (ZoneId id = 0; id < project.layout().size(); ++id) idsByName_.emplace(project.layout()[id].name, id);
    broker.subscribe(publicSubjects(context_.options.cluster) + "zones");
    broker.subscribe(publicSubjects(context_.options.cluster) + "watch");
    broker.subscribe(peerSubjects(context_.options.cluster) + "released");
}

void Server::update() {
    jobs_.poll();
    removeEndedZones();
    sendOutbox();
    for (Message& message : context_.broker.receive()) dispatch(std::move(message));
    if (!isBeating_ && !hasLeft_ && context_.now() >= nextHeartbeat_) sendHeartbeat();
    for (const auto& [id, zone] : zones_) {
        if (draining_) zone->leave();
        zone->update();
    }
    sendOutbox();
    if (context_.builtAt && context_.now() > *context_.builtAt + Duration::seconds(5)) {
        context_.builtAt.reset();
        jobs_.add(JobLanes::Lane::loading, [&project = context_.project] {
            project.releaseSource();
            return JobLanes::Completion();
        });
    }
}

void Server::drain() {
    if (!std::exchange(draining_, true)) context_.log("info", "draining");
    nextHeartbeat_ = {};
}

void Server::sendOutbox() {
    for (auto& [to, message] : std::exchange(context_.outbox, {})) {
        if (zones_.contains(to)) {
            dispatch(std::move(message));
        } else if (context_.isAlive()) {
            context_.broker.publish(message);
        }
    }
}

void Server::dispatch(Message message) {
    const std::string& cluster = context_.options.cluster;
    const zones::Layout& layout = context_.project.layout();
    std::string_view subject = message.subject;
    const bool isPublic = takePrefix(subject, publicSubjects(cluster));
    if (isPublic && (subject == "zones" || subject == "watch")) {
        const Json answer =
            subject == "zones" ? describeZones(layout) : context_.watched.add(message.data, context_.now());
        context_.reply(message, answer);
    }
    if (!takePrefix(subject, isPublic ? "zone." : peerSubjects(cluster))) return;
    if (!isPublic && subject == "released") {
        nextHeartbeat_ = {};
        return;
    }
    const auto named = idsByName_.find(takeToken(subject));
    if (named == idsByName_.end() || !zones_.contains(named->second)) return;
    std::string kind(takeToken(subject));
    const std::optional<std::int64_t> from = isPublic ? 0 : takeNumber(subject, layout.size() - 1);
    const std::optional<std::int64_t> token = isPublic ? 0 : takeNumber(subject, 0x1p53);
    if (!from || !token) return;
    zones_.at(named->second)
        ->receive({isPublic, std::move(kind), static_cast<ZoneId>(*from), *token, std::move(message)});
}

void Server::sendHeartbeat() {
    const Duration now = context_.now();
    nextHeartbeat_ = now + heartbeatInterval;
    isBeating_ = true;
    Heartbeat own{context_.options.name, context_.options.pid, draining_};
    for (const auto& [id, zone] : zones_) own.zones.push_back(zone->report());
    const bool leaves = draining_ && zones_.empty();
    const bool announces = std::exchange(hasReleased_, false);
    jobs_.add(JobLanes::Lane::heartbeats, [this, &broker = context_.broker, own, now, leaves, announces] {
        if (leaves) broker.purge(Stream::servers, own.name, 0);
        if (!leaves) broker.append(Stream::servers, own.name, writeFields(own).dump(), {});
        return [this, now, leaves, announces, servers = readHeartbeats(broker)] {
            isBeating_ = false;
            hasLeft_ = leaves;
            if (announces) context_.broker.publish({peerSubjects(context_.options.cluster) + "released", {}});
            onHeartbeat(now, servers);
        };
    });
}

void Server::onHeartbeat(Duration sentAt, std::span<const Heartbeat> servers) {
    const Duration now = context_.now();
    if (context_.broker.isShared() && sentAt + heartbeatTrust <= now) return;
    if (!context_.isAlive() || claimsFrom_ == never) {
        context_.log("info", claimsFrom_ == never ? "joined" : "rejoined");
        ++context_.lapses;
        claimsFrom_ = context_.broker.isShared() ? now + claimDelay : now;
    }
    context_.aliveUntil = sentAt + heartbeatTrust;
    if (now < claimsFrom_ || draining_) return;
    for (const ZoneId id : placement_.zonesToClaim(servers, now)) claim(id);
    if (now < balancesFrom_) return;
    for (const ZoneId id : placement_.zonesToRelease(servers)) {
        if (zones_.contains(id)) zones_.at(id)->leave();
        balancesFrom_ = now + balanceDelay;
    }
}

void Server::onUnavailable(const std::string& reason) {
    if (context_.now() < nextOutageWarning_) return;
    nextOutageWarning_ = context_.now() + Duration::seconds(5);
    context_.log("warning", "brokerUnavailable", Json::object({{"message", reason}}));
}

std::array<std::string, 2> Server::filtersOf(ZoneId id) const {
    const std::string& name = context_.project.layout()[id].name;
    return {fmt::format("{}zone.{}.*", publicSubjects(context_.options.cluster), name),
            fmt::format("{}{}.>", peerSubjects(context_.options.cluster), name)};
}

void Server::claim(ZoneId id) {
    if (zones_.contains(id)) return;
    for (const std::string& filter : filtersOf(id)) context_.broker.subscribe(filter);
    (zones_[id] = std::make_shared<HeldZone>(context_, id))->claim();
    balancesFrom_ = context_.now() + balanceDelay;
}

void Server::removeEndedZones() {
    std::erase_if(zones_, [&](const auto& each) {
        if (!each.second->hasEnded()) return false;
        for (const std::string& filter : filtersOf(each.first)) context_.broker.unsubscribe(filter);
        if (each.second->hasReleased()) {
            hasReleased_ = true;
            nextHeartbeat_ = {};
        }
        return true;
    });
}

std::string Server::healthProblem() const {
    const auto hasFailed = [](const auto& each) { return each.second->report().state == ZoneReport::State::failed; };
    if (draining_) return "the server is draining";
    if (!context_.isAlive()) return "the broker does not answer";
    return std::ranges::any_of(zones_, hasFailed) ? "a zone has failed" : "";
}

} // namespace wits::cluster
