#include "measure.hpp"
#include "support/warren.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int warrenSeeds = 200;

struct SearchResults {
    int found = 0;
    Samples seconds;
    double cpuPerStep = 0;
};

SearchResults searchWarrens(const char* search) {
    SearchResults results;
    double cpu = 0;
    std::uint64_t steps = 0;
    for (std::uint64_t seed = 1; seed <= warrenSeeds; ++seed) {
        Warren warren(seed, search);
        std::optional<double> seconds;
        cpu += cpuSeconds([&] { seconds = warren.secondsToFind(); });
        steps += warren.world.steps();
        results.found += seconds ? 1 : 0;
        if (seconds) results.seconds.add(*seconds);
    }
    results.cpuPerStep = cpu / static_cast<double>(steps);
    return results;
}

void benchSearch(const std::string& /*data*/) {
    printHeading(
        "Search: four guards lose a player 10 to 25 m away in a warren of 49 rooms, against a tuned lone search");
    const SearchResults shared = searchWarrens(Warren::shared);
    const SearchResults alone = searchWarrens(Warren::aloneAndTuned);
    printFigure("found alone, by default", std::to_string(searchWarrens(Warren::alone).found));
    printFigure("median time to find",
                fmt::format("{:.1f} s against {:.1f} s", shared.seconds.median(), alone.seconds.median()));
    printFigure("a step", fmt::format("{:.1f} µs against {:.1f} µs", 1e6 * shared.cpuPerStep, 1e6 * alone.cpuPerStep));
    printTarget("found", fmt::format("{} against {} of {}", shared.found, alone.found, warrenSeeds), "92%",
                100 * shared.found >= 92 * warrenSeeds);
}

const BenchRow searchRow("search", benchSearch);

} // namespace
} // namespace wits::bench
