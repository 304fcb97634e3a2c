#include "scene/test_file.hpp"

#include "core/limits.hpp"
#include "model/field_tables.hpp"
#include "scene/command_file.hpp"
#include "scene/files.hpp"

#include <fmt/format.h>

namespace wits::scene {
namespace {

/// Reports the commands and expectations that lie outside the run, since they would test nothing.
void checkTimes(const TestFile& test, Diagnostics& diagnostics) {
    const std::string end = fmt::format("the test ends at {:g} s", test.length.inSeconds());
    for (const TimedCommand& command : test.commands) {
        if (command.at >= test.length)
            diagnostics.error(test.file, {command.line, 1}, "this command is never applied: " + end);
    }
    for (const Expectation& expectation : test.expectations) {
        const TimeWindow& outer = expectation.window;
        const auto check = [&](const TimeWindow& window) {
            const Duration after = std::max(window.after, outer.after).value_or(Duration{});
            if (after > test.length) {
                diagnostics.error(test.file, expectation.place, R"("after" is too late: )" + end);
            } else if (after > window.before.value_or(after) || after > outer.before.value_or(after)) {
                diagnostics.error(test.file, expectation.place, R"(no time is both "after" and "before")");
            } else if (window.before > test.length) {
                diagnostics.warning(test.file, expectation.place, R"("before" has no effect: )" + end);
            }
        };
        check(outer);
        for (const Match& match : expectation.sequence) check(match.window);
    }
}

Result<TestFile> readTest(const std::string& path, const Registry& registry) {
    Diagnostics diagnostics;
    const std::optional<Json> json = readJsonFile(path, diagnostics);
    if (!json) return diagnostics.placed(path, {});
    TestFile test{.file = path};
    if ((*json)["scene"].text().empty()) {
        readFields(*json, test, diagnostics, path);
        return diagnostics;
    }
    Result<Scene> scene = readScene(scenePathOf(path, *json), registry);
    diagnostics.add(scene.diagnostics().placed(path, (*json)["scene"].place()));
    if (!scene) return diagnostics;
    test.scene = *std::move(scene);
    readCommandsFor(test.scene, registry, path, diagnostics, [&](FieldPass& pass) -> std::span<const TimedCommand> {
        readFields(*json, test, pass);
        return test.commands;
    });
    if (diagnostics.errors() == 0) checkTimes(test, diagnostics);
    diagnostics.sort();
    if (diagnostics.errors() > 0) return diagnostics;
    return {std::move(test), std::move(diagnostics)};
}

} // namespace

void describe(Fields& f, TestFile& test) {
    std::string scene;
    f.add("name", test.name, "What the test shows, for reports");
    f.need("scene", scene, "The scene file or project folder, relative to this file");
    f.require(!scene.empty() || f.failed(), "scene", "must not be empty");
    f.need("seconds", test.length, "How long each run lasts", above(0, "s", 86'400));
    f.add("seeds", test.seeds, "The number of runs, with the seeds 1, 2, 3 and so on", between(1, 100'000));
    f.add("hz", test.hz, "Steps per second", between(1, 1'000));
    f.add("share", test.share, "The fraction of the seeds on which each expectation must hold", above(0, {}, 1));
    f.add("commands", test.commands, "Timed commands, in addition to the scene's timeline");
    f.need("expect", test.expectations, "What must happen, and what must not");
    f.require(!test.expectations.empty() || f.failed(), "expect", "must not be empty");
    requireAtMost(f, "expect", test.expectations.size(), limits::expectations, "expectations");
}

std::string scenePathOf(const std::string& testPath, const Json& test) {
    const std::string path = joinPath(folderOf(testPath), std::string(test["scene"].text()));
    return path.empty() ? "." : path;
}

Result<TestFile> readTestFile(const std::string& path, const Registry& registry) {
    return runReader(path, registry.files, [&] { return readTest(path, registry); });
}

} // namespace wits::scene
