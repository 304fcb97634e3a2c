#include "core/random.hpp"
#include "support/logic_harness.hpp"

#include <map>

namespace wits {
namespace {

using namespace build;

TEST(Abort, ReachesTheRunningLeafBeforeItsReplacementStarts) {
    LogicHarness tree(
        reactiveSelector({sequence({has("danger"), probe("flee")}), sequence({probe("a", 1), probe("work")})}));
    tree.steps(2);
    tree.takeLog();
    tree.board.set("danger", true);
    tree.steps(2);
    EXPECT_THAT(tree.log, ElementsAre("abort work", "start flee"));
}

TEST(Abort, AnEarlierChildOfAReactiveSequenceDisplacesTheLaterOne) {
    LogicHarness tree(reactiveSequence({selector({inverter(has("empty")), probe("reload", 2)}), probe("shoot")}));
    tree.step();
    tree.board.set("empty", true);
    tree.steps(2);
    EXPECT_THAT(tree.log, ElementsAre("start shoot", "abort shoot", "start reload", "finish reload", "start shoot"));
}

TEST(Abort, AnInstantLambdaAheadDoesNotRestartWhatRunsBehindIt) {
    Status first = Status::success;
    LogicHarness tree(reactiveSequence({action("first", [&](Tick&) { return first; }), probe("second")}));
    tree.steps(3);
    EXPECT_THAT(tree.takeLog(), ElementsAre("start second"));
    first = Status::running;
    tree.step();
    EXPECT_THAT(tree.log, ElementsAre("abort second"));
}

TEST(Abort, PassesThroughEachDecoratorWhichThenStartsAfresh) {
    const std::vector<std::pair<std::string, std::string>> decorators{{"ai.inverter", "{}"},
                                                                      {"ai.succeeder", "{}"},
                                                                      {"ai.failer", "{}"},
                                                                      {"ai.repeat", R"({"count": 3})"},
                                                                      {"ai.until-fail", "{}"},
                                                                      {"ai.retry", R"({"count": 3})"},
                                                                      {"ai.limit", R"({"count": 9})"},
                                                                      {"ai.cooldown", R"({"seconds": 0.25})"},
                                                                      {"ai.timeout", R"({"seconds": 1})"}};
    for (const auto& [name, params] : decorators) {
        const bool loops = name == "ai.repeat" || name == "ai.retry";
        const TreeNode decorated = kind(name, params, {probe("a", 3, name != "ai.retry")});
        LogicHarness tree(reactiveSequence({inverter(has("stop")), decorated}));
        tree.steps(loops ? 4 : 2); // A loop is aborted in its second pass.
        tree.takeLog();
        tree.board.set("stop", true);
        EXPECT_EQ(tree.steps(2), "ff") << name;
        EXPECT_THAT(tree.takeLog(), ElementsAre("abort a")) << name;

        tree.board.remove("stop");
        LogicHarness fresh(decorated);
        EXPECT_EQ(tree.steps(10), fresh.steps(10)) << name;
        EXPECT_EQ(tree.log, fresh.log) << name;
    }
}

TEST(Abort, NeverReachesAnActionThatHasFinished) {
    LogicHarness tree(parallel({probe("done", 1), probe("busy")}));
    tree.step();
    tree.runner.abort(tree.tick);
    tree.runner.abort(tree.tick);
    EXPECT_THAT(tree.log, ElementsAre("start done", "finish done", "start busy", "abort busy"));
}

TEST(Abort, ReachesAllThatHadStartedWhenAnActionThrows) {
    const TreeNode throws = action(
        "throws", [](Tick&) -> Status { throw std::runtime_error("no"); },
        [](Tick& tick) { Probe{"throws"}.note(tick, "abort"); });
    const TreeNode root = sequence({probe("done", 1), parallel({probe("busy"), throws})});
    const Texts oneTick{"start done", "finish done", "start busy", "abort busy", "abort throws"};
    LogicHarness tree(root);
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(tree.step(), Status::failure);
        EXPECT_EQ(tree.takeLog(), oneTick);
    }

    LogicHarness machine(Machine{.initial = "only", .states = {{.name = "only", .tree = root}}});
    machine.step();
    EXPECT_EQ(machine.log, oneTick);
    EXPECT_EQ(machine.runner.timeInState(machine.board.now()), Duration::hz(4));
}

TEST(Abort, RequestedDuringATickIsDeferredToItsEnd) {
    Runner* self = nullptr;
    const auto abortSelf = [&](Tick& tick) {
        self->abort(tick);
        return true;
    };
    LogicHarness tree(sequence({condition("abort", abortSelf), probe("a")}));
    self = &tree.runner;
    tree.step();
    EXPECT_THAT(tree.log, ElementsAre("start a", "abort a"));
}

/// Generates random trees with every type of branch node, and with nested state machines.
class TreeGenerator {
public:
    TreeGenerator(std::uint64_t seed, bool withParallels) : random_(seed), withParallels_(withParallels) {}

    TreeNode generate(int depth) {
        if (depth == 0 || random_.below(5) == 0) return leaf();
        const std::uint32_t pick = random_.below(17);
        if (pick == 16) return machine(depth);
        static const std::vector<std::pair<std::string, std::string>> branches{
            {"ai.sequence", "{}"},
            {"ai.selector", "{}"},
            {"ai.sequence", R"({"reactive": true})"},
            {"ai.selector", R"({"reactive": true})"},
            {"ai.random", "{}"},
            {"ai.utility", R"({"scores": ["k0", "k1", "k2"]})"},
            {"ai.parallel", "{}"},
            {"ai.parallel", R"({"policy": "one", "remember": true})"},
            {"ai.inverter", "{}"},
            {"ai.succeeder", "{}"},
            {"ai.repeat", R"({"count": 2})"},
            {"ai.until-fail", "{}"},
            {"ai.retry", R"({"count": 2})"},
            {"ai.limit", R"({"count": 4})"},
            {"ai.cooldown", R"({"seconds": 0.5})"},
            {"ai.timeout", R"({"seconds": 0.75})"}};
        const auto& [name, params] =
            branches[!withParallels_ && branches[pick].first == "ai.parallel" ? pick - 4 : pick];
        std::vector<TreeNode> children(pick < 8 ? 3 : 1);
        for (TreeNode& child : children) child = generate(depth - 1);
        return kind(name, params, std::move(children));
    }

    std::string key() { return "k" + std::to_string(random_.below(3)); }

    Registry registry;

private:
    TreeNode leaf() {
        switch (random_.below(6)) {
        case 0: return has(key());
        case 1: return node("ai.compare", Json::object({{"key", key()}, {"op", ">"}, {"value", 1}}));
        case 2: return kind("ai.chance", R"({"probability": 0.6})");
        default: return probe(std::to_string(++names_), static_cast<int>(random_.below(4)), random_.below(3) > 0);
        }
    }

    TreeNode machine(int depth) {
        const std::string name = "machine" + std::to_string(++names_);
        Machine made{.initial = "a",
                     .states = {{.name = "a", .tree = generate(depth - 1)}, {.name = "b", .tree = generate(depth - 1)}},
                     .transitions = {{.from = "a", .to = "b", .onTree = Machine::Outcome::finished},
                                     {.to = "a", .condition = has(key())}}};
        registry.addLogic(name, std::move(made));
        return node("ai.machine", Json::object({{"asset", name}}));
    }

    Random random_;
    bool withParallels_;
    int names_ = 0;
};

/// Expects each start in the log to have exactly one end. Returns the maximum number of actions that ran at once.
int expectPaired(const Texts& log) {
    std::map<std::string, bool> running;
    int now = 0;
    int peak = 0;
    for (const std::string& line : log) {
        if (line.find(' ') == std::string::npos) continue;
        const bool starts = line.starts_with("start");
        EXPECT_NE(std::exchange(running[line.substr(line.find(' '))], starts), starts) << line;
        now += starts ? 1 : -1;
        peak = std::max(peak, now);
    }
    EXPECT_EQ(now, 0);
    return peak;
}

void disturb(LogicHarness& tree, std::uint64_t seed) {
    Random random(seed);
    tree.board.set("k" + std::to_string(random.below(3)), random.below(3) == 0 ? Value() : Value(random.below(4)));
    if (random.below(10) == 0) tree.runner.abort(tree.tick);
}

TEST(RandomTrees, EachStartPairsWithOneEndAndARestoredTreeGoesOnIdentically) {
    std::size_t aborts = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        const bool withParallels = seed % 2 == 0;
        TreeGenerator generator(seed, withParallels);
        const Tree source{generator.generate(4)};
        LogicHarness unbroken(source, generator.registry);
        auto resumed = std::make_unique<LogicHarness>(unbroken.runner.behavior());
        for (std::uint64_t step = 0; step < 60; ++step) {
            if (hashCombine(seed, step) % 4 == 0) {
                auto next = std::make_unique<LogicHarness>(unbroken.runner.behavior());
                ASSERT_TRUE(next->runner.restore(resumed->runner.save(resumed->board), next->board));
                next->log = resumed->log;
                resumed = std::move(next);
            }
            disturb(unbroken, hashCombine(step, seed));
            disturb(*resumed, hashCombine(step, seed));
            ASSERT_EQ(unbroken.step(), resumed->step());
        }
        ASSERT_EQ(unbroken.log, resumed->log);
        unbroken.runner.abort(unbroken.tick);
        const int mostAtOnce = expectPaired(unbroken.log);
        EXPECT_TRUE(withParallels || mostAtOnce <= 1);
        aborts +=
            std::ranges::count_if(unbroken.log, [](const std::string& line) { return line.starts_with("abort"); });
    }
    EXPECT_GT(aborts, 2'000);
}

} // namespace
} // namespace wits
