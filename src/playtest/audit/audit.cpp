// `audit`: runs the trials, merges their findings, and adds the recordings and the report.
#include "core/out_of_memory.hpp"
#include "playtest/audit/report.hpp"
#include "playtest/audit/trial.hpp"
#include "playtest/audit/unseen_route.hpp"
#include "playtest/runs.hpp"

namespace wits::playtest {
namespace {

/// A finding, with the trial that it came from.
struct SourcedFinding {
    Finding finding;
    const Trial* trial;
};

/// Returns each kind of blunder once for each NPC, worst first. The NPCs of one spawner, such as `Horde#3`, count as
/// one.
std::vector<SourcedFinding> mergeFindings(std::span<const Trial> trials, std::span<const TrialResult> results) {
    using Key = std::pair<BlunderKind, std::string>;
    std::map<Key, SourcedFinding> merged;
    for (std::size_t index = 0; index < trials.size(); ++index) {
        std::set<Key> counted;
        for (const Finding& finding : results[index].findings) {
            const std::string& name = finding.blunder.name;
            const Key key{finding.blunder.kind, name.substr(0, name.find('#', 1))};
            Finding& first = merged.try_emplace(key, SourcedFinding{finding, &trials[index]}).first->second.finding;
            if (counted.insert(key).second) ++first.runs;
        }
    }
    std::vector<SourcedFinding> ranked;
    ranked.reserve(merged.size());
    for (auto& [key, each] : merged) ranked.push_back(std::move(each));
    std::ranges::stable_sort(ranked, {}, [](const SourcedFinding& each) {
        return std::pair(each.finding.blunder.kind, -each.finding.runs);
    });
    return ranked;
}

Diagnostics checkSettings(const AuditSettings& settings) {
    if (settings.seeds < 1 || settings.seeds > 100'000) return makeError("an audit needs from 1 to 100,000 seeds");
    if (settings.length <= Duration{} || settings.length > Duration::seconds(86'400))
        return makeError("an audit's length must be above 0, and at most a day");
    return settings.goal && !(length(*settings.goal) <= 2 * worldExtent) ? makeError("the goal is outside the world")
                                                                         : Diagnostics();
}

Result<Audit> runAudit(const Scene& given, const AuditSettings& settings, const PlaytestOptions& options) {
    if (Diagnostics problems = checkSettings(settings); !problems.empty()) return problems;
    const Result<AuditScene> scene = AuditScene::make(given, options.world);
    if (!scene) return scene.diagnostics();
    const Result<Duration> sneakTime = settings.goal ? timeToSneak(*scene, *settings.goal) : Duration{};
    if (!sneakTime) return sneakTime.diagnostics();

    Audit audit;
    std::optional<Coverage> coverage;
    const auto mapCoverage = [&] {
        if (scene->ground() == nullptr || (!settings.report && !settings.goal)) return;
        coverage = measureCoverage(*scene, std::max(Duration{4 * settings.length.flicks}, *sneakTime));
        if (settings.goal) audit.unseenRoute = findUnseenRoute(*scene, *coverage, *settings.goal);
        if (settings.record && !audit.unseenRoute.empty())
            audit.unseenRouteRecording = recordUnseenRoute(*scene, audit.unseenRoute);
    };
    Diagnostics warnings = scene.diagnostics();
    const std::vector<Trial> trials = planTrials(*scene, settings, warnings);
    std::vector<TrialResult> results(trials.size());
    // The coverage is the longest job, so it is the first.
    const auto runJob = [&](std::size_t index) {
        if (index == 0) mapCoverage();
        if (index > 0) results[index - 1] = runTrial(*scene, trials[index - 1], settings.length);
    };
    runJobs(options, trials.size() + 1, runJob, 0, 0.95);

    std::vector<SourcedFinding> found = mergeFindings(trials, results);
    const auto record = [&](std::size_t index) {
        auto& [finding, trial] = found[index];
        finding.recording = recordTrial(*scene, *trial, settings.length, finding.blunder);
    };
    runJobs(options, settings.record ? found.size() : 0, record, 0.95, 1);
    for (SourcedFinding& each : found) audit.findings.push_back(std::move(each.finding));
    for (const TrialResult& result : results) {
        audit.runs += result.played ? 1 : 0;
        warnings.add(result.warnings);
    }
    warnings.sort();
    if (settings.report) audit.report = writeReport(*scene, settings, audit, coverage ? &*coverage : nullptr, warnings);
    return {std::move(audit), std::move(warnings)};
}

} // namespace
} // namespace wits::playtest

namespace wits {

Result<Audit> audit(const Scene& scene, const AuditSettings& settings, const PlaytestOptions& options) {
    return orElse([&] { return playtest::runAudit(scene, settings, options); }, outOfMemoryIfPossible);
}

} // namespace wits
