#include "cluster/running_zone.hpp"

#include <fmt/format.h>

namespace wits::cluster {

Message peerMessage(const ServerContext& server, std::string_view kind, ZoneId from, std::int64_t token, ZoneId to) {
    const std::string& zone = server.project.layout()[to].name;
    return {fmt::format("{}{}.{}.{}.{}", peerSubjects(server.options.cluster), zone, kind, from, token), {}};
}

RunningZone::RunningZone(ServerContext& server, ZoneId id, std::int64_t token, std::unique_ptr<zones::Zone> zone)
    : server_(server), id_(id), token_(token), zone_(std::move(zone)),
      gateway_(server.project, id, *zone_, token, publicSubjects(server.options.cluster)) {
    if (server.options.viewedZone == id) openViewer();
}

void RunningZone::warn(const std::string& text) const {
    server_.log("warning", "zoneProblem",
                Json::object({{"zone", server_.project.layout()[id_].name}, {"message", printable(text)}}));
}

Json RunningZone::openViewer() {
    if (!debugger_) debugger_.emplace(zone_->world());
    if (const std::string error = debugger_->error(); !error.empty()) {
        debugger_.reset();
        warn(error);
        return Json::object({{"error", error}});
    }
    const Json answer = Json::object({{"zone", server_.project.layout()[id_].name}, {"url", debugger_->address()}});
    if (server_.options.viewedZone == id_) server_.log("info", "viewing", answer);
    return answer;
}

bool RunningZone::handle(const ZoneMessage& received) {
    const Duration start = server_.now();
    const Message& message = received.message;
    std::string problem;
    if (received.isPublic || received.kind == kind::viewer) {
        const Json answer = received.isPublic ? gateway_.handle(received.kind, message.data) : openViewer();
        if (message.replyTo.empty()) problem = answer["error"].text();
        server_.reply(message, answer);
    } else if (std::int64_t& highest = tokens_[received.from]; received.token >= highest) {
        highest = received.token;
        if (!zone_->receive(received.from, asBytes(message.data))) problem = "another zone's message is malformed";
    }
    if (!problem.empty() && start >= nextWarning_) {
        nextWarning_ = start + Duration::seconds(1);
        warn(problem);
    }
    busy_ += server_.now() - start;
    return received.kind == "commands" || received.kind == kind::wake;
}

void RunningZone::step(bool mayTransfer) {
    constexpr double averagedSeconds = 3;
    const Duration start = server_.now();
    zone_->step(server_.options.step, mayTransfer);
    ++server_.counters.steps;
    hasStepped_ = true;
    for (const std::string& warning : zone_->takeWarnings()) warn(warning);
    for (const zones::Parcel& parcel : zone_->takeMessages()) {
        Message message = peerMessage(server_, parcel.wakes ? kind::wake : kind::border, id_, token_, parcel.to);
        message.data = asText(parcel.bytes);
        server_.outbox.emplace_back(parcel.to, std::move(message));
    }
    if (server_.broker.isShared()) {
        for (const Message& message : gateway_.afterStep(server_.watched, start)) {
            if (server_.isAlive()) server_.broker.publish(message);
        }
    } else {
        zone_->takeArrivals();
    }
    const double cost = (std::exchange(busy_, {}) + server_.now() - start).inSeconds();
    stepCost_ += (cost - stepCost_) * std::min(1.0, server_.options.step.inSeconds() / averagedSeconds);
}

void RunningZone::describe(ZoneReport& report) const {
    report.state = zone_->isAwake() ? ZoneReport::State::awake : ZoneReport::State::asleep;
    report.characters = static_cast<std::int64_t>(zone_->characterCount());
    report.players = std::ssize(zone_->players());
    report.load = std::round(stepCost_ / server_.options.step.inSeconds() * 1e4) / 1e4;
    report.time = std::round(zone_->world().now().inSeconds() * 1000) / 1000;
    report.balances.clear();
    for (const auto& [neighbour, count] : zone_->balances()) {
        if (count != 0) report.balances.push_back({static_cast<int>(neighbour), count});
    }
}

} // namespace wits::cluster
