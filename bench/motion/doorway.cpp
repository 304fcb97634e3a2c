#include "measure.hpp"
#include "support/crossing.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

/// Returns the time that two bodies 2 m apart take to swap places, over the time that one takes alone.
double swapRatio() {
    const auto secondsFor = [](const std::vector<float>& sides) {
        World world = *World::create({.size = Vec3{20, 0, 20}});
        for (const float side : sides) {
            const Entity body =
                world.send(Spawn{{.transform = {{side, 0, 0}}, .components = {component::Body{}}}}).entity;
            world.send(Walk{body, {-side, 0, 0}});
        }
        for (std::ptrdiff_t left = std::ssize(sides); left > 0 && world.now() < Duration::seconds(60);) {
            world.step(Duration::hz(30));
            left -= std::ranges::count(world.events(), EventType::arrived, &Event::type);
        }
        return world.now().inSeconds();
    };
    return secondsFor({-1, 1}) / secondsFor({-1});
}

void benchDoorway(const std::string& /*data*/) {
    printHeading("Doorway: 100 bodies through a 2 m door, 100 seeds, in simulated seconds");
    Crossing::Outcome worst{.seconds = 0};
    for (const int westward : {0, 50}) {
        Samples seconds;
        for (std::uint64_t seed = 1; seed <= 100; ++seed) {
            const Crossing::Outcome outcome =
                Crossing({.eastward = 100 - westward, .westward = westward, .seed = seed}).run();
            seconds.add(outcome.seconds);
            worst.stuck += outcome.stuck;
            worst.worstOverlap = std::max(worst.worstOverlap, outcome.worstOverlap);
            worst.topSpeed = std::max(worst.topSpeed, outcome.topSpeed);
        }
        const int target = westward == 0 ? 34 : 50;
        printTarget(
            westward == 0 ? "all one way" : "fifty each way",
            fmt::format("{:.1f} s ({:.1f} to {:.1f})", seconds.median(), seconds.quantile(0), seconds.quantile(1)),
            fmt::format("{} s on every seed", target), seconds.quantile(1) <= target);
    }
    printTarget("worst overlap", fmt::format("{:.3f} m", worst.worstOverlap), "0.06 m", worst.worstOverlap < 0.06);
    printTarget("top speed", fmt::format("{:.3f} m/s", worst.topSpeed), "1.8 m/s", worst.topSpeed < 1.8005);
    printTarget("stuck", std::to_string(worst.stuck), "0", worst.stuck == 0);
    printTarget("a head-on swap from 2 m", fmt::format("{:.2f}x the straight time", swapRatio()), "1.3x",
                swapRatio() <= 1.3);
}

const BenchRow doorwayRow("doorway", benchDoorway);

} // namespace
} // namespace wits::bench
