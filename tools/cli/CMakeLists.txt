wits_find(cli11 PACKAGE CLI11 2 TARGET CLI11::CLI11)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(wits ${sources})
wits_compile(wits THROWS)
if(WIN32) # The manifest makes the arguments and the C library's paths UTF-8.
    enable_language(RC)
    target_sources(wits PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/windows/wits.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
endif()
target_include_directories(wits PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wits PRIVATE wits::wits wits::debugger wits_cluster wits_cli11 wits_fmt)
wits_embed(wits starter.inc ${PROJECT_SOURCE_DIR}/examples/manor *.json)
wits_embed(wits sample_brains.inc ${PROJECT_SOURCE_DIR}/examples/village/scripts *.lua)
wits_embed(wits annotations.inc ${PROJECT_SOURCE_DIR}/content/lua *.lua)
set_target_properties(wits PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# CLI11 is slow to compile, so only main.cpp includes it, and that file is compiled separately. The linker takes
# the standard library's inline functions from it for the whole program, so it must not be left unoptimised.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-Og>)
