// Starting, finishing and aborting.
#include "logic/interpreter.hpp"

namespace wits {

Status Interpreter::runBranchOrAction(NodeIndex index) {
    switch (nodes_[index].op) {
    case Op::action: return runAction(index);
    case Op::chain: return runChain(index);
    case Op::reactiveChain: return runReactiveChain(index);
    case Op::parallel: return runParallel(index);
    case Op::random: return runRandom(index);
    case Op::utility: return runUtility(index);
    case Op::remap: return runRemap(index);
    case Op::loop: return runLoop(index);
    case Op::limit: return runLimit(index);
    case Op::cooldown: return runCooldown(index);
    case Op::timeout: return runTimeout(index);
    case Op::machine: return runMachine(index);
    case Op::condition:
    case Op::state: break;
    }
    return Status::failure;
}

Status Interpreter::runAction(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    void* state = memory_ + node.state;
    tick_.node = index;
    if (!isRunning(index)) {
        const Status known = node.leaf->peek(tick_, state);
        if (known != Status::running) return known;
        // An action with no start of its own may turn out to be instant, so it displaces nothing until it has answered.
        if (node.leaf->traits.starts) {
            abortDisplaced();
            startLeaf(index);
        }
    }
    const Status status = node.leaf->tick(tick_, state);
    if (status != Status::running) stopLeaf(index, status);
    return status;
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
    answer(index) = Answer::aborted;
    switch (nodes_[index].op) {
    case Op::action: stopLeaf(index, Status::running); break;
    case Op::machine: leaveState(index); break;
    case Op::utility: stateOf<std::uint32_t>(index) = 0; [[fallthrough]];
    default: abortChildren(index);
    }
}

void Interpreter::abortChildren(NodeIndex index) {
    for (NodeIndex child = index + 1; child < nodes_[index].end; child = nodes_[child].end) abort(child);
}

void Interpreter::abortDisplaced() {
    const Displaced* all = std::exchange(displaced_, nullptr); // A machine's exit nodes may start actions of their own.
    for (const Displaced* each = all; each != nullptr; each = each->outer) abort(each->index);
    displaced_ = all;
}

NodeIndex Interpreter::runningChild(NodeIndex index) {
    if (!isRunning(index)) return noNode;
    for (NodeIndex child = index + 1; child < nodes_[index].end; child = nodes_[child].end) {
        if (isRunning(child)) return child;
    }
    return noNode;
}

NodeIndex Interpreter::childAt(NodeIndex index, std::size_t place) const {
    NodeIndex child = index + 1;
    for (; place > 0; --place) child = nodes_[child].end;
    return child;
}

} // namespace wits
