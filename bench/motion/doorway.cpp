#include "measure.hpp"
#include "support/crossing.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

void benchDoorway(const std::string& /*data*/) {
    printHeading("Doorway: 100 bodies through a 2 m door, five seeds, in simulated seconds");
    Crossing::Outcome worst{.seconds = 0};
    for (const int westward : {0, 50}) {
        Samples seconds;
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            const Crossing::Outcome outcome =
                Crossing({.eastward = 100 - westward, .westward = westward, .seed = seed}).run();
            seconds.add(outcome.seconds);
            worst.stuck += outcome.stuck;
            worst.worstOverlap = std::max(worst.worstOverlap, outcome.worstOverlap);
            worst.topSpeed = std::max(worst.topSpeed, outcome.topSpeed);
        }
        const int target = westward == 0 ? 36 : 60;
        printTarget(
            westward == 0 ? "all one way" : "fifty each way",
            fmt::format("{:.1f} s ({:.1f} to {:.1f})", seconds.median(), seconds.quantile(0), seconds.quantile(1)),
            fmt::format("{} s on every seed", target), seconds.quantile(1) <= target);
    }
    printTarget("worst overlap", fmt::format("{:.3f} m", worst.worstOverlap), "0.1 m", worst.worstOverlap <= 0.1);
    printTarget("top speed", fmt::format("{:.3f} m/s", worst.topSpeed), "1.8 m/s", worst.topSpeed < 1.8005);
    printTarget("stuck", std::to_string(worst.stuck), "0", worst.stuck == 0);
}

const BenchRow doorwayRow("doorway", benchDoorway);

} // namespace
} // namespace wits::bench
