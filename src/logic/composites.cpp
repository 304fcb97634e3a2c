// Ticking composite nodes: sequence, selector, parallel and random.
#include "core/random.hpp"
#include "logic/interpreter.hpp"

#include <numeric>

namespace wits::logic {
namespace {

/// The next child of a selector that needs a tick, and the node to run for it. That is the child itself, or its body
/// if all its guards have passed.
struct NextChild {
    std::size_t child;
    std::size_t entry;
};

/// The fast path for the commonest tree shape, a reactive selector over guarded sequences. Starting at `child`, which
/// has guards, it skips each sequence that is not running and has a failing guard. Guards have no side effects, so it
/// may stop early at any point.
[[gnu::always_inline]] inline NextChild skipFailedGuards(const ProgramNode* nodes, std::size_t child, Answer* statuses,
                                                         const Blackboard& blackboard) {
    const FastCondition::BlackboardView view(blackboard);
    for (;;) {
        const ProgramNode* sequence = nodes + child;
        if (statuses[child] == Answer::running && (sequence->op != Op::reactive || !sequence->hasOneBody))
            return {child, child};
        std::size_t index = child + 1;
        for (const ProgramNode* guard = sequence + 1;;) {
            const Value* value = guard->test.find(view);
            if (value == nullptr) return {child, child};
            if (!guard->test.passes(*value)) break;
            statuses[index++] = Answer::success;
            if ((++guard)->op != Op::fastCondition) return {child, sequence->hasOneBody ? index : child};
        }
        if (statuses[child] == Answer::running) return {child, child};
        statuses[index] = statuses[child] = Answer::failure;
        child = sequence->end;
        if (!sequence->precedesGuarded) return {child, child};
    }
}

} // namespace

Status Interpreter::runSequential(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    NodeIndex child = runningChild(index);
    for (child = child != noNode ? child : index + 1; child < node.end; child = nodes_[child].end) {
        if (const Status status = run(child); status != node.continueOn) return status;
    }
    return node.continueOn;
}

Status Interpreter::runReactive(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    for (NodeIndex child = index + 1; child < node.end; child = nodes_[child].end) {
        NodeIndex entry = child;
        if (nodes_[child].isGuarded) {
            const NextChild next = skipFailedGuards(nodes_, child, &lastStatus(0), tick_.blackboard);
            if (next.child == node.end) break;
            child = static_cast<NodeIndex>(next.child);
            entry = static_cast<NodeIndex>(next.entry);
        }
        // One child runs at a time, so the one that is running has nothing to preempt.
        const Status status = isRunning(child) ? record(child, run(entry)) : runPreempting(index, child, entry);
        if (status != node.continueOn) return status;
    }
    return node.continueOn;
}

Status Interpreter::runPreempting(NodeIndex parent, NodeIndex child, NodeIndex entry) {
    const Preemption preemption{nodes_[child].end, nodes_[parent].end, preemptions_};
    preemptions_ = &preemption;
    const Status status = record(child, run(entry));
    preemptions_ = preemption.outer;
    if (status != nodes_[parent].continueOn && isRunning(parent)) abortFrom(preemption.first, preemption.end);
    return status;
}

Status Interpreter::runParallel(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    const bool remembers = node.remember && isRunning(index);
    Status result = node.continueOn;
    bool anyRunning = false;
    for (NodeIndex child = index + 1; child < node.end; child = nodes_[child].end) {
        if (remembers && lastStatus(child) == static_cast<Answer>(node.continueOn)) continue;
        const Status status = run(child);
        anyRunning |= status == Status::running;
        if (status != Status::running && status != node.continueOn) result = status;
    }
    if (anyRunning && result == node.continueOn) return Status::running;
    abortChildren(index);
    return result;
}

Status Interpreter::runRandom(NodeIndex index) {
    if (const NodeIndex running = runningChild(index); running != noNode) return run(running);

    const std::vector<float>& weights = program_.choices[static_cast<std::size_t>(nodes_[index].operand)].weights;
    auto& draws = stateOf<std::uint32_t>(index);
    double roll = hashToUnit(hashCombine(hashCombine(tick_.seed, index), draws++)) *
                  std::accumulate(weights.begin(), weights.end(), 0.0);
    std::size_t picked = 0;
    for (std::size_t position = 0; position < weights.size() && roll >= 0; ++position) {
        if (weights[position] > 0) picked = position;
        roll -= weights[position];
    }
    return run(childAt(index, picked));
}

} // namespace wits::logic
