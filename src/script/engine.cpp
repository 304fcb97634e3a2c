// Implements `addScripts`, which registers the Lua engine and the `ai.script` node type.
#include "core/catch_all.hpp"
#include "core/text.hpp"
#include "script/lua_system.hpp"

namespace wits::lua {
namespace {

class LuaEngine final : public ScriptEngine {
public:
    LuaEngine(ScriptOptions options, std::unique_ptr<MemoryFile> file)
        : options_(std::move(options)), file_(std::move(file)) {}

    LuaEngine(const LuaEngine&) = delete;
    LuaEngine& operator=(const LuaEngine&) = delete;

    ~LuaEngine() override {
        if (!file_) return;
        for (const LogLine& line : file_->close()) {
            if (options_.log) options_.log(line);
        }
    }

    [[nodiscard]] Diagnostics problemsOf(const std::string& name, const brain::AssetStore& assets) const override {
        if (name.ends_with(".d.lua")) return {}; // Type annotations for editors.
        Runtime runtime(options_, nullptr);
        return checkScript(runtime, assets, name);
    }

    [[nodiscard]] std::string validateCall(const std::string& script, const std::string& function,
                                           const brain::AssetStore& assets) const override {
        Runtime runtime(options_, nullptr);
        return checkCall(runtime, assets, script, function);
    }

    [[nodiscard]] std::unique_ptr<brain::ScriptSystem>
    open(const brain::ScriptDependencies& dependencies) const override {
        return std::make_unique<LuaSystem>(dependencies, options_, file_.get());
    }

private:
    ScriptOptions options_;
    std::unique_ptr<MemoryFile> file_;
};

struct ScriptLeaf {
    std::string script;
    std::string function;
    Json arguments;

    Status tick(Tick& tick) const {
        return tick.mind != nullptr ? tick.mind->callScript(script, function, arguments) : Status::failure;
    }
};

void describe(Fields& f, ScriptLeaf& leaf) {
    f.need("script", leaf.script, "The id of a Lua brain, or a module name as passed to `require`");
    f.need("function", leaf.function, "The name of a function in the table that the script returns");
    f.add("arguments", leaf.arguments, "A value passed to the function after `ctx` and `state`");
}

Diagnostics checkModuleNames(const ScriptOptions& options) {
    const ScriptOptions plain{.trusted = options.trusted};
    const Runtime runtime(plain, nullptr);
    lua_State* lua = runtime.sandbox.main();
    runtime.sandbox.globals.push(lua);
    for (const auto& [name, module] : options.modules) {
        if (name == "world") continue; // Games had modules of that name before Wits did, so theirs replaces ours.
        if (lua_getfield(lua, -1, name.c_str()) != LUA_TNIL || name == "require" || name == "load" || name == "_G")
            return makeError("a game's module cannot be called " + inQuotes(name) + ", which scripts already have");
        lua_pop(lua, 1);
    }
    return {};
}

} // namespace
} // namespace wits::lua

namespace wits {

Result<> addScripts(Registry& registry, ScriptOptions options) {
    if (Diagnostics problems = lua::checkModuleNames(options); !problems.empty()) return problems;
    Result<std::unique_ptr<lua::MemoryFile>> file =
        options.memoryFile.empty() ? std::unique_ptr<lua::MemoryFile>() : lua::MemoryFile::open(options.memoryFile);
    if (!file) return file.diagnostics();
    // An exception from the log itself is dropped, because there is nowhere left to report it.
    if (options.log) options.log = [log = options.log](const LogLine& line) { catchAll([&] { log(line); }); };
    registry.scripts = std::make_shared<lua::LuaEngine>(std::move(options), std::move(*file));
    registry.addKind<lua::ScriptLeaf>("ai.script");
    return {Done{}, file.diagnostics()};
}

} // namespace wits
