#pragma once

#include "core/archive.hpp"
#include "logic/program.hpp"

namespace wits {

/// Saves and loads runners. Their memory goes as its bytes, beside a description of how it is laid out, so that it can
/// be fitted to a later version of the library or of the game.
struct RunnerAccess {
    static constexpr auto memory = &Runner::memory_;

    /// Null if there is none; the archive is then lacking.
    using Find = std::function<Behavior(const std::string& name)>;
    /// Told of a runner, by its index, whose behavior has changed while the archive is `adapting`. Answers with its
    /// blackboard.
    using Restart = std::function<Blackboard&(std::size_t index)>;

    static void serialize(Columns<Runner>& runners, const Find& find, const Restart& restart);

    /// Aborts all that is running, but leaves a machine in its state.
    static void pause(Runner& runner, Tick& tick);

    static std::string layoutOf(const Program& program);
};

} // namespace wits
