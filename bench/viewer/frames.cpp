// Measures what the viewer costs on a large crowd: a recorded step, a frame and a seek.
#include "measure.hpp"
#include "support/horde.hpp"
#include "viewer/games/local_game.hpp"
#include "viewer/view.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

std::string medianAndMax(const Samples& millis) {
    return fmt::format("{:.1f}, at most {:.1f}", millis.median(), millis.quantile(1));
}

void benchViewer(const std::string& /*data*/) {
    printHeading("Viewer: 10,000 guards, from 10 s into the horde, 150 steps and frames, in ms of CPU time");
    Horde horde(10'000);
    for (int step = 0; step < 300; ++step) horde.step();
    const Vec3 centre = Vec3{1, 0, 1} * (static_cast<float>(horde.side()) / 2);
    viewer::LocalGame game(std::make_unique<World>(std::move(horde.world)), Scene{});

    struct Zoom {
        std::string_view name;
        Vec3 half;
        Samples millis{};
        std::size_t bytes = 0;
    };
    std::array<Zoom, 2> zooms{{{"a frame of 58 x 42 m", {29, 0, 21}}, {"a frame of the whole town", centre}}};
    Samples steps;
    for (int step = 0; step < 150; ++step) {
        steps.add(1e3 * cpuSeconds([&] { game.advance(); }));
        for (Zoom& zoom : zooms) {
            const viewer::View view{{centre, zoom.half}, DebugView::Style::full};
            zoom.millis.add(1e3 * cpuSeconds([&] { zoom.bytes = frameOf(game, view).dump().size(); }));
        }
    }
    printFigure("a step, with its history", medianAndMax(steps));
    for (const Zoom& zoom : zooms)
        printFigure(zoom.name, fmt::format("{}; {} KiB", medianAndMax(zoom.millis), zoom.bytes >> 10U));
    printFigure("a seek 60 steps back",
                fmt::format("{:.0f}", 1e3 * cpuSeconds([&] { static_cast<void>(game.seek(game.step() - 60)); })));
}

const BenchRow viewerRow("viewer", benchViewer);

} // namespace
} // namespace wits::bench
