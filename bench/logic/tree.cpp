#include "measure.hpp"
#include "wits/logic.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr std::size_t instances = 10'000;
constexpr std::size_t ticksARound = 300;
/// Each instance's alarm toggles once a second, which aborts the running branch.
constexpr std::size_t ticksBetweenAlarms = 30;

struct TenTicks {
    struct State {
        int ticks = 0;
    };

    static void start(Tick& /*tick*/, State& state) { state.ticks = 0; }
    static Status tick(Tick& /*tick*/, State& state) { return ++state.ticks < 10 ? Status::running : Status::success; }
};

std::string treeText() {
    std::string branches;
    for (int branch = 1; branch <= 4; ++branch) {
        branches += fmt::format(R"({{"kind": "ai.sequence", "params": {{"reactive": true}}, "children": [
            {{"kind": "ai.compare", "params": {{"key": "health", "op": ">", "value": {}.0}}}},
            {{"kind": "ai.compare", "params": {{"key": "alarm", "op": "==", "value": true}}}},
            {{"kind": "work"}}]}},)",
                                10 * branch);
    }
    return R"({"blackboard": {"health": 100.0, "alarm": false},
               "root": {"kind": "ai.selector", "params": {"reactive": true}, "children": [)" +
           branches +
           R"({"kind": "ai.sequence", "children": [{"kind": "work"}, {"kind": "work"}, {"kind": "work"}]}]}})";
}

struct TreeInstance {
    Blackboard blackboard;
    Runner runner;
};

struct PlainInstance {
    double health = 100;
    bool alarm = false;
    int branch = 4;
    int action = 0;
    int ticks = 0;
};

/// The baseline: the same logic written by hand.
[[gnu::noinline]] Status plainTick(PlainInstance& it) {
    int branch = 0;
    while (branch < 4 && !(it.health > 10.0 * (branch + 1) && it.alarm)) ++branch;
    if (branch != it.branch) it = {it.health, it.alarm, branch, 0, 0};
    while (++it.ticks >= 10) {
        it.ticks = 0;
        if (++it.action < (branch < 4 ? 1 : 3)) continue;
        it.action = 0;
        return Status::success;
    }
    return Status::running;
}

template <class Instance, class SetAlarm, class TickOne>
double timeTicks(std::vector<Instance>& all, std::size_t& successes, SetAlarm setAlarm, TickOne tickOne) {
    const auto tickAll = [&](std::size_t tick) {
        const bool alarm = tick / ticksBetweenAlarms % 2 == 0;
        for (std::size_t index = tick % ticksBetweenAlarms; index < all.size(); index += ticksBetweenAlarms)
            setAlarm(all[index], alarm);
        for (Instance& each : all) successes += tickOne(each) == Status::success ? 1 : 0;
    };
    return cpuSeconds([&] {
               for (std::size_t tick = 0; tick < ticksARound; ++tick) tickAll(tick);
           }) /
           (ticksARound * instances);
}

void benchTree(const std::string& /*data*/) {
    printHeading("Tree: 10,000 instances of 21 nodes, against the same logic as a plain function");
    Registry registry;
    registry.addKind<TenTicks>("work");
    const Behavior behavior = *compile(treeText(), registry);

    const std::size_t bytesBefore = heapUse().bytes;
    std::vector<TreeInstance> trees(instances);
    for (TreeInstance& each : trees) each.runner = Runner(behavior, each.blackboard);
    const std::size_t bytesEach = (heapUse().bytes - bytesBefore) / instances;
    std::vector<PlainInstance> plain(instances);

    Comparison comparison;
    std::size_t ourSuccesses = 0;
    std::size_t plainSuccesses = 0;
    const Symbol alarm = "alarm";
    const auto setTreeAlarm = [&](TreeInstance& each, bool on) { each.blackboard.set(alarm, on); };
    const auto setPlainAlarm = [](PlainInstance& each, bool on) { each.alarm = on; };
    for (int round = 0; round < 11; ++round) {
        const double ours = timeTicks(trees, ourSuccesses, setTreeAlarm, [](TreeInstance& each) {
            Tick tick{each.blackboard};
            tick.advance(Duration::hz(30));
            return each.runner.tick(tick);
        });
        comparison.add(ours, timeTicks(plain, plainSuccesses, setPlainAlarm, plainTick));
    }
    printFigure("a tick", fmt::format("{:.1f} ns against {:.2f} ns", 1e9 * comparison.ours.median(),
                                      1e9 * comparison.baseline.median()));
    printTarget("ratio", comparison.ratio.spread(1), "10x", comparison.ratio.median() <= 10);
    printTarget("memory an instance", fmt::format("{} bytes", bytesEach), "256", bytesEach <= 256);
    printTarget("finishes", fmt::format("{} and {}", ourSuccesses, plainSuccesses), "equal",
                ourSuccesses == plainSuccesses);
}

const BenchRow treeRow("tree", benchTree);

} // namespace
} // namespace wits::bench
