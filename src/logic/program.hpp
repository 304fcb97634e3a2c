// A compiled behaviour tree or state machine: a flat array of nodes in depth-first order, so each node is followed by
// its descendants.
//
// A runner's memory holds one byte for each node's last status (an `Answer`), followed by the state of the nodes that
// have any. Whether a node is running, and so which child a sequence has reached, is stored only in those status bytes.
#pragma once

#include "logic/fast_condition.hpp"
#include "logic/planning/plan_node.hpp"
#include "logic/utility.hpp"
#include "wits/logic.hpp"

namespace wits::logic {

using detail::Leaf;

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex noNode = UINT32_MAX;

/// The opcode that selects how the interpreter ticks a node. `Interpreter::handlers` has the same order.
enum class Op : std::uint8_t {
    fastCondition, ///< A condition that has a `FastCondition`.
    condition,
    action,
    sequential, ///< A sequence or a selector.
    reactive,   ///< A sequence or a selector that restarts from its first child on every tick.
    parallel,
    random,
    utility,
    plan,
    remap, ///< An inverter, a succeeder, a failer or a subtree.
    loop,  ///< A repeat, a retry or an until-fail.
    limit,
    cooldown,
    timeout,
    guard, ///< A decorator that a node type defines.
    machine,
    state,
};

/// The data of a node that a tick reads.
struct ProgramNode {
    Op op = Op::condition;
    /// For a sequence, selector, parallel or loop: the child status on which the node continues.
    Status continueOn = Status::success;
    /// For a remap or a loop: the statuses to return when the child succeeds and fails.
    Status onSuccess = Status::success;
    Status onFailure = Status::failure;
    /// For a parallel: whether a finished child keeps its result instead of being ticked again.
    bool remember = false;
    /// Whether the node is a sequence under a reactive selector, whose first children are fast conditions (its guards)
    /// and whose others (its body) start with something else.
    bool isGuarded = false;
    /// For a guarded sequence: whether its body is one node, and whether its next sibling is guarded too.
    bool hasOneBody = false;
    bool precedesGuarded = false;
    /// The index after the node's last descendant, which is its next sibling if it has one.
    NodeIndex end = 0;
    /// The offset of the node's state in a runner's memory.
    std::uint32_t state = 0;
    /// Depending on `op`: a count, a duration in flicks, or an index into `choices`, `plans` or `machines`.
    std::int64_t operand = 0;
    const Leaf* leaf = nullptr;
    FastCondition test{};
};

/// A node's names and other cold data, kept apart from what a tick reads.
struct NodeNames {
    std::string path;
    std::string kind;
    std::string id;
    Symbol label;
    NodeIndex parent = 0;
    std::uint32_t stateSize = 0;
};

/// The parameters by which a random or utility node picks a child.
struct Choice {
    std::vector<float> weights;
    std::vector<Symbol> scores;
    /// For each child, the terms of its score. A utility node has these or `scores`.
    std::vector<std::vector<Consideration>> considerations;
    double margin = 0;
};

struct CompiledMachine {
    struct Transition {
        static constexpr std::uint32_t anyState = UINT32_MAX;

        std::uint32_t from = anyState;
        std::uint32_t to = 0;
        Duration after;
        std::optional<Machine::Outcome> onTree;
        NodeIndex condition = noNode;
        Symbol reason;
    };
    struct State {
        Symbol name;
        Symbol label;
        NodeIndex node = noNode;
        NodeIndex tree = noNode;
        std::vector<NodeIndex> enter;
        std::vector<NodeIndex> exit;
        bool loopTree = true;
        /// Copies of the transitions out of this state, in the order that they are tested.
        std::vector<Transition> outgoing;
    };

    std::vector<State> states;
    std::vector<Transition> transitions;
    std::uint32_t initial = 0;

    [[nodiscard]] std::optional<std::uint32_t> find(Symbol name) const {
        for (std::uint32_t index = 0; index < states.size(); ++index) {
            if (states[index].name == name) return index;
        }
        return std::nullopt;
    }
};

/// The state of a state machine node in a runner's memory.
struct FsmState {
    Duration enteredAt;
    std::uint32_t state = 0;
    /// The last `Answer` of the state's tree since the state was entered.
    std::uint32_t outcome = static_cast<std::uint32_t>(Answer::none);
};

} // namespace wits::logic

namespace wits {

/// The immutable program that a `Behavior` points to. All its runners share it.
struct Program {
    std::vector<logic::ProgramNode> nodes;
    std::vector<logic::NodeNames> names;
    std::vector<logic::Choice> choices;
    std::vector<std::shared_ptr<const logic::CompiledPlan>> plans;
    std::vector<logic::CompiledMachine> machines;
    std::vector<std::shared_ptr<const detail::Leaf>> leaves;
    /// The initial values of blackboard keys.
    std::vector<std::pair<Symbol, Value>> initialValues;
    /// The memory that each new runner starts with.
    std::vector<std::byte> initialMemory;
    /// It is null in a program that was compiled without a world.
    const logic::WorldAccess* world = nullptr;
    /// Whether all its node types may run on any thread.
    bool threadSafe = true;
    /// The names of the behaviour trees and state machines that were compiled in as subtrees.
    std::vector<std::string> assets;
    /// The name under which a world stores the program.
    std::string name;
    /// Identifies the program in a snapshot: its name, its nodes and the offsets of their state. See `RunnerAccess`.
    std::string layout;
    /// Identifies the program to peers that have the same code: a hash of `layout`, a space and the name.
    std::string key;

    [[nodiscard]] bool isMachine() const { return nodes.front().op == logic::Op::machine; }
    [[nodiscard]] const logic::CompiledMachine& stateMachine(logic::NodeIndex machine) const {
        return machines[static_cast<std::size_t>(nodes[machine].operand)];
    }
};

} // namespace wits
