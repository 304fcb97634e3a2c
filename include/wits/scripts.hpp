// Lua scripting for NPC brains. docs/scripts.md describes the API that scripts use.
#pragma once

#include "wits/host.hpp"
#include "wits/logic.hpp"

#include <functional>

namespace wits {

/// The context of one call from Lua to a `ScriptFunction`. It is valid only during that call.
struct ScriptCall {
    /// The call's arguments as JSON. A table whose keys are 1 to n becomes an array, and any other table an object.
    std::span<const Json> arguments;
    /// The NPC whose hook is running. Null in an `events.subscribe` handler that does not take `state`.
    Mind* mind = nullptr;
    /// The value of `WorldOptions::user`.
    void* user = nullptr;
};

/// A game function that Lua can call. A failed result raises a Lua error at the line of the call. Results are not
/// recorded: the function is called again during a replay, so it should be deterministic.
using ScriptFunction = std::function<Result<Json>(const ScriptCall&)>;
/// The functions of one Lua module, by name.
using ScriptModule = std::map<std::string, ScriptFunction>;

/// Options for `addScripts`.
struct ScriptOptions {
    /// The SQLite file in which the `memory` module persists. One background thread is started to write it. If it is
    /// empty, that data lasts only as long as its world.
    std::string memoryFile;
    /// An offset that is added to world time to give `ctx.now_ms`.
    std::int64_t epochMilliseconds = 0;
    /// Disables the sandbox, giving scripts `io`, `os`, `debug` and the rest of Lua. Scripts can then hang the game and
    /// break determinism.
    bool trusted = false;
    /// The game's own modules. Each becomes a Lua global, whose name must not already be in use. One that is called
    /// `world` replaces the built-in module.
    std::map<std::string, ScriptModule> modules;
    /// Receives scripts' log output, warnings about data that a snapshot omits, and failures to write `memoryFile`. It
    /// is called on the thread that is using the world, and never during a replay. If it is empty, messages go to the
    /// world's `Host::log`.
    std::function<void(const LogLine&)> log;
};

/// Enables Lua brains and the `ai.script` node type in worlds that are created with `registry`. Fails if a module's
/// name is taken or `memoryFile` is unusable. The last changes to `memoryFile` are written when every copy of the
/// registry, and every such world, has been destroyed.
Result<> addScripts(Registry& registry, ScriptOptions options = {});

} // namespace wits
