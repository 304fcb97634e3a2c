#pragma once

#include "script/keys.hpp"
#include "script/script.hpp"
#include "script/tile.hpp"
#include "wits/mind.hpp"
#include "wits/scripts.hpp"

#include <unordered_set>

namespace wits::lua {

struct ScriptInstance;
class LuaSystem;

/// The data of the hook or leaf call that is running for a character.
struct CallContext {
    ScriptInstance& instance;
    Mind& mind;
    Observer& observer;
    /// The character's tile and opponent at the start of the call. `ctx` is filled lazily, and shows these however late
    /// it is read.
    Tile tile;
    Entity combatant;
    /// The address of this call's `ctx` table.
    const void* ctxTable = nullptr;
    /// Whether `ctx.nearby` has been built in this call.
    bool listedNearby = false;
};

/// A sandbox with the Wits modules (`ai`, `mind` and so on) installed, and the state that their functions use.
struct Runtime {
    /// `given` must outlive the runtime. With a null `owner` it can only load and check files.
    Runtime(const ScriptOptions& given, LuaSystem* owner);

    static Runtime& of(lua_State* lua) { return *static_cast<Runtime*>(Sandbox::of(lua).context); }

    /// Runs `Sandbox::call` for a function of the script `running`.
    std::optional<Failure> call(Script& running, int arguments);
    /// Sends a line to the game's log. Does nothing during a replay or without a world.
    void log(const LogLine& line) const;

    const ScriptOptions& options;
    LuaSystem* const system;
    Sandbox sandbox;
    Keys keys{sandbox};
    Ref contextMetatable;
    /// The symbols that scripts have interned. Symbols are never freed, so their number is limited.
    std::unordered_set<std::string_view> symbols;

    // The call in progress.
    Script* script = nullptr;
    /// Set only while a file loads.
    const brain::AssetStore* assets = nullptr;
    /// Set only during a hook or a leaf.
    CallContext* current = nullptr;
};

} // namespace wits::lua
