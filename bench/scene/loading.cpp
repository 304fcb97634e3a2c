// Measures the time and memory of loading the largest scenes.
#include "core/random.hpp"
#include "measure.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace wits::bench {
namespace {

/// What a child process has used.
struct Usage {
    bool succeeded = false;
    double seconds = 0;
    double peakMiB = 0;
};

/// Runs `work` in a process of its own, which starts with a heap that is not warm and has its own peak of memory.
Usage runInChild(const std::function<bool()>& work) {
    const pid_t child = fork();
    if (child == 0) _exit(work() ? 0 : 1);
    int status = 0;
    rusage used{};
    if (child < 0 || wait4(child, &status, 0, &used) != child) return {};
    const auto secondsOf = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {status == 0, secondsOf(used.ru_utime) + secondsOf(used.ru_stime),
            static_cast<double>(used.ru_maxrss) / 1024};
}

/// Loads guards at the density of the horde.
Usage loadGuards(int count) {
    const std::string text = fmt::format(
        R"({{"nodes": [{{"name": "Guard", "components": [{{"component": "navigation", "size": {{"x": {0}, "z": {0}}}}},
            {{"component": "spawner", "count": {1}, "routeStops": 3, "components": [{{"component": "brain"}}]}}]}}]}})",
        std::lround(3 * std::sqrt(count)), count - 1);
    return runInChild([&] {
        const Result<Scene> scene = parseScene(text);
        return scene && makeWorld(*scene);
    });
}

void benchGuards() {
    printHeading("Loading a million guards from a spawner, against 100,000");
    Comparison comparison;
    bool succeeded = true;
    for (int round = 0; round < 3; ++round) {
        const Usage before = loadGuards(100'000);
        const Usage many = loadGuards(1'000'000);
        const Usage after = loadGuards(100'000);
        comparison.add(many.seconds, (before.seconds + after.seconds) / 2);
        succeeded = succeeded && before.succeeded && many.succeeded;
    }
    printFigure("time",
                fmt::format("{:.1f} s against {:.2f} s", comparison.ours.median(), comparison.baseline.median()));
    printTarget("ratio", succeeded ? comparison.ratio.spread(1) : "NOT LOADED", "11x",
                succeeded && comparison.ratio.median() <= 11);
}

/// Writes as many lights as fit in the largest document, and returns their number.
int writeLights(const std::string& path) {
    constexpr std::streamoff room = (64 << 20) - 200;
    std::ofstream file(path);
    file << R"({"nodes": [{"components": [{"component": "navigation", "size": {"x": 300, "z": 300}}]})";
    Random random(1);
    int count = 0;
    for (; file && file.tellp() < room; ++count) {
        const float x = random.between(-147, 147);
        file << fmt::format(R"(, {{"name": "L{}", "transform": {{"position": [{:.2f}, 2, {:.2f}]}}, )"
                            R"("components": [{{"component": "light", "range": 4, "on": true}}]}})",
                            count, x, random.between(-147, 147));
    }
    file << "]}";
    return count;
}

void benchLargestFile() {
    const std::string path = std::filesystem::temp_directory_path() / fmt::format("wits-{}.scene.json", getpid());
    printHeading(fmt::format("Peak memory for a scene file of 64 MiB, with {} lights", writeLights(path)));
    const auto measure = [](std::string_view what, const std::function<bool()>& load) {
        const Usage used = runInChild(load);
        printTarget(what,
                    used.succeeded ? fmt::format("{:.0f} MiB, {:.1f} s", used.peakMiB, used.seconds) : "NOT LOADED",
                    "500 MiB", used.succeeded && used.peakMiB < 500);
    };
    measure("loadScene", [&] { return static_cast<bool>(loadScene(path)); });
    measure("checkPath", [&] { return checkPath(path).empty(); });
    measure("readScene, then makeWorld", [&] {
        const Result<Scene> scene = readScene(path);
        return scene && makeWorld(*scene);
    });
    std::filesystem::remove(path);
}

void benchLoading(const std::string& /*data*/) {
    benchLargestFile();
    benchGuards();
}

const BenchRow loadingRow("loading", benchLoading, BenchRow::onlyByName);

} // namespace
} // namespace wits::bench
