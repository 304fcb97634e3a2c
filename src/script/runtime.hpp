#pragma once

#include "script/keys.hpp"
#include "script/script.hpp"
#include "script/tile.hpp"
#include "wits/mind.hpp"
#include "wits/scripts.hpp"

#include <unordered_set>

namespace wits::lua {

struct Actor;
class Troupe;

/// One call of a character's hook or leaf.
struct Turn {
    Actor& actor;
    Mind& mind;
    Observer& observer;
    /// As the call began, which is how `ctx` shows them however late it is read.
    Tile tile;
    Entity combatant;
    /// The address of its `ctx`.
    const void* context = nullptr;
    bool listedNearby = false;
};

/// A sandbox with the modules in it, and what their functions can reach.
struct Runtime {
    /// `given` must outlive it. With no troupe it can only load files.
    Runtime(const ScriptOptions& given, Troupe* owner);

    static Runtime& of(lua_State* lua) { return *static_cast<Runtime*>(Sandbox::of(lua).context); }

    /// `Sandbox::call`, for a function of that script.
    std::optional<Failure> call(Script& running, int arguments);
    void log(const LogLine& line) const;

    const ScriptOptions& options;
    Troupe* const troupe;
    Sandbox sandbox;
    Keys keys{sandbox};
    Ref contextMetatable;
    /// Those that scripts have made. A symbol is never freed, so these are counted.
    std::unordered_set<std::string_view> symbols;

    // What is under way.
    Script* script = nullptr;
    /// Only while a file loads.
    const brain::AssetStore* assets = nullptr;
    /// Only in a hook or a leaf.
    Turn* turn = nullptr;
};

} // namespace wits::lua
