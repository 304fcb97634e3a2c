// Ticking composite nodes: sequence, selector, parallel and random.
#include "core/random.hpp"
#include "logic/interpreter.hpp"

#include <numeric>

namespace wits::logic {
namespace {

/// The fast path for the commonest tree shape, a reactive selector over guarded sequences. Starting at `child`, which
/// has guards, it skips each sequence that is not running and has a failing guard, and returns the first child that
/// needs a normal tick, or `end`. Guards have no side effects, so it may stop early at any point. It is not inlined,
/// which lets it keep all its variables in registers.
[[gnu::noinline]] NodeIndex skipFailedGuards(const ProgramNode* nodes, NodeIndex child, NodeIndex end, Answer* statuses,
                                             const Blackboard& blackboard) {
    const FastCondition::BlackboardView view(blackboard);
    const ProgramNode* sequence = nodes + child;
    while (statuses[child] != Answer::running) {
        const ProgramNode* guard = sequence + 1;
        Answer* guardStatus = statuses + child + 1;
        for (unsigned remaining = sequence->guards;; ++guard, ++guardStatus) {
            const Value* value = guard->test.find(view);
            if (value == nullptr) return child;
            if (!guard->test.passes(*value)) break;
            if (--remaining == 0) return child;
            *guardStatus = Answer::success;
        }
        *guardStatus = statuses[child] = Answer::failure;
        child = sequence->end;
        sequence = nodes + child;
        if (child == end || sequence->guards == 0) break;
    }
    return child;
}

} // namespace

[[gnu::always_inline]] inline Status Interpreter::resumeSequential(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    NodeIndex child = runningChild(index);
    for (child = child != noNode ? child : index + 1; child < node.end; child = nodes_[child].end) {
        if (const Status status = run(child); status != node.continueOn) return status;
    }
    return node.continueOn;
}

Status Interpreter::runSequential(NodeIndex index) {
    return resumeSequential(index);
}

Status Interpreter::runReactive(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    Preemption preemption{nodes_[index + 1].end, node.end, preemptions_};
    Status status = node.continueOn;
    for (NodeIndex child = index + 1; child < node.end && status == node.continueOn; child = nodes_[child].end) {
        if (nodes_[child].guards > 0 && status == Status::failure) {
            child = skipFailedGuards(nodes_, child, node.end, &lastStatus(0), tick_.blackboard);
            if (child == node.end) break;
        }
        // The last child has no later sibling to preempt. Most ticks end here, so a sequence or selector is run inline
        // to save a call.
        if (nodes_[child].end == node.end)
            return nodes_[child].op == Op::sequential ? record(child, resumeSequential(child)) : run(child);
        preemption.first = nodes_[child].end;
        preemptions_ = &preemption;
        status = run(child);
        preemptions_ = preemption.outer;
    }
    if (status != node.continueOn && isRunning(index)) abortFrom(preemption.first, node.end);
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
