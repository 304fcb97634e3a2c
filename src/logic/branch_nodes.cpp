// The field tables of composites and decorators. Each reads a node's parameters and selects its `Op`.
#include "logic/branch_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::logic {
namespace {

template <Status ContinueOn>
void describeSequential(Fields& f, Branch& branch) {
    bool reactive = false;
    f.add("reactive", reactive, "Whether the node re-evaluates from its first child on every tick");
    branch.node = {.op = reactive ? Op::reactive : Op::sequential, .continueOn = ContinueOn};
}

enum class ParallelPolicy : std::uint8_t { all, one };

void describe(Fields& f, ParallelPolicy& policy) {
    describeChoice(f, policy, {"all", "one"});
}

void describeParallel(Fields& f, Branch& branch) {
    ParallelPolicy policy = ParallelPolicy::all;
    f.add("policy", policy, "How many children must succeed");
    f.add("remember", branch.node.remember, "Whether a finished child keeps its result instead of being ticked again");
    branch.node.op = Op::parallel;
    branch.node.continueOn = policy == ParallelPolicy::all ? Status::success : Status::failure;
}

void requireOnePerChild(Fields& f, std::string_view key, std::size_t count, const Branch& branch) {
    f.require(count == branch.childCount || f.failed(), key,
              fmt::format("has {} items, but needs one for each of the {} children", count, branch.childCount));
}

void describeRandom(Fields& f, Branch& branch) {
    std::vector<float>& weights = branch.choice.weights;
    weights.assign(branch.childCount, 1);
    f.add("weights", weights, "The relative probability of each child; by default all are equal", atLeast(0));
    requireOnePerChild(f, "weights", weights.size(), branch);
    f.require(weights.empty() || std::ranges::max(weights) > 0, "weights", "must not all be 0");
    branch.node.op = Op::random;
}

void describeUtility(Fields& f, Branch& branch) {
    Choice& choice = branch.choice;
    const bool considers = f.input() != nullptr && f.input()->find("considerations") != nullptr;
    if (considers) choice.margin = 0.1;
    f.add("scores", choice.scores, "The blackboard keys that hold the children's scores, one for each child",
          naming(Names::key));
    f.add("considerations", choice.considerations, "Instead of `scores`: for each child, the terms of its score");
    f.add("margin", choice.margin,
          "The margin by which another score must exceed the chosen child's to replace it; 0.1 with `considerations`",
          atLeast(0));
    f.require(f.input() == nullptr || considers != (f.input()->find("scores") != nullptr), {},
              R"(needs exactly one of "scores" and "considerations")");
    requireOnePerChild(f, considers ? "considerations" : "scores",
                       considers ? choice.considerations.size() : choice.scores.size(), branch);
    f.require(choice.considerations.size() <= limits::utilityOptions, "considerations",
              fmt::format("is past the limit of {} children", limits::utilityOptions));
    branch.node.op = Op::utility;
}

void describePlan(Fields& f, Branch& branch) {
    describe(f, branch.plan);
    branch.node.op = Op::plan;
}

template <Status OnSuccess, Status OnFailure>
void describeRemap(Fields& /*f*/, Branch& branch) {
    branch.node = {.op = Op::remap, .onSuccess = OnSuccess, .onFailure = OnFailure};
}

void describeRepeat(Fields& f, Branch& branch) {
    int count = -1;
    f.add("count", count, "The number of times that the child must succeed; -1 repeats forever", atLeast(-1));
    branch.node = {.op = Op::loop, .operand = count};
}

void describeUntilFail(Fields& /*f*/, Branch& branch) {
    branch.node = {.op = Op::loop, .onFailure = Status::success, .operand = -1};
}

void describeRetry(Fields& f, Branch& branch) {
    int count = -1;
    f.add("count", count, "The maximum number of attempts in total; -1 for no limit", atLeast(-1));
    branch.node = {.op = Op::loop, .continueOn = Status::failure, .operand = count};
}

void describeLimit(Fields& f, Branch& branch) {
    int count = 1;
    f.add("count", count, "The maximum number of times that the child may finish in the NPC's lifetime", atLeast(0));
    branch.node = {.op = Op::limit, .operand = count};
}

template <Op Timer>
void describeTimer(Fields& f, Branch& branch) {
    Duration duration;
    f.need("seconds", duration, "The duration of the timer", atLeast(0, "s"));
    branch.node = {.op = Timer, .operand = duration.flicks};
}

} // namespace

std::span<const BranchType> branchTypes() {
    constexpr std::size_t counterSize = sizeof(std::uint32_t);
    static constexpr auto types = std::to_array<BranchType>({
        {"ai.sequence", false, 0, describeSequential<Status::success>},
        {"ai.selector", false, 0, describeSequential<Status::failure>},
        {"ai.parallel", false, 0, describeParallel},
        {"ai.random", false, counterSize, describeRandom},
        {"ai.utility", false, counterSize, describeUtility},
        {"ai.plan", false, 0, describePlan},
        {"ai.inverter", true, 0, describeRemap<Status::failure, Status::success>},
        {"ai.succeeder", true, 0, describeRemap<Status::success, Status::success>},
        {"ai.failer", true, 0, describeRemap<Status::failure, Status::failure>},
        {"ai.repeat", true, counterSize, describeRepeat},
        {"ai.until-fail", true, counterSize, describeUntilFail},
        {"ai.retry", true, counterSize, describeRetry},
        {"ai.limit", true, counterSize, describeLimit},
        {"ai.cooldown", true, sizeof(Duration), describeTimer<Op::cooldown>},
        {"ai.timeout", true, sizeof(Duration), describeTimer<Op::timeout>},
    });
    return types;
}

} // namespace wits::logic
