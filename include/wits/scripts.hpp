// Lua brains. docs/scripts.md describes what a script may do.
#pragma once

#include "wits/host.hpp"
#include "wits/logic.hpp"

#include <functional>

namespace wits {

/// One call from a script to a function of the game's.
struct ScriptCall {
    /// A table whose keys are 1 to n is an array, and any other an object.
    std::span<const Json> arguments;
    /// The character whose hook is running; null in a function given to `events.subscribe`.
    Mind* mind = nullptr;
    /// `WorldOptions::user`.
    void* user = nullptr;
};

/// An error becomes a Lua error at the line of the call. Like a node kind, it runs again in a replay.
using ScriptFunction = std::function<Result<Json>(const ScriptCall&)>;
using ScriptModule = std::map<std::string, ScriptFunction>;

struct ScriptOptions {
    /// The SQLite file of the `memory` module, which one thread is started to write. With none, memory lasts for as
    /// long as its world.
    std::string memoryFile;
    /// Added to world time, to give `ctx.now_ms`.
    std::int64_t epochMilliseconds = 0;
    /// Gives scripts `io`, `os`, `debug` and the rest of Lua, with which they can hang the game and differ between
    /// runs.
    bool trusted = false;
    /// The game's own, each a global of that name.
    std::map<std::string, ScriptModule> modules;
    /// Told what scripts log, what a snapshot has to leave out, and when the durable memory cannot be written. It is
    /// called on whichever thread is using the world, and never during a replay. Without it, a world's `Host::log` is
    /// told.
    std::function<void(const LogLine&)> log;
};

/// Lets the worlds that are made with `registry` run Lua brains, and their trees use the `ai.script` kind. The last
/// changes to the durable memory are written when the last copy of the registry, and of those worlds, is gone.
Result<> addScripts(Registry& registry, ScriptOptions options = {});

} // namespace wits
