// Measures the horde with more threads, at other sizes, when saved, and over a long run.
#include "measure.hpp"
#include "support/horde.hpp"
#include "wits/threads.hpp"

#include <fmt/format.h>

#include <chrono>

namespace wits::bench {
namespace {

constexpr int settlingSteps = 600;

template <class Work>
double wallSeconds(Work work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

/// Returns the best speed-up that two threads can give on this machine, using arithmetic that shares no memory.
double controlSpeedUp(const JobRunner& two) {
    std::array<std::uint64_t, 32> sums{};
    const std::function<void(std::size_t)> job = [&](std::size_t index) {
        std::array<std::uint64_t, 4> lanes{index, 1, 2, 3};
        for (std::uint64_t round = 0; round < 1'000'000; ++round) {
            for (std::uint64_t& lane : lanes) lane = hashCombine(lane, round);
        }
        sums[index] += lanes[0] ^ lanes[1] ^ lanes[2] ^ lanes[3];
    };
    const double alone = wallSeconds([&] {
        for (std::size_t index = 0; index < sums.size(); ++index) job(index);
    });
    return alone / wallSeconds([&] { two(sums.size(), job); });
}

/// Returns the share of the horde's step that is spent outside its parallel loops.
double serialShare() {
    double parallel = 0;
    const auto timedLoop = [&](std::size_t count, const std::function<void(std::size_t)>& job) {
        parallel += wallSeconds([&] {
            for (std::size_t index = 0; index < count; ++index) job(index);
        });
    };
    Horde horde(10'000, {.host = std::make_shared<const Host>(Host{.jobs = timedLoop})});
    horde.step(settlingSteps);
    parallel = 0;
    double whole = 0;
    for (int step = 0; step < 600; ++step) {
        horde.steerPlayers();
        whole += wallSeconds([&] { horde.world.step(Duration::hz(30)); });
    }
    return 1 - parallel / whole;
}

void benchThreads(const std::string& /*data*/) {
    printHeading("Horde on two threads, against one, by wall time");
    const JobRunner two = threads(2);
    Horde alone(10'000);
    Horde shared(10'000, {.host = std::make_shared<const Host>(Host{.jobs = two})});
    alone.step(settlingSteps);
    shared.step(settlingSteps);
    Horde twin(10'000);
    twin.step(settlingSteps);
    Samples speedUp;
    Samples control;
    Samples share;
    Samples apart;
    for (int round = 0; round < 11; ++round) {
        const double oneThread = wallSeconds([&] { alone.step(45); });
        const double ours = oneThread / wallSeconds([&] { shared.step(45); });
        // Two hordes share no data, only the machine's caches and memory.
        apart.add(2 * oneThread /
                  wallSeconds([&] { two(2, [&](std::size_t index) { (index == 0 ? alone : twin).step(45); }); }));
        shared.step(45);
        const double best = controlSpeedUp(two);
        speedUp.add(ours);
        control.add(best);
        share.add(ours / best);
    }
    printFigure("speed-up", speedUp.spread(2));
    printFigure("of a perfectly parallel loop", control.spread(2));
    printFigure("of two hordes, a thread each", apart.spread(2));
    printTarget("share of that", share.spread(2), "0.85x", share.median() >= 0.85);
    const bool same = alone.world.hash() == shared.world.hash();
    printTarget("hash", same ? "the same" : "different", "the same", same);
    const double serial = 100 * serialShare();
    printTarget("on one thread", fmt::format("{:.1f}% of the step", serial), "4%", serial < 4);
}

void benchScale(const std::string& /*data*/) {
    printHeading("Hordes of other sizes at the same density, for each character, against 10,000");
    Horde usual(10'000);
    usual.step(settlingSteps);
    for (const int count : {1'000, 3'000, 30'000, 100'000}) {
        Horde other(count);
        other.step(settlingSteps);
        Comparison comparison;
        for (int round = 0; round < 9; ++round) {
            const double ours = cpuSeconds([&] { other.step(12); }) / 12 / count;
            comparison.add(ours, cpuSeconds([&] { usual.step(12); }) / 12 / 10'000);
        }
        const std::string figure =
            fmt::format("{:.2f} us, {}", 1e6 * comparison.ours.median(), comparison.ratio.spread(2));
        if (count < 100'000) {
            printFigure(std::to_string(count), figure);
        } else {
            printTarget(std::to_string(count), figure, "1.5x", comparison.ratio.median() <= 1.5);
        }
    }
}

void benchSnapshot(const std::string& /*data*/) {
    printHeading("Snapshot of the horde, against one step");
    Horde horde(10'000);
    horde.step(settlingSteps);
    Comparison saving;
    Comparison loading;
    std::vector<std::byte> snapshot;
    bool loaded = true;
    for (int round = 0; round < 11; ++round) {
        const double step = cpuSeconds([&] { horde.step(20); }) / 20;
        saving.add(cpuSeconds([&] { snapshot = horde.world.save(); }), step);
        loading.add(cpuSeconds([&] { loaded = horde.world.restore(snapshot) && loaded; }), step);
    }
    printFigure("size", fmt::format("{:.1f} MB", static_cast<double>(snapshot.size()) / 1e6));
    printTarget("save", saving.ratio.spread(2), "3x", saving.ratio.median() <= 3);
    printTarget("load", loading.ratio.spread(2), "3x", loaded && loading.ratio.median() <= 3);
}

void benchSoak(const std::string& /*data*/) {
    printHeading("An hour of the horde, against a young one that is timed beside it");
    Horde old(10'000);
    Horde young(10'000);
    young.step(2 * settlingSteps);
    const std::vector<std::byte> youth = young.world.save();
    for (int minutes = 10; minutes <= 60; minutes += 10) {
        old.step(10 * 60 * 30 - 9 * 30);
        const bool restored = static_cast<bool>(young.world.restore(youth));
        Comparison comparison;
        for (int round = 0; round < 9 && restored; ++round) {
            const double ours = cpuSeconds([&] { old.step(30); });
            comparison.add(ours, cpuSeconds([&] { young.step(30); }));
        }
        printFigure(fmt::format("after {} minutes", minutes),
                    fmt::format("{}; {:.2f} MB on the heap for both", comparison.ratio.spread(2),
                                static_cast<double>(heapUse().bytes) / 1e6));
    }
}

const BenchRow threadsRow("threads", benchThreads);
const BenchRow scaleRow("scale", benchScale);
const BenchRow snapshotRow("snapshot", benchSnapshot);
const BenchRow soakRow("soak", benchSoak, BenchRow::onlyByName);

} // namespace
} // namespace wits::bench
