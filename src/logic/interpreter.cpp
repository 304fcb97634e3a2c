// Dispatching nodes, and starting, stopping and aborting them.
#include "logic/interpreter.hpp"

namespace wits::logic {

constinit const decltype(Interpreter::handlers) Interpreter::handlers{
    handle<&Interpreter::runFastCondition>, handle<&Interpreter::tickLeaf>,    handle<&Interpreter::runAction>,
    handle<&Interpreter::runSequential>,    handle<&Interpreter::runReactive>, handle<&Interpreter::runParallel>,
    handle<&Interpreter::runRandom>,        handle<&Interpreter::runUtility>,  handle<&Interpreter::runPlan>,
    handle<&Interpreter::runRemap>,         handle<&Interpreter::runLoop>,     handle<&Interpreter::runLimit>,
    handle<&Interpreter::runCooldown>,      handle<&Interpreter::runTimeout>,  handle<&Interpreter::runGuard>,
    handle<&Interpreter::runMachine>};

Status Interpreter::runFastCondition(NodeIndex index) {
    const FastCondition& test = nodes_[index].test;
    const Value* value = test.find(FastCondition::BlackboardView(tick_.blackboard));
    if (value == nullptr) return tickLeaf(index);
    return test.passes(*value) ? Status::success : Status::failure;
}

Status Interpreter::startAction(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    tick_.node = index;
    const Status predicted = node.leaf->peek(tick_, memory_ + node.state);
    // An action without a start hook may finish at once, so it preempts nothing until its tick has returned.
    if (predicted == Status::running && node.leaf->traits.starts) {
        abortPreempted();
        startLeaf(index);
    }
    // Set before the first tick, so that the action is aborted if that tick throws.
    lastStatus(index) = static_cast<Answer>(predicted);
    return predicted;
}

void Interpreter::startLeaf(NodeIndex index) {
    tick_.node = index;
    nodes_[index].leaf->start(tick_, memory_ + nodes_[index].state);
}

void Interpreter::stopLeaf(NodeIndex index, Status outcome) {
    tick_.node = index;
    nodes_[index].leaf->stop(tick_, memory_ + nodes_[index].state, outcome);
    if (tick_.observer != nullptr) tick_.observer->left(index);
}

void Interpreter::abort(NodeIndex index) {
    if (!isRunning(index)) return;
    lastStatus(index) = Answer::aborted;
    switch (nodes_[index].op) {
    case Op::action: stopLeaf(index, Status::running); break;
    case Op::machine: leaveState(index); break;
    case Op::guard:
        abortChildren(index);
        stopLeaf(index, Status::running);
        break;
    case Op::plan:
        abortPlanStep(index);
        stateOf<PlanState>(index).drop();
        break;
    case Op::utility: stateOf<std::uint32_t>(index) = 0; [[fallthrough]];
    default: abortChildren(index);
    }
}

void Interpreter::abortKeepingState() {
    // Visit every node, since the ancestors of a node that has just started are not yet marked as running.
    for (NodeIndex index = program_.isMachine() ? 1 : 0; index < nodes_[0].end; ++index) {
        if (nodes_[index].op != Op::state) abort(index);
    }
}

void Interpreter::abortFrom(NodeIndex child, NodeIndex end) {
    for (; child < end; child = nodes_[child].end) abort(child);
}

void Interpreter::abortPreempted() {
    // Set the stack aside, since a state machine's exit nodes may start actions of their own.
    const Preemption* all = std::exchange(preemptions_, nullptr);
    for (const Preemption* each = all; each != nullptr; each = each->outer) abortFrom(each->first, each->end);
    preemptions_ = all;
}

NodeIndex Interpreter::runningChild(NodeIndex index) {
    if (!isRunning(index)) return noNode;
    for (NodeIndex child = index + 1; child < nodes_[index].end; child = nodes_[child].end) {
        if (isRunning(child)) return child;
    }
    return noNode;
}

NodeIndex Interpreter::childAt(NodeIndex index, std::size_t position) const {
    NodeIndex child = index + 1;
    for (; position > 0; --position) child = nodes_[child].end;
    return child;
}

} // namespace wits::logic
