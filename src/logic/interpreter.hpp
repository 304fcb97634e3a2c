#pragma once

#include "logic/program.hpp"

namespace wits::logic {

class PlanExecution;

/// Executes one tick of a program. Every node is entered through `run` and interrupted through `abort`, and leaves
/// never write their own status. Each start is therefore paired with exactly one finish or abort, whatever a leaf does.
class Interpreter {
public:
    Interpreter(const Program& program, std::byte* memory, Tick& tick)
        : program_(program), nodes_(program.nodes.data()), memory_(memory), tick_(tick) {}

    [[gnu::always_inline]] Status run(NodeIndex index) {
        const Op op = nodes_[index].op;
        if (op == Op::condition) return record(index, tickLeaf(index));
        if (op == Op::action) return record(index, runAction(index));
        return dispatch(index);
    }
    /// Like `run`, without the inlined shortcuts for leaves.
    Status dispatch(NodeIndex index) {
        return record(index, handlers[static_cast<std::size_t>(nodes_[index].op)](*this, index));
    }
    void abort(NodeIndex index);
    /// Aborts every running node, but leaves a state machine at the root in its current state. This serves to pause,
    /// and to recover after an exception has interrupted a tick.
    void abortKeepingState();

    /// Exits a state machine's current state and enters the state `to`.
    void changeState(NodeIndex machine, std::uint32_t to, Symbol reason);
    void startMachine(NodeIndex machine, std::uint32_t state);
    /// A hot reload suspends the old state machine and resumes the new one. Neither runs `exit` or `enter` nodes.
    void suspendMachine(NodeIndex machine);
    void resumeMachine(NodeIndex machine, FsmState fsm);

private:
    /// An entry in the stack of composites that are trying one child while another may be running. Before an action
    /// starts, the siblings from `first` up to `end` are aborted.
    struct Preemption {
        NodeIndex first;
        NodeIndex end;
        const Preemption* outer;
    };

    Answer& lastStatus(NodeIndex index) { return reinterpret_cast<Answer*>(memory_)[index]; }
    bool isRunning(NodeIndex index) { return lastStatus(index) == Answer::running; }
    template <class State>
    State& stateOf(NodeIndex index) {
        return *reinterpret_cast<State*>(memory_ + nodes_[index].state);
    }

    Status record(NodeIndex index, Status status) {
        lastStatus(index) = static_cast<Answer>(status);
        return status;
    }

    using Handler = Status (*)(Interpreter&, NodeIndex);
    template <Status (Interpreter::*RunNode)(NodeIndex)>
    static Status handle(Interpreter& self, NodeIndex index) {
        return (self.*RunNode)(index);
    }
    /// The handler of each `Op` up to `machine`. A state is not run as a node.
    static const std::array<Handler, static_cast<std::size_t>(Op::state)> handlers;

    Status tickLeaf(NodeIndex index) {
        tick_.node = index;
        return nodes_[index].leaf->tick(tick_, memory_ + nodes_[index].state);
    }
    Status runFastCondition(NodeIndex index);
    [[gnu::always_inline]] Status runAction(NodeIndex index) {
        if (!isRunning(index)) {
            if (const Status predicted = startAction(index); predicted != Status::running) return predicted;
        }
        const Status status = tickLeaf(index);
        if (status != Status::running) stopLeaf(index, status);
        return status;
    }

    /// Starts an action. Returns `running` if it must be ticked, or else its immediate result.
    [[gnu::noinline]] Status startAction(NodeIndex index);
    void startLeaf(NodeIndex index);
    [[gnu::noinline]] void stopLeaf(NodeIndex index, Status outcome);
    void abortPreempted();
    void abortChildren(NodeIndex index) { abortFrom(index + 1, nodes_[index].end); }
    void abortFrom(NodeIndex child, NodeIndex end);
    NodeIndex runningChild(NodeIndex index);
    [[nodiscard]] NodeIndex childAt(NodeIndex index, std::size_t position) const;

    Status runSequential(NodeIndex index);
    Status runReactive(NodeIndex index);
    /// Runs a reactive node's child that is not running, from its node `entry`. Its later siblings are aborted before
    /// it starts an action, or if it decides the parent's status.
    Status runPreempting(NodeIndex parent, NodeIndex child, NodeIndex entry);
    Status runParallel(NodeIndex index);
    Status runRandom(NodeIndex index);
    Status runUtility(NodeIndex index);
    Status runConsidered(NodeIndex index, const Choice& choice);
    float measure(const Consideration& consideration, const OptionState& option);
    /// Runs `child`, and aborts its sibling `running` unless `child` fails without having started an action.
    Status runInsteadOf(NodeIndex running, NodeIndex child);

    Status runPlan(NodeIndex index);
    Status runPlanStep(NodeIndex index, const PlanExecution& plan);
    void abortPlanStep(NodeIndex index);

    Status runRemap(NodeIndex index);
    Status runLoop(NodeIndex index);
    Status runLimit(NodeIndex index);
    Status runCooldown(NodeIndex index);
    Status runTimeout(NodeIndex index);
    Status runGuard(NodeIndex index);

    Status runMachine(NodeIndex index);
    [[gnu::always_inline]] const CompiledMachine::State& currentState(NodeIndex machine) {
        const std::vector<CompiledMachine::State>& states = program_.stateMachine(machine).states;
        // Clamp the index, which may come from an untrusted save.
        return states[std::min<std::size_t>(stateOf<FsmState>(machine).state, states.size() - 1)];
    }
    /// Tests all of a transition but its `after`.
    bool isTriggered(const CompiledMachine::Transition& transition, const FsmState& fsm);
    [[gnu::always_inline]] Status runOnce(NodeIndex index) {
        const Status status = nodes_[index].op == Op::condition ? record(index, tickLeaf(index)) : dispatch(index);
        if (status == Status::running) abort(index);
        return status;
    }
    void enterState(NodeIndex machine, FsmState fsm);
    void leaveState(NodeIndex machine);

    const Program& program_;
    const ProgramNode* nodes_;
    std::byte* memory_;
    Tick& tick_;
    const Preemption* preemptions_ = nullptr;
    /// The number of nodes that this tick may still spend on repeating loops.
    std::int64_t loopBudget_ = 20'000;
};

} // namespace wits::logic
