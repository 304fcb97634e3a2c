# Finds Lua's source, which the script module compiles into a namespace of its own, and defines the target wits_lua.
wits_may_find(lua may_find)
if(may_find)
    find_path(WITS_LUA_SOURCE lapi.c PATHS /usr/local/src/lua5.4/src NO_CMAKE_FIND_ROOT_PATH
        DOC "The src folder of Lua 5.4")
endif()
set(lua_source ${WITS_LUA_SOURCE})
if(NOT lua_source)
    wits_fall_back(lua)
    get_property(lua_source GLOBAL PROPERTY WITS_FETCHED_LUA)
elseif(NOT EXISTS ${lua_source}/lapi.c)
    message(FATAL_ERROR "WITS_LUA_SOURCE must be the src folder of Lua 5.4, but ${lua_source} has no lapi.c.")
endif()
# Debian patches luaconf.h to include this header, and generates it only when it builds its own package.
file(CONFIGURE OUTPUT lua/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"@CMAKE_LIBRARY_ARCHITECTURE@\"\n" @ONLY)
wits_header_library(lua ${lua_source} ${PROJECT_BINARY_DIR}/lua)

# Lua's licence is the last comment of lua.h.
file(READ ${lua_source}/lua.h lua_header)
string(REGEX MATCH "\\* Copyright \\(C\\).*SOFTWARE\\.\n" lua_licence "${lua_header}")
file(CONFIGURE OUTPUT licences/lua.txt CONTENT "@lua_licence@" @ONLY)
