#include "playtest/audit/report.hpp"

#include "playtest/audit/report_maps.hpp"
#include "playtest/detectors/npc.hpp"

#include <fmt/format.h>

namespace wits::playtest {
namespace {

using inspect::escapeMarkup;

constexpr std::string_view reportStyle = R"(
body { font: 15px/1.45 system-ui, Helvetica, Arial, sans-serif; color: #22262e; background: #fff; max-width: 1240px; margin: 0 auto; padding: 16px 24px; }
h1 { margin: 0; font-size: 26px; }
h2 { margin: 12px 0 0; font-size: 18px; }
p { margin: 4px 0; color: #555b66; }
table { border-collapse: collapse; width: 100%; margin: 12px 0; }
th, td { text-align: left; vertical-align: top; padding: 5px 10px; border-bottom: 1px solid #dfe1e6; overflow-wrap: anywhere; }
th, td:not(.text) { white-space: nowrap; }
tr:target { background: #fff3cd; }
.maps { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr)); gap: 0 24px; }
.map { width: 100%; max-height: 85vh; stroke-linecap: round; stroke-linejoin: round; }
.definitions { position: absolute; width: 0; height: 0; }
.key { white-space: nowrap; margin-right: 12px; }
.key::before { content: ""; display: inline-block; width: 12px; height: 12px; margin-right: 4px; background: var(--colour); }
.heat { opacity: 0.85; }
.label { font-size: 17px; text-anchor: middle; paint-order: stroke; stroke: #fff; stroke-width: 3px; }
.number { font-size: 14px; font-weight: bold; text-anchor: middle; fill: #fff; }
.finding { fill: #c62828; stroke: #fff; stroke-width: 1.5px; }
.bot { fill: #fff; stroke: #c62828; stroke-width: 2px; }
.to-bot { stroke: #c62828; stroke-dasharray: 3 4; }
.npc { fill: #4c78a8; }
.player { fill: #1b7f4b; }
.route { stroke: #1b7f4b; stroke-width: 3px; }
.wait { fill: #fff; stroke: #1b7f4b; stroke-width: 2.5px; }
)";

constexpr std::array<HeatClass, 4> walkClasses{
    {{0.005F, "#c6dbef", "up to 0.5%"}, {0.02F, "#6baed6", "2%"}, {0.1F, "#2171b5", "10%"}, {1, "#08306b", "more"}}};
constexpr std::array<HeatClass, 5> exposureClasses{{{0.05F, "#ffeda0", "up to 5%"},
                                                    {0.15F, "#fed976", "15%"},
                                                    {0.3F, "#fd8d3c", "30%"},
                                                    {0.6F, "#e31a1c", "60%"},
                                                    {1, "#800026", "more"}}};
constexpr std::array<HeatClass, 1> blindClasses{{{1, "#7b5cc4", "never seen"}}};

std::string section(std::string_view title, std::string_view caption, std::string_view map) {
    return fmt::format("<section><h2>{}</h2><p>{}</p>\n{}</section>\n", title, caption, map);
}

std::string legend(std::span<const HeatClass> classes) {
    std::string keys;
    for (const HeatClass& each : classes)
        keys += fmt::format(R"( <span class="key" style="--colour: {}">{}</span>)", each.colour, each.label);
    return keys;
}

std::string findingsTable(std::span<const Finding> findings) {
    if (findings.empty()) return {};
    std::string table =
        "<table><tr><th>No.<th>Blunder<th>What happens<th>Where<th>Tactic<th>Seed<th>Time<th>Runs</tr>\n";
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const Finding& finding = findings[index];
        table += fmt::format(
            R"(<tr id="finding-{0}"><td>{0}<td>{1}<td class="text">{2}<td>{3}<td>{4}<td>{5}<td>{6:.1f} s<td>{7}</tr>)"
            "\n",
            index + 1, nameOf(finding.blunder.kind), escapeMarkup(finding.blunder.text),
            formatPoint(finding.blunder.position), finding.tactic, finding.seed, finding.blunder.time.inSeconds(),
            finding.runs);
    }
    return table + "</table>\n";
}

std::string findingsCaption(const AuditSettings& settings, const Audit& audit) {
    if (!settings.goal)
        return audit.findings.empty() ? "Dots show where the characters start."
                                      : "A dashed line leads from a finding to the bot.";
    if (audit.unseenRoute.empty()) return "The bots found no unseen way to the goal.";
    return fmt::format("On the green way, a bot reaches the goal unseen in {:.0f} s.",
                       audit.unseenRoute.back().time.inSeconds());
}

std::string coverageSections(const ReportMaps& maps, const Coverage& coverage) {
    const auto positive = [](float value) { return value > 0 ? std::optional(value) : std::nullopt; };
    const auto walked = [&](std::size_t sample) { return positive(coverage.walked[sample] / coverage.seconds); };
    const auto exposure = [&](std::size_t sample) { return positive(coverage.exposure(sample)); };
    const auto blind = [&](std::size_t sample) {
        return positive(coverage.accessible[sample] && coverage.exposed[sample].empty() ? 1 : 0);
    };
    double blindSamples = 0;
    for (std::size_t sample = 0; sample < coverage.exposed.size(); ++sample) blindSamples += blind(sample).value_or(0);
    const auto accessible = static_cast<double>(
        std::max<std::ptrdiff_t>(1, std::count(coverage.accessible.begin(), coverage.accessible.end(), true)));

    return section("Where guards walk", "Share of the time:" + legend(walkClasses), maps.heat(walkClasses, walked)) +
           section("How often each place is seen", "Share of the time:" + legend(exposureClasses),
                   maps.heat(exposureClasses, exposure)) +
           section("Places that nobody sees",
                   fmt::format("{:.0f}% of the ground:{}", 100 * blindSamples / accessible, legend(blindClasses)),
                   maps.heat(blindClasses, blind));
}

} // namespace

std::string writeReport(const AuditScene& scene, const AuditSettings& settings, const Audit& audit,
                        const Coverage* coverage, const Diagnostics& warnings) {
    const ReportMaps maps(scene);
    std::string summary = fmt::format("{} in {} with {}.", pluralize(audit.findings.size(), "finding"),
                                      pluralize(audit.runs, "run"), pluralize(settings.seeds, "seed"));
    if (coverage != nullptr) {
        const std::string some =
            coverage->followed < coverage->guards ? fmt::format("the first {} of ", coverage->followed) : "";
        summary += fmt::format(" The heat maps follow {}{} for {:.0f} s, undisturbed.", some,
                               pluralize(coverage->guards, "guard"), coverage->seconds);
    }
    for (const Diagnostic& warning : warnings) summary += "<br>" + escapeMarkup(warning.text());
    return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Audit of {0}</title>
<style>{1}</style>
<h1>Audit of {0}</h1>
<p>{2}</p>
{3}{4}
<div class="maps">
{5}{6}</div>
</html>
)",
                       escapeMarkup(scene.title()), reportStyle, summary, findingsTable(audit.findings),
                       maps.definitions(),
                       section("Findings", findingsCaption(settings, audit), maps.findings(audit, settings.goal)),
                       coverage != nullptr ? coverageSections(maps, *coverage) : "");
}

} // namespace wits::playtest
