#include "script/runtime.hpp"

#include "script/lua_system.hpp"
#include "script/modules/modules.hpp"
#include "script/sandbox/tables.hpp"

namespace wits::lua {

Runtime::Runtime(const ScriptOptions& given, LuaSystem* owner) : options(given), system(owner), sandbox(given.trusted) {
    sandbox.context = this;
    lua_State* lua = sandbox.main();
    pushLazyMetatable(lua, fillContext);
    contextMetatable = sandbox.popRef(lua);

    enableOwnStringMethods(lua);
    sandbox.globals.push(lua);
    const auto addModule = [&](const char* name, auto fill) {
        lua_newtable(lua);
        fill(lua);
        freeze(lua, -1);
        lua_setfield(lua, -2, name);
    };
    addModule("ai", fillAiModule);
    addModule("chat", fillChatModule);
    addModule("events", fillEventsModule);
    addModule("log", fillLogModule);
    addModule("memory", fillMemoryModule);
    addModule("mind", fillMindModule);
    addModule("mobile", fillMobileModule);
    addModule("world", fillWorldModule);
    for (const auto& each : options.modules)
        addModule(each.first.c_str(), [&](lua_State* in) { fillGameModule(in, each.second); });
    lua_pushcfunction(lua, printToLog);
    lua_setfield(lua, -2, "print");
    lua_pop(lua, 1);
}

std::optional<Failure> Runtime::call(Script& running, int arguments) {
    script = &running;
    std::optional<Failure> failure = sandbox.call(arguments);
    script = nullptr;
    if (failure && failure->file.empty()) failure->file = running.name;
    if (failure) failure->message = sanitizeUtf8(failure->message);
    return failure;
}

void Runtime::log(const LogLine& line) const {
    if (system == nullptr || system->world.replaying()) return;
    if (options.log) {
        options.log(line);
    } else {
        system->world.log(line);
    }
}

} // namespace wits::lua
