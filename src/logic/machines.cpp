// Running a machine. Its states, their nodes and its conditions are all descendants of the machine's node.
#include "logic/interpreter.hpp"

namespace wits::logic {

Status Interpreter::runMachine(NodeIndex index) {
    const CompiledMachine& plan = program_.stateMachine(index);
    if (!isRunning(index)) startMachine(index, plan.initial);

    auto& visit = stateOf<MachineVisit>(index);
    const CompiledMachine::State& state = currentState(index);
    for (const std::uint32_t way : state.nav) {
        const CompiledMachine::Transition& transition = plan.transitions[way];
        if (!holds(transition, visit)) continue;
        changeState(index, transition.to, transition.reason);
        return Status::running;
    }

    if (const Leaf* code = nodes_[state.node].leaf) {
        tick_.node = state.node;
        if (const auto next = plan.find(code->update(tick_, memory_ + nodes_[state.node].state))) {
            changeState(index, *next, {});
            return Status::running;
        }
    }
    const bool finished = visit.outcome < static_cast<std::uint32_t>(Answer::running);
    if (state.tree != noNode && (state.loopTree || !finished))
        visit.outcome = static_cast<std::uint32_t>(run(state.tree));
    return Status::running;
}

bool Interpreter::holds(const CompiledMachine::Transition& transition, const MachineVisit& visit) {
    if (tick_.now() < visit.enteredAt + transition.after) return false;
    if (transition.onTree) {
        const bool succeeded = visit.outcome == static_cast<std::uint32_t>(Answer::success);
        const bool failed = visit.outcome == static_cast<std::uint32_t>(Answer::failure);
        if (!(succeeded && transition.onTree != Machine::Outcome::failure) &&
            !(failed && transition.onTree != Machine::Outcome::success)) {
            return false;
        }
    }
    return transition.condition == noNode || runOnce(transition.condition) == Status::success;
}

Status Interpreter::runOnce(NodeIndex index) {
    const Status status = run(index);
    if (status == Status::running) abort(index);
    return status;
}

const CompiledMachine::State& Interpreter::currentState(NodeIndex machine) {
    const std::vector<CompiledMachine::State>& states = program_.stateMachine(machine).states;
    // Loaded memory is not trusted.
    return states[std::min<std::size_t>(stateOf<MachineVisit>(machine).state, states.size() - 1)];
}

void Interpreter::startMachine(NodeIndex machine, std::uint32_t state) {
    abortDisplaced();
    enterState(machine, {tick_.now() - tick_.dt, state});
}

void Interpreter::changeState(NodeIndex machine, std::uint32_t to, Symbol reason) {
    const Symbol from = currentState(machine).name;
    leaveState(machine);
    enterState(machine, {tick_.now(), to});
    if (tick_.observer != nullptr) tick_.observer->stateChanged(from, currentState(machine).name, reason);
}

void Interpreter::enterState(NodeIndex machine, MachineVisit visit) {
    resumeMachine(machine, visit);
    for (const NodeIndex node : currentState(machine).enter) runOnce(node);
}

void Interpreter::resumeMachine(NodeIndex machine, MachineVisit visit) {
    stateOf<MachineVisit>(machine) = visit;
    const NodeIndex state = currentState(machine).node;
    answer(machine) = Answer::running;
    answer(state) = Answer::running;
    if (nodes_[state].leaf != nullptr) startLeaf(state);
}

void Interpreter::leaveState(NodeIndex machine) {
    const CompiledMachine::State& state = currentState(machine);
    if (state.tree != noNode) abort(state.tree);
    for (const NodeIndex node : state.exit) runOnce(node);
    suspendMachine(machine);
}

void Interpreter::suspendMachine(NodeIndex machine) {
    const CompiledMachine::State& state = currentState(machine);
    if (state.tree != noNode) abort(state.tree);
    if (nodes_[state.node].leaf != nullptr) stopLeaf(state.node, Status::running);
    answer(state.node) = Answer::success;
}

} // namespace wits::logic
