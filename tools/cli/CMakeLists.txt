find_package(CLI11 2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(wits ${sources})
wits_compile(wits)
target_include_directories(wits PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wits PRIVATE wits::wits CLI11::CLI11 fmt::fmt)
target_compile_definitions(wits PRIVATE WITS_SCRIPTS=$<BOOL:${WITS_SCRIPTS}> WITS_NETWORK=$<BOOL:${WITS_NETWORK}>)
set_target_properties(wits PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# CLI11 is slow to compile, so it stays in a file of its own that seldom changes.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
