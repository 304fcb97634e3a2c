// A compiled tree or machine: one array of nodes, each followed by its descendants.
//
// A runner's memory is one byte for each node's last answer, and then the state of the nodes that have any. Whether a
// node is running, and so which child a sequence is at, is read from the answers and stored nowhere else.
#pragma once

#include "logic/quick_test.hpp"
#include "wits/logic.hpp"

namespace wits::logic {

using detail::Leaf;

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex noNode = UINT32_MAX;

enum class Op : std::uint8_t {
    test, ///< A condition that has a `QuickTest`.
    condition,
    action,
    chain, ///< A sequence or a selector.
    reactiveChain,
    parallel,
    random,
    utility,
    remap, ///< An inverter, a succeeder, a failer or a subtree.
    loop,  ///< A repeat, a retry or an until-fail.
    limit,
    cooldown,
    timeout,
    machine,
    state,
};

struct ProgramNode {
    Op op = Op::condition;
    /// For a chain, a parallel or a loop: the answer of a child on which it carries on.
    Status carryOn = Status::success;
    /// What a child's success and failure become, for a remap or a loop.
    Status onSuccess = Status::success;
    Status onFailure = Status::failure;
    bool remember = false;
    /// For a sequence: how many tests it starts with.
    std::uint16_t guards = 0;
    /// One past its last descendant, which is its next sibling if it has one.
    NodeIndex end = 0;
    /// Where its state starts in a runner's memory.
    std::uint32_t state = 0;
    /// A count, a span in flicks, or an index into `choices` or `machines`.
    std::int64_t amount = 0;
    const Leaf* leaf = nullptr;
    QuickTest test{};
};

/// What a node is called. Kept apart from what a tick reads.
struct NodeNames {
    std::string path;
    std::string kind;
    std::string id;
    Symbol label;
    NodeIndex parent = 0;
    std::uint32_t stateSize = 0;
};

/// How a random or utility node picks a child.
struct Choice {
    std::vector<float> weights;
    std::vector<Symbol> scores;
    double margin = 0;
};

struct CompiledMachine {
    struct State {
        Symbol name;
        Symbol label;
        NodeIndex node = noNode;
        NodeIndex tree = noNode;
        std::vector<NodeIndex> enter;
        std::vector<NodeIndex> exit;
        bool loopTree = true;
        /// The indices of the transitions that lead out of it, in order.
        std::vector<std::uint32_t> nav;
    };
    struct Transition {
        static constexpr std::uint32_t anyState = UINT32_MAX;

        std::uint32_t from = anyState;
        std::uint32_t to = 0;
        Duration after;
        std::optional<Machine::Outcome> onTree;
        NodeIndex condition = noNode;
        Symbol reason;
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

/// A machine node's state.
struct MachineVisit {
    Duration enteredAt;
    std::uint32_t state = 0;
    /// The tree's last answer in this visit.
    std::uint32_t outcome = static_cast<std::uint32_t>(Answer::none);
};

} // namespace wits::logic

namespace wits {

struct Program {
    std::vector<logic::ProgramNode> nodes;
    std::vector<logic::NodeNames> names;
    std::vector<logic::Choice> choices;
    std::vector<logic::CompiledMachine> machines;
    std::vector<std::shared_ptr<const detail::Leaf>> leaves;
    std::vector<std::pair<Symbol, Value>> firstValues;
    std::vector<std::byte> firstMemory;
    /// All its kinds may run on any thread.
    bool threadSafe = true;
    /// The other trees and machines that were compiled in.
    std::vector<std::string> assets;
    /// What a world knows it by.
    std::string name;
    /// What a snapshot knows it by: its name, its nodes and where their states lie. See `RunnerMemory`.
    std::string layout;
    /// For those who have the same code: a hash of that, a space and its name.
    std::string key;

    [[nodiscard]] bool isMachine() const { return nodes.front().op == logic::Op::machine; }
    [[nodiscard]] const logic::CompiledMachine& stateMachine(logic::NodeIndex machine) const {
        return machines[static_cast<std::size_t>(nodes[machine].amount)];
    }
};

} // namespace wits
