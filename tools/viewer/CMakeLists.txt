# cpp-httplib's class layouts depend on the flags that it was built with, and pkg-config knows those.
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wits_viewer STATIC ${sources})
wits_compile(wits_viewer)
target_include_directories(wits_viewer PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wits_viewer PUBLIC wits::wits fmt::fmt PRIVATE PkgConfig::httplib Threads::Threads)
wits_embed(wits_viewer page.inc ${CMAKE_CURRENT_SOURCE_DIR}/page *)
# These are compiled separately: server.cpp is slow to compile, and page.cpp changes with every edit of the page.
set_source_files_properties(server.cpp page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(server.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
