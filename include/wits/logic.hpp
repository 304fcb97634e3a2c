// Compiling and running behaviour trees and state machines. Nothing here requires a world.
#pragma once

#include "wits/custom.hpp"
#include "wits/trees.hpp"

#include <cstddef>
#include <map>
#include <set>

namespace wits {

namespace detail {

/// Adapts a brain class to an action that never finishes.
template <class Class>
struct BrainKind {
    using State = typename Class::State;
    Class brain;

    Status tick(Tick& tick, State& state) const {
        if (tick.mind != nullptr) brain.think(*tick.mind, state);
        return Status::running;
    }
};

} // namespace detail

class ScriptEngine;
class Tactic;
struct GameFiles;
struct QuerySample;
struct Spot;

/// The game's custom node types, behaviours, brains, squad tactics and data types, by name. Registering a name again
/// replaces the earlier entry. A world keeps its own copy, so fill in the registry before creating the world.
class Registry {
public:
    /// Registers a node type ("kind"): an action, a condition, a decorator or a state, as described in
    /// `wits/kinds.hpp`. The members of `kind` are the defaults of its parameters. They may point to game data, which
    /// must outlive every behaviour that uses the type.
    template <class Kind>
    void addKind(const std::string& name, const Kind& kind = {}) {
        kinds[name] = detail::leafOf(kind);
    }

    /// Registers a behaviour tree or state machine under a name that an `asset` or a preset's `brain` can refer to.
    void addLogic(const std::string& name, TreeOrMachine source) { logic[name] = std::move(source); }

    /// Registers a C++ class as a brain that a preset's `brain` can refer to. The class needs a nested `State`, which
    /// follows the rules in `wits/kinds.hpp`, and `void think(Mind&, State&) const`, which is called on each AI tick.
    template <class Class>
    void addBrain(const std::string& name, Class brain = {}) {
        addLogic(name, Tree{{.kind = name, .code = detail::leafOf(detail::BrainKind<Class>{std::move(brain)})}});
    }

    /// Registers `T` as the component `name`, for scenes and `SetComponent`. See `wits/custom.hpp`.
    template <class T>
    void addComponent(const std::string& name) {
        extensions.components.push_back(detail::customTypeOf<T>(name));
    }

    /// Registers `T` as the command `name`, which always has an `entity`. `T` needs the function
    /// `std::optional<std::string> apply(Tick&) const`. It runs on the peer that has authority over the entity, with
    /// that entity's `Mind`, and returns the reason for rejecting the command or `std::nullopt`.
    template <class T>
    void addCommand(const std::string& name) {
        extensions.commands.push_back(detail::customTypeOf<T>(name));
        extensions.commands.back().apply = [](const void* command, Tick& tick) -> std::optional<std::string> {
            return static_cast<const T*>(command)->apply(tick);
        };
    }

    /// Registers `T` as the preset key `name`. The block is inherited, overridden and tuned key by key, so its field
    /// table should have no required keys.
    template <class T>
    void addPresetBlock(const std::string& name) {
        extensions.presetBlocks.push_back(detail::customTypeOf<T>(name));
    }

    /// The node types added by `addKind`.
    std::map<std::string, std::shared_ptr<const detail::Leaf>, std::less<>> kinds;
    /// The behaviours added by `addLogic` and `addBrain`.
    std::map<std::string, TreeOrMachine, std::less<>> logic;
    /// The names of the node types and brains that may run on the worker threads of `Host::jobs`. Such code must modify
    /// only its own `State`, its blackboard and its `Mind`. All other game code runs on the thread that calls
    /// `World::step`.
    std::set<std::string, std::less<>> threadSafe;
    /// The tactics that `component::Squad::tactic` can refer to: see `wits/tactics.hpp`.
    std::map<std::string, std::shared_ptr<const Tactic>, std::less<>> tactics;
    /// Lua support, set by `addScripts`: see `wits/scripts.hpp`.
    std::shared_ptr<const ScriptEngine> scripts;
    /// If set, scenes and the files that they refer to are read through this instead of from disk: see
    /// `wits/scene.hpp`.
    std::shared_ptr<const GameFiles> files;
    /// The types added by `addComponent`, `addCommand` and `addPresetBlock`.
    detail::Extensions extensions;
    /// Replaces the built-in score of target selection, which favours near enemies and attackers. It rates one of an
    /// NPC's enemies on each AI tick: higher is better, and an enemy with no positive score is never the target. An NPC
    /// prefers enemies that it can engage, and keeps its target until another scores 1.4 times as high. Add
    /// `"targetScorer"` to `threadSafe` if the function may run on worker threads.
    std::function<float(const Mind&, const Spot&)> targetScorer;
    /// The game's own tests for position queries, by name. Each measures one point for an NPC, on the thread that calls
    /// `World::step`. A query filters or scores the result, and `require` treats a positive result as true.
    std::map<std::string, std::function<float(const Mind&, const QuerySample&)>, std::less<>> queryTests;
};

struct Program;

/// A compiled behaviour tree or state machine. It is immutable, so any number of `Runner`s and threads can share it.
using Behavior = std::shared_ptr<const Program>;

/// Compiles a behaviour tree or state machine, using the node types and subtrees in `registry`. On failure, the result
/// lists every error. `file` is used only in diagnostics.
Result<Behavior> compile(const TreeOrMachine& source, const Registry& registry = {}, const std::string& file = {});
/// Parses and compiles the text of a `*.tree.json` or `*.machine.json` file.
Result<Behavior> compile(std::string_view json, const Registry& registry = {}, const std::string& file = {});

/// A node's last status: the result of its last tick, `aborted` if it was interrupted, or `none` if it has no result.
enum class Answer : std::uint8_t { success = 0, failure = 1, running = 2, aborted = 3, none = 4 };

/// Debugging information about one node. The string views are valid for as long as the `Behavior` exists.
struct NodeReport {
    /// The node's position: `0` is a tree's root and `0.2` its third child. In a state machine, the path starts with
    /// the state, as in `open/tree/0.2`.
    std::string_view path;
    /// The node type, such as `ai.sequence`.
    std::string_view kind;
    /// The node's `TreeNode::id`, or the name of a state.
    std::string_view id;
    /// The index of the node's parent in `Runner::report`. The root is its own parent.
    std::uint32_t parent = 0;
    Answer answer = Answer::none;
};

/// A behaviour instance: the execution state of one behaviour tree or state machine for one NPC. It shares ownership of
/// its `Behavior`. Only one thread may use it at a time.
class Runner {
public:
    /// Constructs an empty instance, whose `tick` returns failure.
    Runner() = default;
    /// Constructs an instance of `behavior`, and writes the behaviour's initial values for the keys that `blackboard`
    /// lacks. It keeps no reference to the blackboard.
    Runner(Behavior behavior, Blackboard& blackboard);

    /// Runs one tick and returns the root's status. A finished tree restarts on the next tick, and a state machine
    /// returns running. Returns failure if it is called from one of its own nodes, or if a node throws, in which case
    /// the exception goes to `Observer::threw`.
    Status tick(Tick& tick);
    /// Aborts all running nodes, and makes a state machine exit its state. If it is called from one of its own nodes,
    /// the abort is deferred until that tick ends.
    void abort(Tick& tick);
    /// Forces a state machine into `state`. Returns false if the behaviour is not a state machine, has no such state or
    /// is being ticked.
    bool force(Tick& tick, Symbol state, Symbol reason = {});
    /// Switches to a new version of the behaviour (hot reload). A state machine stays in its current state if that
    /// still exists. Anything else is aborted and restarts. Does nothing during a tick.
    void replace(Tick& tick, Behavior behavior);

    /// Returns a state machine's current state, or the label of a tree's active leaf. Empty if no leaf is running.
    [[nodiscard]] Symbol state() const;
    /// Returns the display label of a state machine's current state. For a tree, it is the same as `state`.
    [[nodiscard]] std::string_view label() const;
    /// Returns how long a state machine has been in its state at the time `now`. Zero for a tree, or before the first
    /// tick.
    [[nodiscard]] Duration timeInState(Duration now) const;
    /// Returns the last status of every node, in depth-first order.
    [[nodiscard]] std::vector<NodeReport> report() const;
    /// Returns the innermost running node, or `std::nullopt` if none is running.
    [[nodiscard]] std::optional<NodeReport> activeLeaf() const;
    /// Returns the behaviour that is being run, or null for an empty instance.
    [[nodiscard]] const Behavior& behavior() const { return behavior_; }

    /// Serialises the execution state together with `blackboard`.
    [[nodiscard]] std::vector<std::byte> save(const Blackboard& blackboard) const;
    /// Loads the output of `save` into this instance and `blackboard`. Fails, and changes nothing, if the data is
    /// damaged or belongs to a different behaviour, or if it is called during a tick.
    Result<> restore(std::span<const std::byte> saved, Blackboard& blackboard);

private:
    friend struct RunnerAccess;

    Behavior behavior_;
    std::vector<std::byte> memory_;
    bool ticking_ = false;
    bool abortAsked_ = false;
};

} // namespace wits
