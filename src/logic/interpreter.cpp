// Starting, finishing and aborting.
#include "logic/interpreter.hpp"

namespace wits::logic {

Status Interpreter::runOther(NodeIndex index) {
    switch (nodes_[index].op) {
    case Op::test:
        if (const Value* value = nodes_[index].test.find(QuickTest::Board(tick_.blackboard))) {
            return nodes_[index].test.passes(*value) ? Status::success : Status::failure;
        }
        [[fallthrough]];
    case Op::condition: tick_.node = index; return nodes_[index].leaf->tick(tick_, memory_ + nodes_[index].state);
    case Op::parallel: return runParallel(index);
    case Op::random: return runRandom(index);
    case Op::utility: return runUtility(index);
    case Op::remap: return runRemap(index);
    case Op::loop: return runLoop(index);
    case Op::limit: return runLimit(index);
    case Op::cooldown: return runCooldown(index);
    case Op::timeout: return runTimeout(index);
    case Op::machine: return runMachine(index);
    default: return Status::failure;
    }
}

Status Interpreter::startAction(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    tick_.node = index;
    const Status known = node.leaf->peek(tick_, memory_ + node.state);
    // An action with no start of its own may turn out to be instant, so it displaces nothing until it has answered.
    if (known == Status::running && node.leaf->traits.starts) {
        abortDisplaced();
        startLeaf(index);
    }
    answer(index) = static_cast<Answer>(known); // Already, so that it is aborted if its first tick throws.
    return known;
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

void Interpreter::abortAllButTheState() {
    // Node by node, since the parents of what has just started had not yet answered.
    for (NodeIndex index = program_.isMachine() ? 1 : 0; index < nodes_[0].end; ++index) {
        if (nodes_[index].op != Op::state) abort(index);
    }
}

void Interpreter::abortFrom(NodeIndex child, NodeIndex end) {
    for (; child < end; child = nodes_[child].end) abort(child);
}

void Interpreter::abortDisplaced() {
    const Displaced* all = std::exchange(displaced_, nullptr); // A machine's exit nodes may start actions of their own.
    for (const Displaced* each = all; each != nullptr; each = each->outer) {
        abortFrom(nodes_[each->child].end, nodes_[each->chain].end);
    }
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

} // namespace wits::logic
