file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wits_viewer STATIC ${sources})
wits_compile(wits_viewer)
target_include_directories(wits_viewer PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wits_viewer PUBLIC wits::wits wits_fmt)
if(EMSCRIPTEN) # The playground takes the server's place.
    return()
endif()

# The class layouts of a system's cpp-httplib depend on the flags that it was built with, and pkg-config knows those.
wits_may_find(httplib may_find)
find_package(PkgConfig QUIET)
if(may_find AND PkgConfig_FOUND)
    pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
endif()
set(httplib PkgConfig::httplib)
if(NOT TARGET ${httplib})
    wits_fall_back(httplib)
    set(httplib wits_httplib)
endif()

add_library(wits_viewer_server STATIC server/server.cpp server/page.cpp)
wits_compile(wits_viewer_server THROWS)
target_link_libraries(wits_viewer_server PUBLIC wits_viewer
    PRIVATE ${httplib} Threads::Threads)
wits_embed(wits_viewer_server page.inc ${CMAKE_CURRENT_SOURCE_DIR}/page *)
# server.cpp is slow to compile, and page.cpp changes with every edit of the page.
set_target_properties(wits_viewer_server PROPERTIES UNITY_BUILD OFF)
target_compile_options(wits_viewer_server PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
