// Measures what a debugger costs a game while no page is open.
#include "wits/debugger.hpp"

#include "measure.hpp"
#include "support/horde.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

void benchDebugger(const std::string& /*data*/) {
    printHeading(
        "Debugger: a step and `wantsPause` with no page open, against the same step of a world with no debugger");
    for (const int guards : {10, 1'000}) {
        const int steps = 100'000 / guards;
        Horde plain(guards);
        Horde watched(guards);
        Debugger debugger(watched.world);
        Comparison comparison;
        for (int round = 0; round < 21; ++round) {
            const double ours = cpuSeconds([&] {
                for (int step = 0; step < steps && !debugger.wantsPause(); ++step) watched.step();
            });
            comparison.add(ours, cpuSeconds([&] { plain.step(steps); }));
        }
        printTarget(fmt::format("{} guards", guards), comparison.ratio.spread(3), "1.02x",
                    comparison.ratio.median() <= 1.02);
    }
}

const BenchRow debuggerRow("debugger", benchDebugger);

} // namespace
} // namespace wits::bench
