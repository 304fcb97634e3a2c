#pragma once

#include "logic/program.hpp"

namespace wits {

/// One tick's walk over a program. Every node is entered through `run` and cut short through `abort`, and only those
/// two write answers, so each start is paired with one finish or one abort whatever a kind does.
class Interpreter {
public:
    Interpreter(const Program& program, std::byte* memory, Tick& tick)
        : program_(program), nodes_(program.nodes.data()), memory_(memory), tick_(tick) {}

    Status run(NodeIndex index) {
        const ProgramNode& node = nodes_[index];
        Status status = Status::failure;
        if (node.op == Op::condition) {
            tick_.node = index;
            status = node.leaf->tick(tick_, memory_ + node.state);
        } else {
            status = runBranchOrAction(index);
        }
        answer(index) = static_cast<Answer>(status);
        return status;
    }

    void abort(NodeIndex index);

    /// Leaves a machine's state for another.
    void changeState(NodeIndex machine, std::uint32_t to, Symbol reason);
    void startMachine(NodeIndex machine, std::uint32_t state);
    /// The two halves of a reload, which run no `exit` or `enter` nodes.
    void suspendMachine(NodeIndex machine);
    void resumeMachine(NodeIndex machine, MachineVisit visit);

private:
    /// A running branch that is to be aborted if an action starts ahead of it.
    struct Displaced {
        NodeIndex index;
        const Displaced* outer;
    };

    Answer& answer(NodeIndex index) { return reinterpret_cast<Answer*>(memory_)[index]; }
    bool isRunning(NodeIndex index) { return answer(index) == Answer::running; }
    template <class State>
    State& stateOf(NodeIndex index) {
        return *reinterpret_cast<State*>(memory_ + nodes_[index].state);
    }

    Status runBranchOrAction(NodeIndex index);
    Status runAction(NodeIndex index);
    void startLeaf(NodeIndex index);
    void stopLeaf(NodeIndex index, Status outcome);
    void abortDisplaced();
    void abortChildren(NodeIndex index);
    NodeIndex runningChild(NodeIndex index);
    [[nodiscard]] NodeIndex childAt(NodeIndex index, std::size_t place) const;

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
    const MachinePlan::State& currentState(NodeIndex machine);
    bool holds(const MachinePlan::Transition& transition, const MachineVisit& visit);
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

} // namespace wits
