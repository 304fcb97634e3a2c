#include "core/random.hpp"
#include "support/logic_harness.hpp"

namespace wits {
namespace {

/// Returns a reactive selector over sequences that start with comparisons. They compare a key with 0, or else with a
/// key that holds 0, which the interpreter has no shortcut for.
Tree guardedTree(std::uint64_t seed, bool withConstants) {
    Random random(seed);
    const auto comparison = [&] {
        Json params =
            Json::object({{"key", random.below(2) == 0 ? "a" : "b"}, {"op", random.below(2) == 0 ? ">" : "<="}});
        params.set(withConstants ? "value" : "otherKey", withConstants ? Json(0) : Json("zero"));
        return build::node("ai.compare", params);
    };
    std::vector<TreeNode> branches;
    for (int branch = 0; branch < 5; ++branch) {
        std::vector<TreeNode> children;
        for (std::uint32_t guards = random.below(3); guards > 0; --guards) children.push_back(comparison());
        for (std::uint32_t actions = random.below(3); actions > 0 || children.empty();
             actions -= std::min(actions, 1U)) {
            const auto ticks = static_cast<int>(random.below(4));
            children.push_back(probe(std::to_string(branch), ticks, random.below(3) > 0));
        }
        branches.push_back(random.below(2) == 0 ? build::sequence(children) : build::reactiveSequence(children));
    }
    Tree tree{build::reactiveSelector(branches)};
    tree.blackboard = {{"a", 0}, {"b", 0}, {"zero", 0}};
    return tree;
}

std::vector<Answer> answersOf(const Runner& runner) {
    std::vector<Answer> answers;
    for (const NodeReport& node : runner.report()) answers.push_back(node.answer);
    return answers;
}

TEST(Guards, BehaveAsAnyOtherConditionsDo) {
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        LogicHarness guarded(guardedTree(seed, true));
        LogicHarness plain(guardedTree(seed, false));
        Random random(seed);
        for (int step = 0; step < 40; ++step) {
            const Symbol key = random.below(2) == 0 ? "a" : "b";
            const Value value = std::array{
                Value(0), Value(1), Value(0), Value(1), Value(0.5), Value()}[random.below(step < 30 ? 5 : 6)];
            for (LogicHarness* tree : {&guarded, &plain}) tree->board.set(key, value);
            ASSERT_EQ(guarded.step(), plain.step()) << "seed " << seed;
            ASSERT_EQ(guarded.takeLog(), plain.takeLog()) << "seed " << seed;
            ASSERT_EQ(answersOf(guarded.runner), answersOf(plain.runner)) << "seed " << seed;
        }
    }
}

} // namespace
} // namespace wits
