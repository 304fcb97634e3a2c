// A C++ game that links LuaJIT statically beside Wits's static libraries, and runs code in both Luas.
#include <wits/scripts.hpp>
#include <wits/wits.hpp>

#include <lua.hpp>

#include <iostream>

int main(int count, char** arguments) {
    wits::WorldOptions options;
    if (count != 2 || !wits::addScripts(options.registry)) return 1;
    wits::Result<wits::World> world = wits::loadScene(arguments[1], options);
    if (!world) {
        std::cerr << world.diagnostics().text();
        return 1;
    }
    lua_State* lua = luaL_newstate();
    luaL_openlibs(lua);
    if (luaL_dostring(lua, "return jit.version")) return 1; // NOLINT(*-implicit-bool-conversion): Lua's macro.
    std::cout << "The game runs " << lua_tostring(lua, -1) << '\n';
    for (int step = 0; step < 90; ++step) {
        world->step(wits::Duration::hz(30));
        for (const wits::Event& event : world->events()) {
            if (event.type == wits::EventType::said) std::cout << event.text() << '\n';
        }
    }
    lua_close(lua);
}
