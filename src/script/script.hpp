// Loads and validates a Lua file and the modules that it requires.
#pragma once

#include "brain/asset_store.hpp"
#include "script/hooks.hpp"
#include "script/sandbox/sandbox.hpp"

namespace wits::lua {

struct Runtime;

/// A loaded brain or module, with its own globals. It must not outlive its runtime.
struct Script {
    struct Subscription {
        Symbol event;
        Ref handler;
        bool madeInHook = false;
        /// Whether the handler declares `state`. It then runs once for each NPC with this brain, and otherwise once.
        bool takesState = false;
    };

    /// The name of its document, such as `scripts/brains/innkeeper.lua`.
    std::string name;
    /// The text of each document that the load asked for, or nothing for one that was missing.
    std::map<std::string, std::optional<std::string>> sources;
    /// Why `sources` failed to load. `table` and the members after it then come from the last successful load, if any.
    std::optional<Failure> failure;
    /// Whether the load failed because a required module is missing.
    bool lacksModule = false;

    /// The value that the file returned.
    Ref table;
    /// Its own copy of the `string` library, in which it may have defined methods.
    Ref stringLibrary;
    std::array<Ref, hookTraits.size()> hooks;
    int defaultTickMilliseconds = 0;
    /// In tiles, as is `hearingRange`. A module keeps this default, which applies to the leaves that call it.
    int perceptionRange = 16;
    int hearingRange = 0;
    std::vector<Subscription> subscriptions;

    [[nodiscard]] const Ref& hook(Hook which) const { return hooks[static_cast<std::size_t>(which)]; }
    [[nodiscard]] bool has(Hook which) const { return static_cast<bool>(hook(which)); }
    /// Returns whether the documents in `assets` differ from `sources`.
    [[nodiscard]] bool isStale(const brain::AssetStore& assets) const;
    /// Returns the first line of the script's own file whose code contains `word`, or else the last line.
    [[nodiscard]] std::uint32_t lineOf(std::string_view word) const;
};

/// Runs a document of `assets`, and makes its globals, modules and result read-only. Loading is deterministic.
Script loadScript(Runtime& runtime, const brain::AssetStore& assets, const std::string& name,
                  std::int64_t instructions);

/// Returns the document that `require(module)` loads: `NAME.lua`, unless `assets` has only `NAME/init.lua`. Returns
/// nothing for a name that could escape the scripts folder.
std::optional<std::string> modulePath(const brain::AssetStore& assets, std::string_view module);
/// Makes the functions that a script adds to its `string` library work as methods of strings.
void enableOwnStringMethods(lua_State* lua);

/// Returns the document that an `ai.script` leaf names: the brain with that id, or else a module.
std::string leafDocument(const brain::AssetStore& assets, const std::string& script);
/// Pushes the named function of the script's table and returns true, or pushes nothing and returns false.
bool pushFunction(lua_State* lua, const Script& script, const std::string& name);
/// Returns why an `ai.script` leaf could not call that function, or an empty string if it could.
std::string checkCall(Runtime& runtime, const brain::AssetStore& assets, const std::string& script,
                      const std::string& function);

/// Reads a brain's settings and hooks from the table on top of the stack. Returns the first error, if any.
std::optional<Failure> readBrain(lua_State* lua, Script& script);

/// Loads a file, and returns its errors and warnings.
Diagnostics checkScript(Runtime& runtime, const brain::AssetStore& assets, const std::string& name);

} // namespace wits::lua
