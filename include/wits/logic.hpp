// Compiling and running trees and machines. None of this needs a world.
#pragma once

#include "wits/trees.hpp"

#include <cstddef>
#include <map>
#include <set>

namespace wits {

namespace detail {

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

/// A game's code, by name.
class Registry {
public:
    /// Registers an action, a condition or a state kind: see `wits/kinds.hpp`. The members of `kind` are the defaults
    /// of its parameters, and may point at the game's own data.
    template <class Kind>
    void addKind(const std::string& name, Kind kind = {}) {
        kinds[name] = detail::leafOf(std::move(kind));
    }

    /// Registers a tree or machine, for an `asset` or a preset's `brain` to name.
    void addLogic(const std::string& name, TreeOrMachine source) { logic[name] = std::move(source); }

    /// Registers a plain class for a preset's `brain` to name. It has `void think(Mind&, State&) const`, and a `State`
    /// that follows the rules for a kind's.
    template <class Class>
    void addBrain(const std::string& name, Class brain = {}) {
        addLogic(name, Tree{{.kind = name, .code = detail::leafOf(detail::BrainKind<Class>{std::move(brain)})}});
    }

    std::map<std::string, std::shared_ptr<const detail::Leaf>, std::less<>> kinds;
    std::map<std::string, TreeOrMachine, std::less<>> logic;
    /// The kinds and brains that may think on the threads that a `Host` lends. Such code changes nothing but its own
    /// `State`, its blackboard and its `Mind`. All other code runs on the thread that steps.
    std::set<std::string, std::less<>> threadSafe;
    /// For a squad's `tactic` to name: see `wits/tactics.hpp`.
    std::map<std::string, std::shared_ptr<const Tactic>, std::less<>> tactics;
    /// Set by `addScripts`: see `wits/scripts.hpp`.
    std::shared_ptr<const ScriptEngine> scripts;
    /// Where scenes, and all that they name, are read from in place of the disk: see `wits/scene.hpp`.
    std::shared_ptr<const GameFiles> files;
};

struct Program;

/// A compiled tree or machine. It never changes, so any number of runners and threads can share it.
using Behavior = std::shared_ptr<const Program>;

/// Lists every problem at once. `file` names the source in diagnostics.
Result<Behavior> compile(const TreeOrMachine& source, const Registry& registry = {}, const std::string& file = {});
/// The same for the text of a `*.tree.json` or `*.machine.json` file.
Result<Behavior> compile(std::string_view json, const Registry& registry = {}, const std::string& file = {});

/// What a node answered when it was last ticked.
enum class Answer : std::uint8_t { success = 0, failure = 1, running = 2, aborted = 3, none = 4 };

/// Its texts last as long as the behavior.
struct NodeReport {
    /// `0` for a tree's root and `0.2` for its third child; in a machine, such as `open/tree/0.2`.
    std::string_view path;
    std::string_view kind;
    std::string_view id;
    /// Its index in the report; the root is its own parent.
    std::uint32_t parent = 0;
    Answer answer = Answer::none;
};

/// One character's place in a behavior.
class Runner {
public:
    /// One that has nothing to run, and fails.
    Runner() = default;
    /// Writes the behavior's first values for the keys that `blackboard` lacks.
    Runner(Behavior behavior, Blackboard& blackboard);

    /// A finished tree starts again on the next tick. A machine always answers running.
    Status tick(Tick& tick);
    /// Aborts whatever is running; a machine leaves its state. Called from a node, it waits for that tick to end.
    void abort(Tick& tick);
    /// Puts a machine into a state, and answers false if it has none of that name or is in mid-tick.
    bool force(Tick& tick, Symbol state, Symbol reason = {});
    /// Changes over to a new version of the behavior. A machine stays in its state if that still exists.
    void replace(Tick& tick, Behavior behavior);

    /// A machine's state, or the label of a tree's active leaf.
    [[nodiscard]] Symbol state() const;
    [[nodiscard]] std::string_view label() const;
    [[nodiscard]] Duration timeInState(Duration now) const;
    [[nodiscard]] std::vector<NodeReport> report() const;
    /// The innermost running node.
    [[nodiscard]] std::optional<NodeReport> activeLeaf() const;
    [[nodiscard]] const Behavior& behavior() const { return behavior_; }

    /// Together with the blackboard that it runs on.
    [[nodiscard]] std::vector<std::byte> save(const Blackboard& blackboard) const;
    /// Takes a save from a runner of the same behavior. On failure nothing changes.
    Result<> restore(std::span<const std::byte> saved, Blackboard& blackboard);

private:
    friend struct RunnerMemory;

    Behavior behavior_;
    std::vector<std::byte> memory_;
    bool ticking_ = false;
    bool abortAsked_ = false;
};

} // namespace wits
