// `wits test`.
#include "interrupts.hpp"
#include "path_conflicts.hpp"
#include "playtest.hpp"
#include "subcommands.hpp"
#include "test_reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

namespace wits::cli {
namespace {

/// Writes the recordings of the failures, and adds any error in doing so to `problems`.
std::vector<ReportedTest> writeRecordings(std::vector<TestResult> results, const std::string& folder,
                                          Diagnostics& problems) {
    std::vector<ReportedTest> tests;
    std::map<std::string, int> uses;
    for (TestResult& result : results) {
        ReportedTest& test = tests.emplace_back(ReportedTest{std::move(result)});
        const std::string file = test.result.file.substr(test.result.file.find_last_of('/') + 1);
        for (const TestFailure& failure : test.result.failures) {
            std::string stem = fmt::format("{}-line-{}", safeFileName(file.substr(0, file.find('.'))), failure.line);
            // Two folders may have tests of one name, and one line may have two expectations.
            if (const int use = ++uses[lowerCase(stem)]; use > 1) stem += fmt::format("-{}", use);
            const Result<std::string> path = writeRecordingInto(folder, stem, failure.recording);
            problems.add(path.diagnostics());
            test.recordings.push_back(path ? *path : "");
        }
    }
    return tests;
}

int runOnce(const TestArgs& args, const scene::ReadLog& inputs) {
    ProgressBar bar("Testing");
    Result<std::vector<TestResult>> results = runTests(args.paths, playtestOptions(args.threads, bar), args.filter);
    bar.erase();
    if (!report(results.diagnostics())) return exitBadInput;
    if (const std::string conflict = findPathConflict({{"--junit", args.junit}}, inputs); !conflict.empty())
        return usageError(conflict);

    const bool failed = std::ranges::any_of(*results, &TestResult::failed);
    Diagnostics problems;
    const std::vector<ReportedTest> tests = writeRecordings(*std::move(results), args.out, problems);
    if (!args.junit.empty()) problems.add(scene::writeFile(args.junit, testResultsJunit(tests)).diagnostics());
    if (args.json) {
        printLine(testResultsJson(tests).dump());
    } else {
        printTestResults(tests);
    }
    problems.sort();
    return flushOutput(report(problems) && !failed ? exitSuccess : exitBadInput);
}

/// Returns the modification stamp of each file in `paths` and of each test under the command's folders.
std::map<std::string, std::uint64_t> stampsOf(const std::set<std::string>& paths, const TestArgs& args) {
    std::map<std::string, std::uint64_t> stamps;
    for (const std::string& path : paths) stamps[path] = scene::modificationStamp(path);
    for (const std::string& folder : args.paths) {
        for (const std::string& path : scene::isFolder(folder) ? scene::filesUnder(folder) : std::vector{folder}) {
            if (scene::hasSuffix(path, ".test.json")) stamps[path] = scene::modificationStamp(path);
        }
    }
    return stamps;
}

} // namespace

int test(const TestArgs& args) {
    if (!args.junit.empty() && !report(scene::checkWritable(args.junit).diagnostics())) return exitBadInput;
    if (args.watch) catchInterrupts();
    std::set<std::string> watched;
    for (;;) {
        // A file that is saved during the run must start another, so the earlier stamps count.
        std::map<std::string, std::uint64_t> stamps = stampsOf(watched, args);
        const scene::ReadLog inputs;
        const int status = runOnce(args, inputs);
        if (!args.watch || status == exitUsage) return status;
        watched.insert(inputs.paths().begin(), inputs.paths().end());
        stamps.merge(stampsOf(watched, args));
        printLine("Waiting for a file to change. Press Ctrl+C to stop.", stderr);
        while (!interrupted() && stampsOf(watched, args) == stamps)
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
        if (interrupted()) return status;
    }
}

} // namespace wits::cli
