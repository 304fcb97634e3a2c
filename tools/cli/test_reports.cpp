#include "test_reports.hpp"

#include "inspect/svg.hpp"
#include "terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace wits::cli {
namespace {

std::string_view statusOf(const ReportedTest& test) {
    if (test.result.failed()) return "failed";
    return test.result.missingCode.empty() ? "passed" : "skipped";
}

std::ptrdiff_t countOf(std::span<const ReportedTest> tests, std::string_view status) {
    return std::ranges::count(tests, status, statusOf);
}

std::string skipReason(const TestResult& result) {
    return printable(fmt::format("it needs the game's code: {}", fmt::join(result.missingCode, ", ")));
}

std::vector<std::string> failureLines(const ReportedTest& test, std::size_t index) {
    const TestResult& result = test.result;
    const TestFailure& failure = result.failures[index];
    const std::vector<std::string_view> message = splitLines(failure.message);
    const std::string place = failure.line > 0 ? fmt::format("{}:{}", result.file, failure.line) : result.file;
    std::vector<std::string> lines{fmt::format("{}: error: {}", printable(place), message.front())};
    lines.push_back(fmt::format("  It fails on {} of {}. With seed {}:", failure.failedSeeds,
                                pluralize(result.seeds, "seed"), failure.seed));
    for (const std::string_view line : std::span(message).subspan(1)) lines.push_back(fmt::format("    {}", line));
    if (!test.recordings[index].empty())
        lines.push_back(printable("  See it with: wits play --replay " + test.recordings[index]));
    return lines;
}

std::string junitCase(const ReportedTest& test) {
    using inspect::escapeMarkup;
    const TestResult& result = test.result;
    std::string xml = fmt::format(R"(    <testcase name="{}" classname="{}" file="{}">)",
                                  escapeMarkup(result.name.empty() ? result.file : result.name),
                                  escapeMarkup(result.file), escapeMarkup(result.file));
    std::vector<std::string> lines;
    for (const Diagnostic& each : result.diagnostics) {
        if (each.severity == Severity::error) lines.push_back(escapeMarkup(each.text()));
    }
    for (std::size_t index = 0; index < result.failures.size(); ++index) {
        for (const std::string& line : failureLines(test, index)) lines.push_back(escapeMarkup(line));
    }
    if (result.failed()) {
        xml += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", result.failures.empty() ? "error" : "failure",
                           lines.front(), fmt::join(lines, "\n"));
    } else if (!result.missingCode.empty()) {
        xml += fmt::format(R"(<skipped message="{}"/>)", escapeMarkup(skipReason(result)));
    }
    return xml + "</testcase>\n";
}

} // namespace

void printTestResults(std::span<const ReportedTest> tests) {
    for (const ReportedTest& test : tests) {
        const TestResult& result = test.result;
        const std::string detail = statusOf(test) == "skipped" ? skipReason(result) : result.name;
        printLine(
            printable(fmt::format("{:<8}{}{}{}", statusOf(test), result.file, detail.empty() ? "" : ": ", detail)));
        static_cast<void>(std::fflush(stdout)); // The diagnostics go to standard error.
        report(result.diagnostics);
        for (std::size_t index = 0; index < result.failures.size(); ++index) {
            for (const std::string& line : failureLines(test, index)) printLine(line);
        }
    }
    const std::ptrdiff_t skipped = countOf(tests, "skipped");
    printLine(fmt::format("{} passed, {} failed{}.", countOf(tests, "passed"), countOf(tests, "failed"),
                          skipped > 0 ? fmt::format(", {} skipped", skipped) : ""));
}

Json testResultsJson(std::span<const ReportedTest> tests) {
    Json list = Json::array();
    for (const ReportedTest& test : tests) {
        const TestResult& result = test.result;
        Json failures = Json::array();
        for (std::size_t index = 0; index < result.failures.size(); ++index) {
            const TestFailure& failure = result.failures[index];
            failures.push(
                Json::object({{"file", result.file},
                              {"line", failure.line},
                              {"seed", failure.seed},
                              {"failedSeeds", failure.failedSeeds},
                              {"step", failure.step},
                              {"t", std::round(failure.time.inSeconds() * 1000) / 1000},
                              {"message", failure.message},
                              {"recording", test.recordings[index].empty() ? Json() : Json(test.recordings[index])}}));
        }
        list.push(Json::object({{"file", result.file},
                                {"name", result.name},
                                {"status", statusOf(test)},
                                {"seeds", result.seeds},
                                {"failures", std::move(failures)},
                                {"problems", diagnosticsJson(result.diagnostics)}}));
    }
    return Json::object({{"passed", countOf(tests, "passed")},
                         {"failed", countOf(tests, "failed")},
                         {"skipped", countOf(tests, "skipped")},
                         {"tests", std::move(list)}});
}

std::string testResultsJunit(std::span<const ReportedTest> tests) {
    const std::ptrdiff_t failures =
        std::ranges::count_if(tests, [](const ReportedTest& test) { return !test.result.failures.empty(); });
    std::string xml =
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                    R"(  <testsuite name="wits" tests="{}" failures="{}" errors="{}" skipped="{}">)"
                    "\n",
                    tests.size(), failures, countOf(tests, "failed") - failures, countOf(tests, "skipped"));
    for (const ReportedTest& test : tests) xml += junitCase(test);
    return xml + "  </testsuite>\n</testsuites>\n";
}

} // namespace wits::cli
