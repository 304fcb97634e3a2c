#pragma once

#include "core/archive.hpp"
#include "logic/program.hpp"

namespace wits {

/// The library's access to a runner's internals. `Runner` befriends this struct, so the operations that need its
/// private members, and are not public API, are gathered here.
struct RunnerAccess {
    static constexpr auto memory = &Runner::memory_;

    /// Returns the behaviour with that name. If there is none, it returns null and the archive has a missing
    /// definition.
    using Find = std::function<Behavior(const std::string& name)>;
    /// Called with the index of a runner whose behaviour has changed, while the archive is `adapting`. Returns that
    /// runner's blackboard.
    using Restart = std::function<Blackboard&(std::size_t index)>;

    /// Saves or loads runners. Loading migrates their memory to the current version of each behaviour.
    static void serialize(Columns<Runner>& runners, const Find& find, const Restart& restart);

    /// Aborts all running nodes, but leaves a state machine in its current state.
    static void pause(Runner& runner, Tick& tick);

    /// Returns the outermost running state machine inside a behaviour tree, or `noNode`.
    static logic::NodeIndex nestedMachine(const Runner& runner) {
        const Program* program = runner.behavior_.get();
        const bool mayHaveOne = program != nullptr && !program->machines.empty() && !program->isMachine();
        return mayHaveOne ? findRunningMachine(runner) : logic::noNode;
    }
    static logic::NodeIndex findRunningMachine(const Runner& runner);

    /// Returns the value for `Program::layout`.
    static std::string layoutOf(const Program& program);
};

} // namespace wits
