// Wraps the standard string functions, so that they charge for their work and keep to the limit on string length.
#include "script/sandbox/libraries.hpp"
#include "script/sandbox/sandbox.hpp"

#include <algorithm>

namespace wits::lua {
namespace {

int stringRepeat(lua_State* lua) {
    const std::size_t text = textArgument(lua, 1).size();
    const std::size_t separator = lua_isnoneornil(lua, 3) ? 0 : textArgument(lua, 3).size();
    const auto count = std::min<lua_Integer>(luaL_checkinteger(lua, 2), maxStringLength + 2);
    if (count <= 0 || text + separator == 0) return pushResult(lua, "");
    Sandbox::of(lua).checkStringLength(lua, (text + separator) * count - separator);
    charge(lua, count / 4);
    return callOriginal(lua);
}

int stringByte(lua_State* lua) {
    const int results = callOriginal(lua);
    charge(lua, results);
    return results;
}

int stringFormat(lua_State* lua) {
    const std::string_view format = textArgument(lua, 1);
    int argument = 1;
    for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
        at = format.find_first_not_of("-+ #.0123456789", at + 1);
        if (at == std::string_view::npos) break;
        if (format[at] == '%') continue;
        if (++argument > lua_gettop(lua)) break;
        charge(lua, 8);
        if (format[at] == 'p' && !Sandbox::of(lua).trusted) raise(lua, "scripts may not print addresses (%p)");
        if (format[at] != 's') continue;
        pushAsText(lua, argument);
        lua_replace(lua, argument);
    }
    return callOriginalMetered(lua);
}

/// A size in the format, as in `c1000000`, is that many bytes of padding.
int stringPack(lua_State* lua) {
    std::size_t total = 0;
    std::size_t number = 0;
    for (const char each : textArgument(lua, 1)) {
        if (each >= '0' && each <= '9') {
            number = number * 10 + (each - '0');
        } else {
            total += std::exchange(number, 0);
        }
        Sandbox::of(lua).checkStringLength(lua, total + number);
    }
    return callOriginalMetered(lua);
}

} // namespace

void patchStringLibrary(lua_State* lua) {
    for (const char* name : {"char", "lower", "packsize", "reverse", "unpack", "upper"})
        setFunctions(lua, {{name, callOriginalMetered}});
    setFunctions(lua, {{"byte", stringByte}, {"format", stringFormat}, {"pack", stringPack}, {"rep", stringRepeat}});
    addPatternFunctions(lua);
    if (Sandbox::of(lua).trusted) return;
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
}

} // namespace wits::lua
