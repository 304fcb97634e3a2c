wits_find(detour_crowd HEADER DetourCrowd.h FOLDER recastnavigation LIBRARY DetourCrowd Detour)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/bench/web/")
if(NOT WITS_DEBUGGER)
    list(FILTER sources EXCLUDE REGEX "/bench/viewer/")
endif()
add_executable(wits_bench ${sources})
wits_compile(wits_bench)
target_include_directories(wits_bench PRIVATE . ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(wits_bench PRIVATE wits::wits $<TARGET_NAME_IF_EXISTS:wits_debugger> wits_fmt wits_detour_crowd wits_embree wits_lua)
# A replacement for operator new must not be inlined into its callers.
set_source_files_properties(heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
