// The nodes that have several children.
#include "core/random.hpp"
#include "logic/interpreter.hpp"

#include <numeric>

namespace wits::logic {
namespace {

/// A short cut through the commonest shape, a reactive selector over guarded sequences: from `child`, which has guards,
/// on, it passes over those that are not running and that a quick test at their head fails. Tests have no effects, so
/// it may stop anywhere. Out of line, it keeps all that it needs in registers.
[[gnu::noinline]] NodeIndex pastTurnedDown(const ProgramNode* nodes, NodeIndex child, NodeIndex end, Answer* answers,
                                           const Blackboard& blackboard) {
    const QuickTest::Board board(blackboard);
    const ProgramNode* sequence = nodes + child;
    while (answers[child] != Answer::running) {
        const ProgramNode* guard = sequence + 1;
        Answer* said = answers + child + 1;
        for (unsigned left = sequence->guards;; ++guard, ++said) {
            const Value* value = guard->test.find(board);
            if (value == nullptr) return child;
            if (!guard->test.passes(*value)) break;
            if (--left == 0) return child;
            *said = Answer::success;
        }
        *said = answers[child] = Answer::failure;
        child = sequence->end;
        sequence = nodes + child;
        if (child == end || sequence->guards == 0) break;
    }
    return child;
}

} // namespace

[[gnu::always_inline]] inline Status Interpreter::resumeChain(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    NodeIndex child = runningChild(index);
    for (child = child != noNode ? child : index + 1; child < node.end; child = nodes_[child].end) {
        if (const Status status = run(child); status != node.carryOn) return status;
    }
    return node.carryOn;
}

Status Interpreter::runChain(NodeIndex index) {
    return resumeChain(index);
}

Status Interpreter::runReactiveChain(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    Displaced later{index, index + 1, displaced_};
    Status status = node.carryOn;
    for (NodeIndex child = index + 1; child < node.end && status == node.carryOn; child = nodes_[child].end) {
        if (nodes_[child].guards > 0 && status == Status::failure) {
            child = pastTurnedDown(nodes_, child, node.end, &answer(0), tick_.blackboard);
            if (child == node.end) break;
        }
        // The last child displaces none. It is where most ticks end, so a sequence there is spared a call.
        if (nodes_[child].end == node.end)
            return nodes_[child].op == Op::chain ? record(child, resumeChain(child)) : run(child);
        later.child = child;
        displaced_ = &later;
        status = run(child);
        displaced_ = later.outer;
    }
    if (status != node.carryOn && isRunning(index)) abortFrom(nodes_[later.child].end, node.end);
    return status;
}

Status Interpreter::runParallel(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    const bool remembers = node.remember && isRunning(index);
    Status verdict = node.carryOn;
    bool waiting = false;
    for (NodeIndex child = index + 1; child < node.end; child = nodes_[child].end) {
        if (remembers && answer(child) == static_cast<Answer>(node.carryOn)) continue;
        const Status status = run(child);
        waiting |= status == Status::running;
        if (status != Status::running && status != node.carryOn) verdict = status;
    }
    if (waiting && verdict == node.carryOn) return Status::running;
    abortChildren(index);
    return verdict;
}

Status Interpreter::runRandom(NodeIndex index) {
    if (const NodeIndex kept = runningChild(index); kept != noNode) return run(kept);

    const std::vector<float>& weights = program_.choices[static_cast<std::size_t>(nodes_[index].amount)].weights;
    auto& draws = stateOf<std::uint32_t>(index);
    double roll = unitOf(hashCombine(hashCombine(tick_.seed, index), draws++)) *
                  std::accumulate(weights.begin(), weights.end(), 0.0);
    std::size_t picked = 0;
    for (std::size_t place = 0; place < weights.size() && roll >= 0; ++place) {
        if (weights[place] > 0) picked = place;
        roll -= weights[place];
    }
    return run(childAt(index, picked));
}

Status Interpreter::runUtility(NodeIndex index) {
    const Choice& choice = program_.choices[static_cast<std::size_t>(nodes_[index].amount)];
    const auto score = [&](std::size_t place) {
        const Value* value = tick_.blackboard.find(choice.scores[place]);
        return value != nullptr ? value->number() : 0;
    };
    std::size_t best = 0;
    for (std::size_t place = 1; place < choice.scores.size(); ++place) {
        if (score(place) > score(best)) best = place;
    }
    auto& chosen = stateOf<std::uint32_t>(index); // Counted from 1; 0 before the first choice.
    const bool keeps = chosen > 0 && chosen <= choice.scores.size() && score(best) <= score(chosen - 1) + choice.margin;
    if (!keeps) {
        abortChildren(index);
        chosen = static_cast<std::uint32_t>(best + 1);
    }
    return run(childAt(index, chosen - 1));
}

} // namespace wits::logic
