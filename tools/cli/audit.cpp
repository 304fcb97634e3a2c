// `wits audit`.
#include "core/field_pass.hpp"
#include "path_conflicts.hpp"
#include "playtest.hpp"
#include "playtest/detectors/npc.hpp"
#include "point_argument.hpp"
#include "subcommands.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

/// The paths of an audit's recordings. A path is empty if that file was not written.
struct AuditRecordings {
    std::vector<std::string> findings;
    std::string route;
};

AuditRecordings writeRecordings(const Audit& audit, const std::string& folder, Diagnostics& problems) {
    const auto write = [&](const std::string& stem, std::span<const std::byte> recording) {
        const Result<std::string> path =
            recording.empty() ? std::string() : writeRecordingInto(folder, stem, recording);
        problems.add(path.diagnostics());
        return path ? *path : "";
    };
    AuditRecordings paths{.route = write("unseen-route", audit.unseenRouteRecording)};
    for (const Finding& finding : audit.findings) {
        paths.findings.push_back(write(fmt::format("{}-{}-{}", paths.findings.size() + 1, nameOf(finding.blunder.kind),
                                                   safeFileName(finding.blunder.name)),
                                       finding.recording));
    }
    return paths;
}

Json auditJson(const Audit& audit, const AuditRecordings& recordings, bool hasGoal) {
    const auto pathOrNull = [](const std::string& path) { return path.empty() ? Json() : Json(path); };
    const auto seconds = [](Duration time) { return std::round(time.inSeconds() * 1000) / 1000; };
    Json findings = Json::array();
    for (const Finding& finding : audit.findings) {
        const Blunder& blunder = finding.blunder;
        findings.push(Json::object({{"kind", nameOf(blunder.kind)},
                                    {"entity", blunder.name},
                                    {"position", jsonOf(blunder.position)},
                                    {"tactic", finding.tactic},
                                    {"seed", finding.seed},
                                    {"recording", pathOrNull(recordings.findings[findings.items().size()])},
                                    {"step", blunder.step},
                                    {"t", seconds(blunder.time)},
                                    {"botPosition", finding.botPosition ? jsonOf(*finding.botPosition) : Json()},
                                    {"runs", finding.runs},
                                    {"message", blunder.text}}));
    }
    Json json = Json::object({{"findings", std::move(findings)}, {"runs", audit.runs}});
    if (!hasGoal) return json;
    Json waypoints = Json::array();
    for (const Audit::Waypoint& each : audit.unseenRoute)
        waypoints.push(Json::object({{"position", jsonOf(each.position)}, {"t", seconds(each.time)}}));
    json.set("unseenRoute", audit.unseenRoute.empty() ? Json()
                                                      : Json::object({{"waypoints", std::move(waypoints)},
                                                                      {"recording", pathOrNull(recordings.route)}}));
    return json;
}

void printAudit(const AuditArgs& args, const Audit& audit, const AuditRecordings& recordings) {
    const auto printRecording = [](const std::string& path) {
        if (!path.empty()) printLine(printable("   See it with: wits play --replay " + path));
    };
    for (std::size_t index = 0; index < audit.findings.size(); ++index) {
        const Finding& finding = audit.findings[index];
        printLine(fmt::format("{}. {}: {}", index + 1, nameOf(finding.blunder.kind), finding.blunder.text));
        printLine(fmt::format("   At {} after {:.1f} s, with {} and seed {}. It happens in {}.",
                              playtest::formatPoint(finding.blunder.position), finding.blunder.time.inSeconds(),
                              finding.botPosition ? "the tactic " + inQuotes(finding.tactic) : "no bot", finding.seed,
                              pluralize(finding.runs, "run")));
        printRecording(recordings.findings[index]);
    }
    if (!args.goal.empty()) {
        printLine(audit.unseenRoute.empty() ? "The bots found no unseen way to the goal."
                                            : fmt::format("A bot reaches the goal unseen in {:.0f} s.",
                                                          audit.unseenRoute.back().time.inSeconds()));
        printRecording(recordings.route);
    }
    printLine(fmt::format("{} in {}.{}",
                          audit.findings.empty() ? "No findings" : pluralize(audit.findings.size(), "finding"),
                          pluralize(audit.runs, "run"),
                          !audit.findings.empty() && args.out.empty() ? " Add --out DIR to get recordings." : ""));
    if (!args.report.empty()) printLine(printable("Report: " + args.report));
}

} // namespace

int audit(const AuditArgs& args) {
    const AuditSettings settings{Duration::seconds(args.seconds), args.seeds, !args.out.empty(), !args.report.empty(),
                                 parsePoint(args.goal)};
    if (!args.goal.empty() && !settings.goal) return usageError("give --goal as X,Z or X,Y,Z");
    ProgressBar bar("Auditing");
    const PlaytestOptions options = playtestOptions(args.threads, bar);
    const scene::ReadLog inputs;
    const Result<Scene> scene = readScene(args.scene, options.world.registry);
    if (!report(scene.diagnostics())) return exitBadInput;
    if (const std::string conflict = findPathConflict({{"--report", args.report}}, inputs); !conflict.empty())
        return usageError(conflict);
    if (!report(scene::makeFolders(args.out).diagnostics()) ||
        (settings.report && !report(scene::checkWritable(args.report).diagnostics())))
        return exitBadInput;

    const Result<Audit> result = wits::audit(*scene, settings, options);
    bar.erase();
    if (!report(result.diagnostics())) return exitBadInput;
    Diagnostics problems;
    const AuditRecordings recordings = writeRecordings(*result, args.out, problems);
    if (settings.report) problems.add(scene::writeFile(args.report, result->report).diagnostics());
    if (args.json) {
        printLine(auditJson(*result, recordings, settings.goal.has_value()).dump());
    } else {
        printAudit(args, *result, recordings);
    }
    return flushOutput(report(problems) && result->findings.empty() ? exitSuccess : exitBadInput);
}

} // namespace wits::cli
