#include "support/horde.hpp"

#include "measure.hpp"
#include "world/detour_crowd.hpp"

#include <fmt/format.h>

#include <deque>

namespace wits::bench {
namespace {

constexpr int hordeSize = 10'000;
constexpr int warmUpSteps = 1'200;
constexpr int hordeRounds = 10;
constexpr int stepsARound = 90;

/// Counts what the horde did while it was timed, to show that speed was not gained by doing less.
class HordeCounts {
public:
    void addStep(const World& world, double seconds) {
        const StepStats stats = world.stats();
        steps.add(seconds);
        looks_ += stats.looks;
        thinks_ += stats.thinks;
        routes_ += stats.routes;
        sightings_ += static_cast<std::size_t>(std::ranges::count(world.events(), EventType::spotted, &Event::type));
        phases_.resize(stats.phases.size());
        for (std::size_t index = 0; index < phases_.size(); ++index) {
            phases_[index] = {stats.phases[index].name, phases_[index].micros + stats.phases[index].micros};
        }
        // Path requests start in order of arrival. Those waiting now are late unless the next 15 steps serve as many.
        for (std::size_t& left : waiting_) left -= std::min(left, stats.routes);
        waiting_.push_back(stats.routesWaiting);
        if (waiting_.size() > 15) {
            lateRoutes_ += waiting_.front();
            waiting_.pop_front();
        }
    }

    void addCensus(const World& world) {
        int agents = 0;
        int alerted = 0;
        for (const Body& body : world.bodies()) {
            const Bearing bearing = world.bearing(body.entity);
            if (bearing.player) continue;
            agents += length(body.velocity) > 0.1F ? 1 : 0;
            alerted += bearing.state != "patrol" && bearing.state != "return" ? 1 : 0;
        }
        walking_.add(100.0 * agents / hordeSize);
        alert_.add(100.0 * alerted / hordeSize);
    }

    void print() const {
        constexpr std::size_t seconds = hordeRounds * stepsARound / 30;
        const double prompt =
            100 - 100 * static_cast<double>(std::min(lateRoutes_, routes_)) / static_cast<double>(routes_);
        printTarget("walking", fmt::format("{:.0f}%", walking_.mean()), "70%", walking_.mean() >= 70);
        printTarget("alert", fmt::format("{:.0f}%", alert_.mean()), "10%", alert_.mean() >= 10);
        printTarget("routes within 0.5 s", fmt::format("{:.1f}%", prompt), "99%", prompt >= 99);
        printFigure("each second", fmt::format("{} looks, {} thinks, {} routes, {} sightings", looks_ / seconds,
                                               thinks_ / seconds, routes_ / seconds, sightings_ / seconds));
        std::string shares;
        for (const StepStats::Phase& phase : phases_)
            shares += fmt::format("{} {:.0f}  ", phase.name, phase.micros / (hordeRounds * stepsARound));
        printFigure("us a step, by phase", shares);
    }

    Samples steps;

private:
    std::size_t looks_ = 0;
    std::size_t thinks_ = 0;
    std::size_t routes_ = 0;
    std::size_t sightings_ = 0;
    std::size_t lateRoutes_ = 0;
    std::deque<std::size_t> waiting_;
    std::vector<StepStats::Phase> phases_;
    Samples walking_;
    Samples alert_;
};

double timeDetour(DetourBaseline& detour, int steps) {
    double seconds = 0;
    for (int step = 0; step < steps; ++step) {
        detour.retarget();
        seconds += cpuSeconds([&] { detour.step(); });
    }
    return seconds / steps;
}

void benchHorde(const std::string& /*data*/) {
    printHeading("Horde: 10,000 guards and 20 players in a town, against DetourCrowd only moving as many");
    const std::size_t bytesBefore = heapUse().bytes;
    Horde horde(hordeSize);
    horde.step(warmUpSteps);
    const std::size_t bytesEach = (heapUse().bytes - bytesBefore) / hordeSize;
    DetourBaseline detour(hordeSize, static_cast<float>(horde.side()));
    timeDetour(detour, 30);

    Comparison comparison;
    HordeCounts tally;
    std::size_t allocations = 0;
    for (int round = 0; round < hordeRounds; ++round) {
        double ours = 0;
        for (int step = 0; step < stepsARound; ++step) {
            const std::size_t before = heapUse().allocations;
            const double seconds = cpuSeconds([&] { horde.step(); });
            allocations += heapUse().allocations - before;
            tally.addStep(horde.world, seconds);
            ours += seconds / stepsARound;
        }
        tally.addCensus(horde.world);
        comparison.add(ours, timeDetour(detour, 15));
    }

    const double tail = tally.steps.quantile(0.99) / tally.steps.mean();
    printFigure("town", fmt::format("{0} x {0} m, {1:.1f}% walls", horde.side(), 100 * horde.wallShare()));
    printFigure("a step",
                fmt::format("{:.2f} ms against {:.2f} ms, in which {:.0f}% walk", 1e3 * comparison.ours.median(),
                            1e3 * comparison.baseline.median(), 100 * detour.walkingShare()));
    printTarget("ratio", comparison.ratio.spread(3), "0.4x", comparison.ratio.median() <= 0.4);
    printTarget("99th percentile over mean", fmt::format("{:.2f}x", tail), "2x", tail <= 2);
    printTarget("memory a character", fmt::format("{} bytes", bytesEach), "2,304", bytesEach <= 2'304);
    printTarget("allocations", fmt::format("{} in {} steps", allocations, hordeRounds * stepsARound), "0",
                allocations == 0);
    tally.print();
}

const BenchRow hordeRow("horde", benchHorde);

} // namespace
} // namespace wits::bench
