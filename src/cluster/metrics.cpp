// A server's metrics. Zone names are plain, so no label needs escaping.
#include "cluster/server.hpp"

#include <fmt/format.h>

namespace wits::cluster {

std::string Server::metrics() const {
    std::string text;
    const auto out = std::back_inserter(text);
    const auto declare = [&](std::string_view name, std::string_view help) {
        fmt::format_to(out, "# HELP wits_{0} {1}\n# TYPE wits_{0} {2}\n", name, help,
                       name.ends_with("_total") ? "counter" : "gauge");
    };
    const auto single = [&](std::string_view name, std::string_view help, std::uint64_t value) {
        declare(name, help);
        fmt::format_to(out, "wits_{} {}\n", name, value);
    };
    const Counters& counters = context_.counters;
    single("connected", "Whether the broker has the server's heartbeat.", context_.isAlive() ? 1 : 0);
    single("zones", "The zones that the server holds.", zones_.size());
    single("zone_steps_total", "The steps of all zones.", counters.steps);
    single("transfers_sent_total", "The batches of characters that have left a zone.", counters.transfersSent);
    single("transfers_received_total", "The batches of characters that have entered a zone.",
           counters.transfersReceived);
    single("checkpoints_total", "The checkpoints that have been taken.", counters.checkpoints);
    single("checkpoint_bytes_total", "The size of those checkpoints before compression.", counters.checkpointBytes);
    single("leases_lost_total", "The zones that another server has taken from this one.", counters.leasesLost);

    const auto perZone = [&](std::string_view name, std::string_view help, FunctionRef<double(const HeldZone&)> value) {
        declare(name, help);
        for (const auto& [id, zone] : zones_)
            fmt::format_to(out, "wits_{}{{zone=\"{}\"}} {}\n", name, context_.project.layout()[id].name, value(*zone));
    };
    perZone("zone_characters", "The characters of a zone, players included.",
            [](const HeldZone& zone) { return static_cast<double>(zone.report().characters); });
    perZone("zone_awake", "Whether a zone is running.",
            [](const HeldZone& zone) { return zone.report().state == ZoneReport::State::awake ? 1.0 : 0.0; });
    perZone("zone_load_ratio", "The time that a zone's step takes, over the length of the step.",
            [](const HeldZone& zone) { return zone.report().load; });
    perZone("zone_unsaved_seconds", "The world time that a zone would lose if the server died now.",
            [](const HeldZone& zone) { return zone.unsavedTime().inSeconds(); });
    return text;
}

} // namespace wits::cluster
