#pragma once

#include "logic/program.hpp"

namespace wits::logic {

/// One tick's walk over a program. Every node is entered through `run` and cut short through `abort`, and no kind
/// writes an answer, so each start is paired with one finish or one abort whatever a kind does.
class Interpreter {
public:
    Interpreter(const Program& program, std::byte* memory, Tick& tick)
        : program_(program), nodes_(program.nodes.data()), memory_(memory), tick_(tick) {}

    [[gnu::always_inline]] Status run(NodeIndex index) {
        const Op op = nodes_[index].op;
        if (op == Op::action) return record(index, runAction(index));
        if (op == Op::chain) return record(index, runChain(index));
        if (op == Op::reactiveChain) return record(index, runReactiveChain(index));
        return record(index, runOther(index));
    }
    void abort(NodeIndex index);
    /// After an exception has cut a tick short. A machine at the root stays in its state.
    void abortAllButTheState();

    /// Leaves a machine's state for another.
    void changeState(NodeIndex machine, std::uint32_t to, Symbol reason);
    void startMachine(NodeIndex machine, std::uint32_t state);
    /// The two halves of a reload, which run no `exit` or `enter` nodes.
    void suspendMachine(NodeIndex machine);
    void resumeMachine(NodeIndex machine, MachineVisit visit);

private:
    /// A reactive chain that is going over its children. If an action starts in `child`, whichever later
    /// child is running is aborted first.
    struct Displaced {
        NodeIndex chain;
        NodeIndex child;
        const Displaced* outer;
    };

    Answer& answer(NodeIndex index) { return reinterpret_cast<Answer*>(memory_)[index]; }
    bool isRunning(NodeIndex index) { return answer(index) == Answer::running; }
    template <class State>
    State& stateOf(NodeIndex index) {
        return *reinterpret_cast<State*>(memory_ + nodes_[index].state);
    }

    Status record(NodeIndex index, Status status) {
        answer(index) = static_cast<Answer>(status);
        return status;
    }

    Status runOther(NodeIndex index);
    Status runAction(NodeIndex index) {
        if (!isRunning(index)) {
            if (const Status known = startAction(index); known != Status::running) return known;
        }
        tick_.node = index;
        const Status status = nodes_[index].leaf->tick(tick_, memory_ + nodes_[index].state);
        if (status != Status::running) stopLeaf(index, status);
        return status;
    }

    /// Answers running if it is to be ticked.
    [[gnu::noinline]] Status startAction(NodeIndex index);
    void startLeaf(NodeIndex index);
    [[gnu::noinline]] void stopLeaf(NodeIndex index, Status outcome);
    void abortDisplaced();
    void abortChildren(NodeIndex index) { abortFrom(index + 1, nodes_[index].end); }
    void abortFrom(NodeIndex child, NodeIndex end);
    NodeIndex runningChild(NodeIndex index);
    [[nodiscard]] NodeIndex childAt(NodeIndex index, std::size_t place) const;

    Status resumeChain(NodeIndex index);
    Status runChain(NodeIndex index);
    Status runReactiveChain(NodeIndex index);
    Status runParallel(NodeIndex index);
    Status runRandom(NodeIndex index);
    Status runUtility(NodeIndex index);

    Status runRemap(NodeIndex index);
    Status runLoop(NodeIndex index);
    Status runLimit(NodeIndex index);
    Status runCooldown(NodeIndex index);
    Status runTimeout(NodeIndex index);

    Status runMachine(NodeIndex index);
    const CompiledMachine::State& currentState(NodeIndex machine);
    bool holds(const CompiledMachine::Transition& transition, const MachineVisit& visit);
    Status runOnce(NodeIndex index);
    void enterState(NodeIndex machine, MachineVisit visit);
    void leaveState(NodeIndex machine);

    const Program& program_;
    const ProgramNode* nodes_;
    std::byte* memory_;
    Tick& tick_;
    const Displaced* displaced_ = nullptr;
    /// How many more nodes this tick may spend on going round loops again.
    std::int64_t loopBudget_ = 20'000;
};

} // namespace wits::logic
