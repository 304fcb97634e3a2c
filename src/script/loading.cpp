// Loads a script into its own environment, with sandboxed versions of `load` and `require`.
#include "brain/script_system.hpp"
#include "core/encoding.hpp"
#include "core/text.hpp"
#include "script/runtime.hpp"
#include "script/sandbox/tables.hpp"

#include <fmt/format.h>

namespace wits::lua {
namespace {

constexpr const char* returnsNothing = "a script must end by returning its table; is the file cut short?";

std::optional<std::string_view> sourceIn(const brain::AssetStore& assets, const std::string& name) {
    const auto found = assets.documents().find(name);
    return found != assets.documents().end() ? std::optional(found->second.json.text()) : std::nullopt;
}

/// Pushes the compiled chunk, with the table at `globals` as its environment, and returns true. On a syntax error,
/// pushes the message and returns false.
bool compile(lua_State* lua, std::string_view text, const std::string& chunkName, int globals) {
    const char* mode = Sandbox::of(lua).trusted ? "bt" : "t";
    if (luaL_loadbufferx(lua, text.data(), text.size(), chunkName.c_str(), mode) != LUA_OK) return false;
    lua_pushvalue(lua, globals);
    if (lua_setupvalue(lua, -2, 1) == nullptr) lua_pop(lua, 1);
    return true;
}

/// Implements `load`. Its upvalue is the script's globals.
int loadText(lua_State* lua) {
    const std::string_view text = textArgument(lua, 1);
    charge(lua, 100 + text.size());
    if (compile(lua, text, "=load", lua_isnone(lua, 4) ? lua_upvalueindex(1) : 4)) return 1;
    lua_pushnil(lua);
    lua_insert(lua, -2);
    return 2;
}

/// Returns a module's path without `.lua` or `/init.lua`, or nothing for a name that could escape the scripts folder.
std::optional<std::string> moduleStem(std::string_view module) {
    std::string path(module);
    std::ranges::replace(path, '.', '/');
    const bool escapes = path.empty() || path.starts_with('/') || path.ends_with('/') ||
                         path.find("//") != std::string::npos || path.find_first_of("\\:\0", 0, 3) != std::string::npos;
    return escapes || path.size() > 200 ? std::nullopt : std::optional("scripts/" + path);
}

/// Returns the name by which `require` finds a document.
std::string moduleNameOf(std::string_view path) {
    if (path.starts_with("scripts/")) path.remove_prefix(path.find('/') + 1);
    std::string name(path.substr(0, path.rfind(path.ends_with("/init.lua") ? '/' : '.')));
    std::ranges::replace(name, '/', '.');
    return name;
}

/// Runs the module that `require` was called with, and pushes its result.
void runModule(lua_State* lua, const std::string& stem) {
    Runtime& runtime = Runtime::of(lua);
    if (runtime.assets == nullptr) raise(lua, "a module must first be required while the file loads, not in a hook");
    const std::string path = *modulePath(*runtime.assets, textAt(lua, 1));
    const std::optional<std::string_view> text = sourceIn(*runtime.assets, path);
    // A file that appears under the other name may change which one is loaded.
    for (const std::string& each : {stem + ".lua", stem + "/init.lua"})
        runtime.script->sources[each] = sourceIn(*runtime.assets, each);
    runtime.script->lacksModule = !text;
    if (!text) raise(lua, fmt::format("there is no module {}", inQuotes(path)));
    charge(lua, text->size() / Sandbox::bytesPerInstruction);
    if (!compile(lua, *text, "@" + path, lua_upvalueindex(1))) lua_error(lua);
    lua_pushvalue(lua, 1);
    push(lua, path);
    lua_call(lua, 2, 1);
    if (!isTrue(lua, -1)) raise(lua, fmt::format("{}: {}", inQuotes(path), returnsNothing));
}

/// Implements `require`. Its upvalues are the script's globals, its loaded modules by `moduleStem` (false while one is
/// loading), and the standard `require` if the script is trusted.
int requireModule(lua_State* lua) {
    const std::optional<std::string> stem = moduleStem(textArgument(lua, 1));
    const int known = stem ? lua_getfield(lua, lua_upvalueindex(2), stem->c_str()) : LUA_TNIL;
    if (known != LUA_TNIL && !isTrue(lua, -1)) raise(lua, inQuotes(*stem + ".lua") + " requires itself");
    if (known != LUA_TNIL) return 1;

    const brain::AssetStore* assets = Runtime::of(lua).assets;
    const bool isInProject = stem && assets != nullptr && sourceIn(*assets, *modulePath(*assets, textAt(lua, 1)));
    if (lua_isfunction(lua, lua_upvalueindex(3)) && !isInProject) {
        lua_pushvalue(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 1);
        return 1;
    }
    if (!stem) raise(lua, inQuotes(textAt(lua, 1)) + R"( is not a module in the scripts folder, such as "lib.talk")");
    const auto popIntoModules = [&] { lua_setfield(lua, lua_upvalueindex(2), stem->c_str()); };
    push(lua, false);
    popIntoModules();
    runModule(lua, *stem);
    lua_pushvalue(lua, -1);
    popIntoModules();
    return 1;
}

/// Looks up a string method that the standard library lacks in the running script's copy of that library.
int findOwnStringMethod(lua_State* lua) {
    const Script* script = Runtime::of(lua).script;
    if (script == nullptr || !script->stringLibrary) return 0;
    script->stringLibrary.push(lua);
    pushContents(lua, -1);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    return 1;
}

/// Pushes a new table of globals, and then the table of modules that its `require` fills.
void pushEnvironment(lua_State* lua) {
    Sandbox::of(lua).globals.push(lua);
    pushCopy(lua, -1);
    lua_remove(lua, -2);
    const int globals = lua_gettop(lua);
    lua_pushvalue(lua, globals);
    lua_setfield(lua, globals, "_G");
    // A script may extend its own copies of the standard libraries while it loads.
    for (const char* library : {LUA_COLIBNAME, LUA_MATHLIBNAME, LUA_STRLIBNAME, LUA_TABLIBNAME, LUA_UTF8LIBNAME}) {
        lua_getfield(lua, globals, library);
        pushContents(lua, -1);
        pushCopy(lua, -1);
        lua_setfield(lua, globals, library);
        lua_pop(lua, 2);
    }
    lua_pushvalue(lua, globals);
    lua_pushcclosure(lua, loadText, 1);
    lua_setfield(lua, globals, "load");
    lua_newtable(lua);
    lua_pushvalue(lua, globals);
    lua_pushvalue(lua, globals + 1);
    lua_getfield(lua, globals, "require");
    lua_pushcclosure(lua, requireModule, 3);
    lua_setfield(lua, globals, "require");
}

/// Runs the script's file. On success, leaves the globals, the modules and the file's result on the main stack.
std::optional<Failure> runFile(Runtime& runtime, const brain::AssetStore& assets, Script& script) {
    lua_State* lua = runtime.sandbox.main();
    const std::optional<std::string_view> text = sourceIn(assets, script.name);
    script.sources[script.name] = text;
    if (!text) return Failure{script.name, 0, "there is no such script"};
    pushEnvironment(lua);
    lua_getfield(lua, -2, LUA_STRLIBNAME);
    script.stringLibrary = runtime.sandbox.popRef(lua);
    if (!compile(lua, *text, "@" + script.name, lua_gettop(lua) - 1)) {
        Failure failure{script.name, 1};
        parseMessage(failure, sanitizeUtf8(textAt(lua, -1)));
        return failure;
    }
    push(lua, moduleNameOf(script.name));
    push(lua, script.name);
    lua_xmove(lua, runtime.sandbox.stack(), 3);
    runtime.assets = &assets;
    std::optional<Failure> failure = runtime.call(script, 2);
    runtime.assets = nullptr;
    if (failure) return failure;
    lua_xmove(runtime.sandbox.stack(), lua, 1);
    const bool isBrain = script.name.starts_with(brain::brainsFolder);
    if (isBrain ? !lua_istable(lua, -1) : !isTrue(lua, -1))
        return Failure{script.name, script.lineOf({}), returnsNothing};
    return isBrain ? readBrain(lua, script) : std::nullopt;
}

} // namespace

std::optional<std::string> modulePath(const brain::AssetStore& assets, std::string_view module) {
    const std::optional<std::string> stem = moduleStem(module);
    if (!stem) return std::nullopt;
    return *stem + (!sourceIn(assets, *stem + ".lua") && sourceIn(assets, *stem + "/init.lua") ? "/init.lua" : ".lua");
}

void enableOwnStringMethods(lua_State* lua) {
    lua_pushliteral(lua, "");
    luaL_getmetafield(lua, -1, "__index");
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, findOwnStringMethod);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 2);
}

Script loadScript(Runtime& runtime, const brain::AssetStore& assets, const std::string& name,
                  std::int64_t instructions) {
    Sandbox& sandbox = runtime.sandbox;
    lua_State* lua = sandbox.main();
    const int top = lua_gettop(lua);
    sandbox.heap.setOwner(sharedOwner);
    sandbox.budget = {.instructions = instructions};
    sandbox.rng = {};
    Script script{name};
    script.failure = runFile(runtime, assets, script);
    if (script.failure) {
        lua_settop(lua, top);
        return {name, std::move(script.sources), std::move(script.failure), script.lacksModule};
    }
    pushCopy(lua, top + 2); // A copy, because `require` needs the original unfrozen.
    for (const int index : {top + 1, top + 3, top + 4}) freezeDeeply(lua, index);
    lua_pop(lua, 1);
    script.table = sandbox.popRef(lua);
    lua_settop(lua, top);
    return script;
}

bool Script::isStale(const brain::AssetStore& assets) const {
    return std::ranges::any_of(sources, [&](const auto& each) { return sourceIn(assets, each.first) != each.second; });
}

std::uint32_t Script::lineOf(std::string_view word) const {
    const std::optional<std::string>& text = sources.at(name);
    const std::vector<std::string_view> lines = splitLines(text ? *text : std::string_view());
    std::uint32_t line = 1;
    const auto mentions = [&](std::string_view each) {
        return !word.empty() && each.substr(0, each.find("--")).find(word) != std::string_view::npos;
    };
    while (line < lines.size() && !mentions(lines[line - 1])) ++line;
    return line;
}

} // namespace wits::lua
