find_package(GTest REQUIRED)
include(GoogleTest)

get_property(floor_plan GLOBAL PROPERTY WITS_FLOOR_PLAN)
file(CONFIGURE OUTPUT floor_plan.txt CONTENT "@floor_plan@" @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(wits_tests ${sources})
wits_compile(wits_tests)
target_include_directories(wits_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wits_tests PRIVATE wits::wits fmt::fmt GTest::gmock GTest::gtest_main
    wits_recast wits_embree wits_zlib wits_zstd)
target_compile_definitions(wits_tests PRIVATE
    WITS_SOURCE="${PROJECT_SOURCE_DIR}" WITS_BINARY="${PROJECT_BINARY_DIR}")
set_target_properties(wits_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 7)
if(NOT MSVC)
    target_compile_options(wits_tests PRIVATE -O0) # The time goes into the library; optimising assertions only slows the build.
endif()
add_dependencies(wits_tests wits)
gtest_discover_tests(wits_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

add_test(NAME Example.TreeAlone COMMAND tree_alone)
set_tests_properties(Example.TreeAlone PROPERTIES PASS_REGULAR_EXPRESSION
    "2 s: kettle heating, cook reading\n2.5 s: kettle boiled, cook pouring\n.*\n3.5 s: kettle boiled, cook reading")
