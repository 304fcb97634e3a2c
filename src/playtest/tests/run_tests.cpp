// `runTests`: finds test files, and spreads their runs over the threads.
#include "playtest/runs.hpp"
#include "playtest/tests/test_case.hpp"
#include "scene/files.hpp"
#include "scene/project_file.hpp"

namespace wits::playtest {
namespace {

/// Returns the test files under `paths`, each once.
Result<std::vector<std::string>> findTestFiles(const std::vector<std::string>& paths) {
    std::vector<std::string> files;
    std::set<std::string> seen;
    for (const std::string& path : paths) {
        std::vector<std::string> found{scene::joinPath({}, path)};
        if (scene::isFolder(path)) {
            found = scene::filesUnder(path);
            std::erase_if(found, [](const std::string& file) { return !scene::hasSuffix(file, ".test.json"); });
            if (found.empty()) return makeError("there is no *.test.json file in this folder", path);
        } else if (scene::isFile(path) && !scene::hasSuffix(path, ".test.json")) {
            return makeError("the name of a test file must end in .test.json", path);
        }
        std::ranges::copy_if(found, std::back_inserter(files),
                             [&](const std::string& file) { return seen.insert(scene::absolutePath(file)).second; });
    }
    return files;
}

/// One selected file. `test` is null if it cannot be run.
struct LoadedTest {
    TestResult result;
    std::unique_ptr<TestCase> test;
};

std::optional<LoadedTest> loadTest(const std::string& path, const WorldOptions& options, const std::string& filter) {
    LoadedTest loaded{{.file = path}};
    TestResult& result = loaded.result;
    const std::optional<Json> json = scene::readJsonFile(path, result.diagnostics);
    result.diagnostics = result.diagnostics.placed(path, {});
    if (json) result.name = (*json)["name"].text();
    if (lowerCase(path + "\n" + result.name).find(lowerCase(filter)) == std::string::npos) return std::nullopt;
    if (!json) return loaded;

    Result<scene::TestFile> file = scene::readTestFile(path, options.registry);
    if (!file) result.missingCode = scene::missingGameCode(scene::scenePathOf(path, *json), options.registry);
    if (!result.missingCode.empty()) {
        // The test cannot run without that code, but it can still be checked.
        result.diagnostics = checkPath(path, options.registry);
        return loaded;
    }
    result.diagnostics = file.diagnostics();
    if (!file) return loaded;
    result.seeds = file->seeds;
    loaded.test = std::make_unique<TestCase>(*std::move(file), options);
    result.diagnostics.add(loaded.test->prepare());
    if (result.failed()) loaded.test.reset();
    return loaded;
}

Result<std::vector<TestResult>> runAll(const std::vector<std::string>& paths, const PlaytestOptions& options,
                                       const std::string& filter) {
    const scene::ScopedFileSystem fileSystem(options.world.registry.files);
    const Result<std::vector<std::string>> files = findTestFiles(paths);
    if (!files) return files.diagnostics();
    std::vector<LoadedTest> tests;
    std::vector<std::pair<TestCase*, std::size_t>> runs;
    for (const std::string& path : *files) {
        std::optional<LoadedTest> loaded = loadTest(path, options.world, filter);
        if (!loaded) continue;
        TestCase* test = tests.emplace_back(*std::move(loaded)).test.get();
        for (std::size_t index = 0; test != nullptr && index < test->runs(); ++index) runs.emplace_back(test, index);
    }
    if (tests.empty())
        return makeError(filter.empty() ? "no test was given" : "no test matches the filter " + inQuotes(filter));

    runJobs(options, runs.size(), [&](std::size_t index) { runs[index].first->run(runs[index].second); }, 0, 0.95);
    const auto finish = [&](std::size_t index) {
        if (tests[index].test) tests[index].test->finish(tests[index].result);
    };
    runJobs(options, tests.size(), finish, 0.95, 1);
    std::vector<TestResult> results;
    results.reserve(tests.size());
    for (LoadedTest& each : tests) results.push_back(std::move(each.result));
    return results;
}

} // namespace
} // namespace wits::playtest

namespace wits {

Result<std::vector<TestResult>> runTests(const std::vector<std::string>& paths, const PlaytestOptions& options,
                                         const std::string& filter) {
    return orElse([&] { return playtest::runAll(paths, options, filter); }, outOfMemoryIfPossible);
}

} // namespace wits
