// Ticking a state machine. Its states, their nodes and its transition conditions are all descendants of the state
// machine's node.
#include "logic/interpreter.hpp"

namespace wits::logic {

Status Interpreter::runMachine(NodeIndex index) {
    const CompiledMachine& compiled = program_.stateMachine(index);
    if (!isRunning(index)) startMachine(index, compiled.initial);

    auto& fsm = stateOf<FsmState>(index);
    const CompiledMachine::State& state = currentState(index);
    const Duration timeInState = tick_.now() - fsm.enteredAt;
    for (const CompiledMachine::Transition& transition : state.outgoing) {
        if (timeInState < transition.after || !isTriggered(transition, fsm)) continue;
        changeState(index, transition.to, transition.reason);
        return Status::running;
    }

    if (const Leaf* leaf = nodes_[state.node].leaf) {
        tick_.node = state.node;
        if (const auto next = compiled.find(leaf->update(tick_, memory_ + nodes_[state.node].state))) {
            changeState(index, *next, {});
            return Status::running;
        }
    }
    const bool finished = fsm.outcome < static_cast<std::uint32_t>(Answer::running);
    if (state.tree != noNode && (state.loopTree || !finished))
        fsm.outcome = static_cast<std::uint32_t>(run(state.tree));
    return Status::running;
}

inline bool Interpreter::isTriggered(const CompiledMachine::Transition& transition, const FsmState& fsm) {
    if (transition.onTree) {
        const bool succeeded = fsm.outcome == static_cast<std::uint32_t>(Answer::success);
        const bool failed = fsm.outcome == static_cast<std::uint32_t>(Answer::failure);
        if (!(succeeded && transition.onTree != Machine::Outcome::failure) &&
            !(failed && transition.onTree != Machine::Outcome::success)) {
            return false;
        }
    }
    return transition.condition == noNode || runOnce(transition.condition) == Status::success;
}

void Interpreter::startMachine(NodeIndex machine, std::uint32_t state) {
    abortPreempted();
    enterState(machine, {tick_.now() - tick_.dt, state});
}

void Interpreter::changeState(NodeIndex machine, std::uint32_t to, Symbol reason) {
    const Symbol from = currentState(machine).name;
    leaveState(machine);
    enterState(machine, {tick_.now(), to});
    if (tick_.observer != nullptr) tick_.observer->stateChanged(from, currentState(machine).name, reason);
}

void Interpreter::enterState(NodeIndex machine, FsmState fsm) {
    resumeMachine(machine, fsm);
    for (const NodeIndex node : currentState(machine).enter) runOnce(node);
}

void Interpreter::resumeMachine(NodeIndex machine, FsmState fsm) {
    stateOf<FsmState>(machine) = fsm;
    const NodeIndex state = currentState(machine).node;
    lastStatus(machine) = Answer::running;
    lastStatus(state) = Answer::running;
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
    lastStatus(state.node) = Answer::success;
}

} // namespace wits::logic
