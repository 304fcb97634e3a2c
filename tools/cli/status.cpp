// `wits status`.
#include "cluster/status.hpp"

#include "cluster/records.hpp"
#include "nats_flags.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

void printStatus(const Json& status) {
    printLine(fmt::format("{:<16} {:>8} {:>6} {:>11} {:>6}", "SERVER", "PID", "ZONES", "CHARACTERS", "LOAD"));
    for (const Json& server : status["servers"].items()) {
        printLine(fmt::format("{:<16} {:>8} {:>6} {:>11} {:>5.0f}%{}", printable(server["name"].text()),
                              server["pid"].integer(), server["zones"].integer(), server["characters"].integer(),
                              100 * server["load"].number(), server["draining"].boolean() ? "  draining" : ""));
    }
    std::size_t width = 4;
    for (const Json& zone : status["zones"].items()) width = std::max(width, zone["name"].text().size());
    printLine(fmt::format("\n{:<{}}  {:<16} {:<9} {:>11} {:>8} {:>6}", "ZONE", width, "SERVER", "STATE", "CHARACTERS",
                          "PLAYERS", "LOAD"));
    for (const Json& zone : status["zones"].items()) {
        const std::string_view server = zone["server"].text();
        printLine(fmt::format("{:<{}}  {:<16} {:<9} {:>11} {:>8} {:>5.0f}%", printable(zone["name"].text()), width,
                              server.empty() ? "-" : printable(server), zone["state"].text(),
                              zone["characters"].integer(), zone["players"].integer(), 100 * zone["load"].number()));
    }
}

/// Asks the server that holds a zone to attach a viewer to it.
Diagnostics printViewer(const StatusArgs& args, cluster::NatsBroker& broker, const Json& status) {
    std::vector<std::string_view> names;
    for (const Json& zone : status["zones"].items()) names.push_back(zone["name"].text());
    const auto found = std::ranges::find(names, args.view);
    if (found == names.end())
        return makeError("--view: there is no zone " + inQuotes(args.view) + suggest(args.view, names));
    const std::string_view server = status["zones"].items()[found - names.begin()]["server"].text();
    if (server.empty()) return makeError("no server has the zone " + inQuotes(args.view));
    Result<Json> answer = Json::parse(
        broker.request(fmt::format("{}{}.viewer.0.0", cluster::peerSubjects(args.nats.cluster), args.view), ""));
    if (!answer) return answer.diagnostics();
    if (const Json* error = answer->find("error")) return makeError(std::string(error->text()));
    answer->set("server", server);
    printLine(args.json ? answer->dump() : printable((*answer)["url"].text()));
    return {};
}

Diagnostics showStatus(const StatusArgs& args) {
    const Result<std::unique_ptr<cluster::NatsBroker>> broker = connectToNats(args.nats);
    if (!broker) return broker.diagnostics();
    if (!(*broker)->hasStorage())
        return makeError("no server has joined the cluster " + inQuotes(args.nats.cluster) + " on this broker");
    const Json status = cluster::readStatus(**broker);
    if (!args.view.empty()) return printViewer(args, **broker, status);
    if (args.json) printLine(status.dump());
    if (!args.json) printStatus(status);
    return {};
}

} // namespace

int status(const StatusArgs& args) {
    return flushOutput(report(showStatus(args)) ? exitSuccess : exitBadInput);
}

} // namespace wits::cli
