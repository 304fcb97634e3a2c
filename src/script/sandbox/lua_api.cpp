// Compiles Lua itself, from the folder in WITS_LUA_SOURCE. See lua_api.hpp. The one function of ours that reads
// Lua's internal structures is at the end, so that Lua's private macros reach no other file.
#define LUA_CORE
#define LUA_LIB
#ifdef __APPLE__
#include <TargetConditionals.h>
#endif
#if defined(TARGET_OS_IPHONE) && TARGET_OS_IPHONE
#define l_system(command) ((command) == nullptr ? 0 : -1) // iOS has no `system`.
#endif
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#define LUA_USE_POSIX
#endif
#include <lprefix.h>

#include "script/sandbox/lua_api.hpp"
#include "script/sandbox/upvalue_writes.hpp"

// Lua's sources include these, which must not happen for the first time inside the namespace.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
// NOLINTEND(modernize-deprecated-headers)
#ifdef LUA_USE_POSIX
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <array>
#include <new>
#include <span>

// A native module would bind to the host's Lua and not to this one, so none is loaded.
#undef LUA_DL_DLL

// Lua's own handling of errors as exceptions, with one more case for `std::bad_alloc`.
#define LUAI_THROW(lua, jump) throw(jump)
#define LUAI_TRY(lua, jump, code)                                                                                      \
    try {                                                                                                              \
        code                                                                                                           \
    } catch (const std::bad_alloc&) {                                                                                  \
        noteOutOfMemory(lua);                                                                                          \
        (jump)->status = LUA_ERRMEM;                                                                                   \
    } catch (...) {                                                                                                    \
        if ((jump)->status == 0) (jump)->status = -1;                                                                  \
    }
#define luai_jmpbuf int

namespace wits::lua_api {

#include <lapi.c>
#include <lcode.c>
#include <lctype.c>
#include <ldebug.c>
#include <ldo.c>
#include <ldump.c>
#include <lfunc.c>
#include <lgc.c>
#include <llex.c>
#include <lmem.c>
#include <lobject.c>
#include <lopcodes.c>
#include <lparser.c>
#include <lstate.c>
#include <lstring.c>
#include <ltable.c>
#include <ltm.c>
#include <lundump.c>
#include <lvm.c>
#include <lzio.c>

#include <lauxlib.c>
#include <lbaselib.c>
#include <lcorolib.c>
#include <ldblib.c>
#include <linit.c>
#include <liolib.c>
#include <lmathlib.c>
#include <loadlib.c>
#include <loslib.c>
#include <lstrlib.c>
#include <ltablib.c>
#include <lutf8lib.c>

} // namespace wits::lua_api

namespace wits::lua {
namespace {

/// `shared` has the name of each upvalue of `function` that outlives a call, and an empty string for the others.
void scanPrototype(const Proto& function, const std::vector<std::string_view>& shared, std::string_view file,
                   std::vector<UpvalueWrite>& writes) {
    // The shared variable that each register was last loaded from.
    std::array<std::string_view, MAXARG_A + 1> origins{};
    for (int pc = 0; pc < function.sizecode; ++pc) {
        const Instruction instruction = function.code[pc];
        const int a = GETARG_A(instruction);
        std::string_view written;
        switch (GET_OPCODE(instruction)) {
        case OP_SETUPVAL: written = shared[GETARG_B(instruction)]; break;
        case OP_SETTABUP: written = shared[a]; break;
        case OP_SETTABLE:
        case OP_SETI:
        case OP_SETFIELD: written = origins[a]; break;
        case OP_GETUPVAL:
        case OP_GETTABUP: origins[a] = shared[GETARG_B(instruction)]; break;
        case OP_GETTABLE:
        case OP_GETI:
        case OP_GETFIELD: origins[a] = origins[GETARG_B(instruction)]; break;
        default: origins[a] = {};
        }
        if (!written.empty()) writes.push_back({file, luaG_getfuncline(&function, pc), written});
    }
    for (const Proto* nested : std::span(function.p, function.sizep)) {
        // An upvalue that is `instack` is a local of `function`, which lasts only for one call.
        std::vector<std::string_view> inherited;
        for (const Upvaldesc& each : std::span(nested->upvalues, nested->sizeupvalues))
            inherited.push_back(each.instack != 0 ? "" : shared[each.idx]);
        scanPrototype(*nested, inherited, file, writes);
    }
}

} // namespace

void findUpvalueWrites(lua_State* lua, std::set<const void*>& scanned, std::vector<UpvalueWrite>& writes) {
    const Proto& function = *getproto(index2value(lua, -1));
    const std::string_view source = function.source != nullptr ? getstr(function.source) : "";
    if (!source.starts_with('@') || !scanned.insert(&function).second) return;
    std::vector<std::string_view> shared;
    for (const Upvaldesc& each : std::span(function.upvalues, function.sizeupvalues)) {
        const std::string_view name = each.name != nullptr ? getstr(each.name) : "";
        shared.push_back(name == LUA_ENV ? "" : name);
    }
    scanPrototype(function, shared, source.substr(1), writes);
}

} // namespace wits::lua
