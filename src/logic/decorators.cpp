// The nodes that have one child, which is always the next node.
#include "logic/interpreter.hpp"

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
    const bool forEver = node.amount < 0;
    auto& passes = stateOf<std::uint32_t>(index);
    if (!isRunning(index)) passes = 0;
    while (forEver || passes < node.amount) {
        const Status status = run(index + 1);
        if (status != node.carryOn) return remapped(node, status);
        if (forEver) return Status::running;
        if (++passes == node.amount) break;
        loopBudget_ -= node.end - index;
        if (loopBudget_ < 0) return Status::running;
    }
    return node.carryOn;
}

Status Interpreter::runLimit(NodeIndex index) {
    auto& finishes = stateOf<std::uint32_t>(index);
    if (finishes >= nodes_[index].amount) return Status::failure;
    const Status status = run(index + 1);
    if (status != Status::running) ++finishes;
    return status;
}

Status Interpreter::runCooldown(NodeIndex index) {
    auto& opensAt = stateOf<Duration>(index);
    if (!isRunning(index) && tick_.now() < opensAt) return Status::failure;
    const Status status = run(index + 1);
    if (status == Status::success) opensAt = tick_.now() + Duration{nodes_[index].amount};
    return status;
}

Status Interpreter::runTimeout(NodeIndex index) {
    auto& deadline = stateOf<Duration>(index);
    if (!isRunning(index)) deadline = tick_.now() - tick_.dt + Duration{nodes_[index].amount};
    const Status status = run(index + 1);
    if (status != Status::running || tick_.now() < deadline) return status;
    abort(index + 1);
    return Status::failure;
}

} // namespace wits::logic
