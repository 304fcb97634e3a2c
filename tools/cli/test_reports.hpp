// The three formats in which `wits test` reports its results.
#pragma once

#include "wits/playtest.hpp"

namespace wits::cli {

/// A test's result, with the path of each failure's recording. A path is empty if the file could not be written.
struct ReportedTest {
    TestResult result;
    std::vector<std::string> recordings;
};

void printTestResults(std::span<const ReportedTest> tests);
Json testResultsJson(std::span<const ReportedTest> tests);
std::string testResultsJunit(std::span<const ReportedTest> tests);

} // namespace wits::cli
