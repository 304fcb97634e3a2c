#include "script/runtime.hpp"

#include "script/modules/modules.hpp"
#include "script/sandbox/tables.hpp"
#include "script/troupe.hpp"

namespace wits::lua {

Runtime::Runtime(const ScriptOptions& given, Troupe* owner) : options(given), troupe(owner), sandbox(given.trusted) {
    sandbox.context = this;
    lua_State* lua = sandbox.main();
    pushLazyMetatable(lua, fillContext);
    contextMetatable = sandbox.keep(lua);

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
    if (troupe == nullptr || troupe->world.replaying()) return;
    if (options.log) {
        options.log(line);
    } else {
        troupe->world.log(line);
    }
}

} // namespace wits::lua
