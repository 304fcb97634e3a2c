// Validates the table that a brain's file returns, and warns of likely mistakes.
#include "brain/script_system.hpp"
#include "core/text.hpp"
#include "model/event_table.hpp"
#include "script/runtime.hpp"
#include "script/sandbox/shared_writes.hpp"
#include "script/sandbox/tables.hpp"
#include "script/tile.hpp"

#include <fmt/format.h>

namespace wits::lua {
namespace {

bool isBrainId(std::string_view id) {
    return !id.empty() && id.front() != '_' && id.front() != '-' &&
           id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string_view::npos;
}

/// Pushes a field of the table on top of the stack. It runs no metamethod, because no budget applies here.
int pushRawField(lua_State* lua, const char* key) {
    push(lua, key);
    return lua_rawget(lua, -2);
}

bool readInteger(lua_State* lua, const char* key, int min, int max, int& value) {
    int isInteger = 0;
    const lua_Integer given = pushRawField(lua, key) == LUA_TNUMBER ? lua_tointegerx(lua, -1, &isInteger) : 0;
    lua_pop(lua, 1);
    value = static_cast<int>(given);
    return isInteger != 0 && given >= min && given <= max;
}

/// Finds the keys that start with "on_" but name no hook, and so would never be called.
std::vector<Failure> misspeltHooks(lua_State* lua, const Script& script) {
    std::vector<std::string_view> known;
    known.reserve(hookTraits.size());
    for (const HookTraits& each : hookTraits) known.emplace_back(each.name);
    std::vector<Failure> found;
    const int top = lua_gettop(lua);
    script.table.push(lua);
    pushContents(lua, -1);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        const std::string_view key = isText(lua, -2) ? textAt(lua, -2) : "";
        if (!key.starts_with("on_") || std::ranges::count(known, key) > 0) continue;
        found.push_back({script.name, script.lineOf(key), inQuotes(key) + " is not a hook" + suggest(key, known)});
    }
    lua_settop(lua, top);
    return found;
}

/// A script may subscribe to any name that it emits, so only a near miss of an event type is reported.
std::vector<Failure> misspeltSubscriptions(const Script& script) {
    std::vector<std::string_view> known;
    for (const EventDeclaration& each : eventDeclarations()) known.push_back(each.name);
    std::vector<Failure> found;
    for (const Script::Subscription& each : script.subscriptions) {
        const std::string_view name = each.event.text();
        if (const std::string hint = didYouMean(name, known); std::ranges::count(known, name) == 0 && !hint.empty())
            found.push_back({script.name, script.lineOf(name), inQuotes(name) + " is not a built-in event" + hint});
    }
    return found;
}

std::vector<Failure> sharedWrites(lua_State* lua, const Script& script) {
    lua_newtable(lua);
    script.table.push(lua);
    lua_rawseti(lua, -2, 1);
    for (const Script::Subscription& each : script.subscriptions) {
        each.handler.push(lua);
        lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
    }
    std::vector<Failure> found = popSharedWrites(lua);
    for (Failure& each : found) {
        each.message = fmt::format("this assigns the file-level local {}, which every character shares and no "
                                   "snapshot holds; use state",
                                   inQuotes(each.message));
    }
    return found;
}

} // namespace

std::optional<Failure> readBrain(lua_State* lua, Script& script) {
    const auto invalid = [&](const char* key, std::string_view rule) {
        return Failure{script.name, script.lineOf(key), fmt::format("the brain's {} must be {}", key, rule)};
    };
    const std::string_view id = brain::brainIdOf(script.name);
    if (!isBrainId(id))
        return Failure{script.name, 1, inQuotes(id) + " cannot name a brain: it must match [a-z0-9][a-z0-9_-]*"};
    const bool named = pushRawField(lua, "id") == LUA_TSTRING && textAt(lua, -1) == id;
    lua_pop(lua, 1);
    if (!named) return invalid("id", inQuotes(id) + ", the name of its file");
    if (!readInteger(lua, "default_tick_ms", 1, INT32_MAX, script.defaultTickMilliseconds))
        return invalid("default_tick_ms", "a whole number of milliseconds, above 0");
    for (const auto& [key, range] :
         {std::pair{"perception_range", &script.perceptionRange}, {"hearing_range", &script.hearingRange}}) {
        if (!readInteger(lua, key, 0, maxRange, *range))
            return invalid(key, fmt::format("a whole number of tiles from 0 to {}", maxRange));
    }
    for (std::size_t index = 0; index < hookTraits.size(); ++index) {
        const int type = pushRawField(lua, hookTraits[index].name);
        script.hooks[index] = Sandbox::of(lua).popRef(lua);
        if (type != LUA_TFUNCTION && (type != LUA_TNIL || static_cast<Hook>(index) == Hook::think))
            return invalid(hookTraits[index].name, "a function");
    }
    return {};
}

Diagnostics checkScript(Runtime& runtime, const brain::AssetStore& assets, const std::string& name) {
    const component::Settings::Scripts& settings = assets.scriptSettings;
    const Script script = loadScript(runtime, assets, name, settings.instructionBudget);
    const bool isBrain = name.starts_with(brain::brainsFolder);
    Diagnostics found;
    const auto add = [&](Severity severity, const Failure& each) {
        const auto document = assets.documents().find(each.file);
        const std::string& file = document != assets.documents().end() ? document->second.file : each.file;
        found.add({severity, file, {each.line, 1}, each.message});
    };
    if (script.failure) {
        if (isBrain || !script.lacksModule) add(Severity::error, *script.failure);
        return found;
    }
    const int tick = script.defaultTickMilliseconds;
    if (isBrain && (tick < settings.minTickMilliseconds || tick > settings.maxTickMilliseconds)) {
        add(Severity::error, {name, script.lineOf("default_tick_ms"),
                              fmt::format("the brain's default_tick_ms must be from {} to {}, and is {}",
                                          settings.minTickMilliseconds, settings.maxTickMilliseconds, tick)});
    }
    lua_State* lua = runtime.sandbox.main();
    for (const Failure& each : sharedWrites(lua, script)) add(Severity::warning, each);
    for (const Failure& each : isBrain ? misspeltHooks(lua, script) : std::vector<Failure>())
        add(Severity::warning, each);
    for (const Failure& each : misspeltSubscriptions(script)) add(Severity::warning, each);
    found.sort();
    return found;
}

} // namespace wits::lua
