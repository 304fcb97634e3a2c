// Ticking decorator nodes. A decorator's only child is always the next node in the array.
#include "logic/interpreter.hpp"

#include <utility>

namespace wits::logic {
namespace {

Status remapped(const ProgramNode& node, Status status) {
    if (status == Status::running) return status;
    return status == Status::success ? node.onSuccess : node.onFailure;
}

} // namespace

Status Interpreter::runRemap(NodeIndex index) {
    return remapped(nodes_[index], run(index + 1));
}

Status Interpreter::runLoop(NodeIndex index) {
    const ProgramNode& node = nodes_[index];
    const bool forever = node.operand < 0;
    auto& iterations = stateOf<std::uint32_t>(index);
    if (!isRunning(index)) iterations = 0;
    while (forever || std::cmp_less(iterations, node.operand)) {
        const Status status = run(index + 1);
        if (status != node.continueOn) return remapped(node, status);
        if (forever) return Status::running;
        if (std::cmp_equal(++iterations, node.operand)) break;
        loopBudget_ -= node.end - index;
        if (loopBudget_ < 0) return Status::running;
    }
    return node.continueOn;
}

Status Interpreter::runLimit(NodeIndex index) {
    auto& finishes = stateOf<std::uint32_t>(index);
    if (std::cmp_greater_equal(finishes, nodes_[index].operand)) return Status::failure;
    const Status status = run(index + 1);
    if (status != Status::running) ++finishes;
    return status;
}

Status Interpreter::runCooldown(NodeIndex index) {
    auto& readyAt = stateOf<Duration>(index);
    if (!isRunning(index) && tick_.now() < readyAt) return Status::failure;
    const Status status = run(index + 1);
    if (status == Status::success) readyAt = tick_.now() + Duration{nodes_[index].operand};
    return status;
}

Status Interpreter::runTimeout(NodeIndex index) {
    auto& deadline = stateOf<Duration>(index);
    if (!isRunning(index)) deadline = tick_.now() - tick_.dt + Duration{nodes_[index].operand};
    const Status status = run(index + 1);
    if (status != Status::running || tick_.now() < deadline) return status;
    abort(index + 1);
    return Status::failure;
}

Status Interpreter::runGuard(NodeIndex index) {
    const bool allows = tickLeaf(index) == Status::success;
    if (!allows) abort(index + 1);
    const Status status = allows ? run(index + 1) : Status::failure;
    if (status != Status::running) stopLeaf(index, status);
    return status;
}

} // namespace wits::logic
