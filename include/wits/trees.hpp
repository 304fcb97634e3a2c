// Trees and machines as they are written, in C++ or in JSON. `compile` turns either into a `Behavior`.
#pragma once

#include "wits/kinds.hpp"

#include <functional>

namespace wits {

using FirstValues = std::vector<std::pair<std::string, Value>>;

struct TreeNode {
    std::string kind;
    Json params;
    std::vector<TreeNode> children;
    std::string id;
    /// What a character shows as its state while this node, or one under it with no label or id, is active.
    std::string label;
    /// Set by `build::condition` and `build::action`, in place of a registered kind.
    std::shared_ptr<const detail::Leaf> code;
    Place place;
};

struct Tree {
    TreeNode root;
    FirstValues blackboard;
    std::string id;
};

struct Machine {
    enum class Outcome : std::uint8_t { success = 0, failure = 1, finished = 2 };

    struct State {
        std::string name;
        std::string label;
        std::vector<TreeNode> enter;
        std::optional<TreeNode> tree;
        std::vector<TreeNode> exit;
        /// False runs the tree once a visit.
        bool loopTree = true;
        std::string kind = "ai.state";
        Json params;
        /// Used in place of a registered kind: see `build::state`.
        std::shared_ptr<const detail::Leaf> code;
        Place place;
    };

    /// Taken when all the triggers that it has hold.
    struct Transition {
        /// Any state but `to`, if empty.
        std::string from;
        std::string to;
        std::optional<Duration> after;
        std::optional<Outcome> onTree;
        std::optional<TreeNode> condition;
        std::string reason;
    };

    std::string initial;
    std::vector<State> states;
    std::vector<Transition> transitions;
    FirstValues blackboard;
    std::string id;
};

using TreeOrMachine = std::variant<Tree, Machine>;

/// Reads a `*.tree.json` or `*.machine.json` document. Kinds and their parameters are checked by `compile`.
Result<TreeOrMachine> readLogic(const Json& document, const std::string& file = {});

namespace build {

/// Any kind, with parameters as in JSON.
TreeNode node(std::string kind, Json params = {}, std::vector<TreeNode> children = {});

TreeNode sequence(std::vector<TreeNode> children);
TreeNode selector(std::vector<TreeNode> children);
TreeNode reactiveSequence(std::vector<TreeNode> children);
TreeNode reactiveSelector(std::vector<TreeNode> children);
TreeNode parallel(std::vector<TreeNode> children);
TreeNode inverter(TreeNode child);
/// -1 is for ever.
TreeNode repeat(int count, TreeNode child);
TreeNode cooldown(double seconds, TreeNode child);
TreeNode timeout(double seconds, TreeNode child);
TreeNode wait(double seconds);

// Every character that runs the tree shares these functions, so they keep their state on the blackboard.

TreeNode condition(std::string id, std::function<bool(Tick&)> test);
TreeNode action(std::string id, std::function<Status(Tick&)> tick, std::function<void(Tick&)> abort = {});

struct StateHooks {
    std::function<void(Tick&)> enter;
    /// May name the next state.
    std::function<Symbol(Tick&)> update;
    std::function<void(Tick&)> exit;
};
Machine::State state(std::string name, StateHooks hooks);

} // namespace build

} // namespace wits
