// Resolves and validates the script and the function that an `ai.script` leaf names.
#include "brain/script_system.hpp"
#include "core/text.hpp"
#include "script/runtime.hpp"
#include "script/sandbox/tables.hpp"

#include <fmt/format.h>

namespace wits::lua {
namespace {

/// Returns the name that a leaf would use for each script.
std::vector<std::string> leafNames(const brain::AssetStore& assets) {
    constexpr std::string_view root = "scripts/";
    std::vector<std::string> names;
    for (const auto& [path, document] : assets.documents()) {
        if (!brain::isScript(path) || !path.starts_with(root)) continue;
        const std::size_t first = path.starts_with(brain::brainsFolder) ? brain::brainsFolder.size() : root.size();
        std::ranges::replace(names.emplace_back(path, first, path.rfind('.') - first), '/', '.');
    }
    return names;
}

std::vector<std::string> functionNames(lua_State* lua, const Script& script) {
    std::vector<std::string> names;
    const int top = lua_gettop(lua);
    script.table.push(lua);
    pushContents(lua, -1);
    for (lua_pushnil(lua); lua_istable(lua, top + 2) && lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        if (isText(lua, -2) && lua_isfunction(lua, -1)) names.emplace_back(textAt(lua, -2));
    }
    lua_settop(lua, top);
    std::ranges::sort(names);
    return names;
}

std::string suggestAmong(std::string_view word, const std::vector<std::string>& names) {
    return suggest(word, std::vector<std::string_view>(names.begin(), names.end()));
}

} // namespace

std::string leafDocument(const brain::AssetStore& assets, const std::string& script) {
    const std::string asBrain = std::string(brain::brainsFolder) + script + ".lua";
    return assets.contains(asBrain) ? asBrain : modulePath(assets, script).value_or(script);
}

bool pushFunction(lua_State* lua, const Script& script, const std::string& name) {
    const int top = lua_gettop(lua);
    script.table.push(lua);
    pushContents(lua, -1);
    push(lua, name);
    const bool found = lua_istable(lua, -2) && lua_rawget(lua, -2) == LUA_TFUNCTION;
    lua_replace(lua, top + 1);
    lua_settop(lua, found ? top + 1 : top);
    return found;
}

std::string checkCall(Runtime& runtime, const brain::AssetStore& assets, const std::string& script,
                      const std::string& function) {
    const std::string name = leafDocument(assets, script);
    if (!brain::isScript(name) || !assets.contains(name))
        return fmt::format("there is no script called {}{}", inQuotes(script), suggestAmong(script, leafNames(assets)));
    for (const Diagnostic& each : checkScript(runtime, assets, name)) {
        if (each.severity == Severity::error)
            return fmt::format("its script does not load: {}:{}: {}", each.file, each.place.line, each.message);
    }
    const Script code = loadScript(runtime, assets, name, assets.scriptSettings.instructionBudget);
    if (code.failure) return "its script does not load: " + code.failure->message; // A module is missing.
    const std::vector<std::string> functions = functionNames(runtime.sandbox.main(), code);
    if (std::ranges::binary_search(functions, function)) return {};
    return fmt::format("{} returns no function called {}{}", inQuotes(name), inQuotes(function),
                       suggestAmong(function, functions));
}

} // namespace wits::lua
