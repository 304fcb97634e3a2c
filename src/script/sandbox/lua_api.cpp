// Compiles Lua itself, from the folder in WITS_LUA_SOURCE. See lua_api.hpp.
#define LUA_CORE
#define LUA_LIB
#ifndef _WIN32
#define LUA_USE_POSIX
#endif
#include <lprefix.h>

#include "script/sandbox/lua_api.hpp"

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

#include <new>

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
