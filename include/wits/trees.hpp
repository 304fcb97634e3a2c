// Definitions of behaviour trees and state machines, built in C++ or read from JSON. `compile` turns a definition into
// a `Behavior`.
#pragma once

#include "wits/kinds.hpp"

#include <functional>

namespace wits {

/// Initial blackboard values, by key. Each is written when a behaviour instance is created, unless the key exists.
using FirstValues = std::vector<std::pair<std::string, Value>>;

/// The definition of one behaviour tree node and its children.
struct TreeNode {
    /// The node type, such as `ai.sequence` or a name passed to `Registry::addKind`.
    std::string kind;
    /// The parameters of the node type, as a JSON object, or null for the defaults.
    Json params;
    std::vector<TreeNode> children;
    /// An optional name for reports. It also serves as the label if `label` is empty.
    std::string id;
    /// The state that the NPC reports while this node is active. Descendants with no label or id inherit it.
    std::string label;
    /// An implementation to use instead of a registered node type. Set by `build::condition` and `build::action`.
    std::shared_ptr<const detail::Leaf> code;
    /// The node's location in its source file, for diagnostics.
    Place place;
};

/// The definition of a behaviour tree.
struct Tree {
    TreeNode root;
    FirstValues blackboard;
    /// An optional name.
    std::string id;
    /// The name of a behaviour tree to inherit from. If it is set, `root` must be left empty.
    std::string base;
    /// Nodes that take the place of those with these ids in `base` and in its subtrees. A replacement with no id or
    /// label keeps those of the original.
    std::vector<std::pair<std::string, TreeNode>> replace;
    /// The location of `base` in the source file, for diagnostics.
    Place place;
};

/// The definition of a finite state machine. Each state can run a behaviour tree.
struct Machine {
    /// How a state's tree must have ended for a transition to be taken. `finished` matches both success and failure.
    enum class Outcome : std::uint8_t { success = 0, failure = 1, finished = 2 };

    /// The definition of one state.
    struct State {
        /// The name that transitions refer to. It must be unique in the state machine.
        std::string name;
        /// The display name. Defaults to `name`.
        std::string label;
        /// Nodes that are each ticked once when the state is entered.
        std::vector<TreeNode> enter;
        /// The behaviour tree that is ticked while the state is active.
        std::optional<TreeNode> tree;
        /// Nodes that are each ticked once when the state is exited.
        std::vector<TreeNode> exit;
        /// Whether `tree` restarts when it finishes. If false, it runs once each time that the state is entered.
        bool loopTree = true;
        /// The state type: the built-in `ai.state`, or a name passed to `Registry::addKind`.
        std::string kind = "ai.state";
        /// The parameters of the state type.
        Json params;
        /// An implementation to use instead of a registered state type. Set by `build::state`.
        std::shared_ptr<const detail::Leaf> code;
        /// The state's location in its source file, for diagnostics.
        Place place;
        /// The keys that the state's JSON has. A member overrides that of the same state in `Machine::base` if its key
        /// is listed here, or if it differs from its default.
        std::vector<std::string> givenKeys;
    };

    /// A transition between states. It needs at least one of `after`, `onTree` and `condition`, and is taken when all
    /// of those that are set hold.
    struct Transition {
        /// The source state. If empty, the transition applies in every state except `to`.
        std::string from;
        std::string to;
        /// The minimum time spent in the source state.
        std::optional<Duration> after;
        /// The required result of the source state's tree.
        std::optional<Outcome> onTree;
        /// A node that must succeed.
        std::optional<TreeNode> condition;
        /// Reported as the reason of the `stateChanged` event.
        std::string reason;
        /// The transition's location in its source file, for diagnostics.
        Place place;
    };

    /// The name of the starting state. It may be empty if `base` is set.
    std::string initial;
    std::vector<State> states;
    /// Transitions are tested in this order on each tick, and the first that holds is taken.
    std::vector<Transition> transitions;
    FirstValues blackboard;
    /// An optional name.
    std::string id;
    /// The name of a state machine to inherit from. `states` are merged with its states by name, and `transitions` are
    /// tested before its transitions.
    std::string base;
    /// The location of `base` in the source file, for diagnostics.
    Place place;
};

/// The definition of either kind of behaviour.
using TreeOrMachine = std::variant<Tree, Machine>;

/// Reads a `*.tree.json` or `*.machine.json` document. Node types and their parameters are not validated until
/// `compile`. `file` is used in diagnostics.
Result<TreeOrMachine> readLogic(const Json& document, const std::string& file = {});

/// Helpers for building definitions in C++.
namespace build {

/// Returns a node of any type, with the same parameters as in JSON.
TreeNode node(std::string kind, Json params = {}, std::vector<TreeNode> children = {});

/// Returns a node that runs its children in order until one fails. It resumes at a running child.
TreeNode sequence(std::vector<TreeNode> children);
/// Returns a node that tries its children in order until one succeeds. It resumes at a running child.
TreeNode selector(std::vector<TreeNode> children);
/// Like `sequence`, but starts from the first child on every tick, so an earlier child can abort a running one.
TreeNode reactiveSequence(std::vector<TreeNode> children);
/// Like `selector`, but starts from the first child on every tick, so an earlier child can pre-empt a running one.
TreeNode reactiveSelector(std::vector<TreeNode> children);
/// Returns a node that ticks all its children. It succeeds when all have succeeded, and fails when one fails.
TreeNode parallel(std::vector<TreeNode> children);
/// Returns a decorator that swaps its child's success and failure.
TreeNode inverter(TreeNode child);
/// Returns a decorator that runs its child until it has succeeded `count` times, and fails if the child fails. A
/// `count` of -1 repeats forever, once per tick.
TreeNode repeat(int count, TreeNode child);
/// Returns a decorator that fails, without ticking its child, for `seconds` after the child has succeeded.
TreeNode cooldown(double seconds, TreeNode child);
/// Returns a decorator that aborts its child and fails if the child is still running after `seconds`.
TreeNode timeout(double seconds, TreeNode child);
/// Returns an action that succeeds after `seconds`.
TreeNode wait(double seconds);

// All NPCs that run a behaviour share the callbacks below, so keep per-NPC data on the blackboard, not in captures.

/// Returns a condition node that succeeds if `test` returns true.
TreeNode condition(std::string id, std::function<bool(Tick&)> test);
/// Returns an action node that calls `tick` on each tick, and `abort` if it is interrupted while running.
TreeNode action(std::string id, std::function<Status(Tick&)> tick, std::function<void(Tick&)> abort = {});

/// The callbacks of a state. Any of them may be empty.
struct StateHooks {
    std::function<void(Tick&)> enter;
    /// Called on each tick in the state. Returns the name of the next state, or an empty symbol to stay.
    std::function<Symbol(Tick&)> update;
    std::function<void(Tick&)> exit;
};
/// Returns a state that calls `hooks`.
Machine::State state(std::string name, StateHooks hooks);

} // namespace build

} // namespace wits
