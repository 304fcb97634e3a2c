// Loading a Lua file with all that it requires.
#pragma once

#include "brain/asset_store.hpp"
#include "script/hooks.hpp"
#include "script/sandbox/sandbox.hpp"

namespace wits::lua {

struct Runtime;

/// A brain or a module as it was loaded, with globals of its own. It must not outlive its runtime.
struct Script {
    struct Subscription {
        Symbol event;
        Ref handler;
        bool madeInHook = false;
    };

    /// Of its document, such as `scripts/brains/innkeeper.lua`.
    std::string name;
    /// The text of each document that loading asked for; nothing for one that was missing.
    std::map<std::string, std::optional<std::string>> sources;
    /// Why those did not load. What follows is then from the last that did, if any has.
    std::optional<Failure> failure;
    /// It failed for want of a module.
    bool lacksModule = false;

    /// What the file returned.
    Ref table;
    std::array<Ref, hookTraits.size()> hooks;
    int defaultTickMilliseconds = 0;
    /// A module has this one, for the leaves that call it.
    int perceptionRange = 16;
    int hearingRange = 0;
    std::vector<Subscription> subscriptions;

    [[nodiscard]] const Ref& hook(Hook which) const { return hooks[static_cast<std::size_t>(which)]; }
    [[nodiscard]] bool has(Hook which) const { return static_cast<bool>(hook(which)); }
    /// Whether the library's documents differ from its `sources`.
    [[nodiscard]] bool isStale(const brain::AssetStore& assets) const;
    /// The first line of its own file that has `word`, or else the last.
    [[nodiscard]] std::uint32_t lineOf(std::string_view word) const;
};

/// Runs a file of the library's, and makes what it leaves behind read-only. The same documents give the same script.
Script loadScript(Runtime& runtime, const brain::AssetStore& assets, const std::string& name,
                  std::int64_t instructions);

/// The document that `require(module)` means; nothing for a name that could lead out of the scripts folder.
std::optional<std::string> modulePath(std::string_view module);

/// The document that an `ai.script` leaf means: a brain with that id, or else a module.
std::string leafDocument(const brain::AssetStore& assets, const std::string& script);
/// Pushes a function of the script's table and answers true, or pushes nothing.
bool pushFunction(lua_State* lua, const Script& script, const std::string& name);
/// Why such a leaf could not call that function, or nothing.
std::string checkCall(Runtime& runtime, const brain::AssetStore& assets, const std::string& script,
                      const std::string& function);

/// Takes a brain's settings and hooks from the table on top, and answers with what is wrong with them: contract.cpp
std::optional<Failure> readBrain(lua_State* lua, Script& script);

/// All that is wrong with a file, and what is unwise in it.
Diagnostics checkScript(Runtime& runtime, const brain::AssetStore& assets, const std::string& name);

} // namespace wits::lua
