#include "core/random.hpp"
#include "measure.hpp"
#include "wits/replay.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

void benchRewind(const std::string& /*data*/) {
    constexpr std::uint32_t steps = 10 * 60 * 30;
    constexpr std::size_t cap = std::size_t{256} << 20U;
    printHeading("Rewind: ten minutes of the showcase, and 100 seeks back from its end, in CPU time");
    const Result<Scene> scene = readScene("examples/showcase/showcase.scene.json");
    if (!scene) {
        printFigure("skipped", "run it from the project's folder");
        return;
    }
    const auto play = [](World& world) {
        return cpuSeconds([&] {
            for (std::uint32_t step = 0; step < steps; ++step) world.step(Duration::hz(30));
        });
    };
    World bare = *makeWorld(*scene);
    World world = *makeWorld(*scene);
    Recorder recorder(world, scene->navigation, {.rewindBytes = cap});
    printFigure("a step, not recorded", fmt::format("{:.1f} us", play(bare) * 1e6 / steps));
    printFigure("a step, recorded", fmt::format("{:.1f} us", play(world) * 1e6 / steps));

    Random random(1);
    Samples millis;
    bool same = true;
    for (int seek = 0; seek < 100; ++seek) {
        same = recorder.seek(steps) && same;
        millis.add(1e3 * cpuSeconds([&] { same = recorder.seek(seek == 0 ? 0 : random.below(steps)) && same; }));
    }
    printTarget("a seek", fmt::format("{:.1f} ms, at most {:.1f}", millis.median(), millis.quantile(1)),
                "1,000 ms, and the same hashes", millis.quantile(1) < 1e3 && same && !recorder.firstDifference());
    printFigure("history", fmt::format("{:.1f} MiB of {}", static_cast<double>(recorder.bytes()) / 0x1p20, cap >> 20U));
    printFigure("as a file", fmt::format("{} KiB", recorder.save().size() >> 10U));
}

const BenchRow rewindRow("rewind", benchRewind);

} // namespace
} // namespace wits::bench
