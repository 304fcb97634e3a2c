wits_find(googletest PACKAGE GTest TARGET GTest::gmock_main)
include(GoogleTest)

get_property(module_layers GLOBAL PROPERTY WITS_MODULE_LAYERS)
file(CONFIGURE OUTPUT module_layers.txt CONTENT "@module_layers@" @ONLY)

function(wits_test_code target)
    wits_compile(${target})
    if(MINGW) # Without inlining, the names of std::variant's functions overflow an object file's table of section names.
        target_compile_options(${target} PRIVATE -Og)
    elseif(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0) # Tests spend their time in the library, so this only speeds up the build.
    endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(wits_test_support OBJECT ${sources})
wits_test_code(wits_test_support)
target_include_directories(wits_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wits_test_support PUBLIC wits_scene wits_inspect wits_fmt wits_googletest
    PRIVATE wits_zlib $<$<BOOL:${WIN32}>:ntdll>)
target_compile_definitions(wits_test_support PUBLIC
    WITS_SOURCE="${PROJECT_SOURCE_DIR}" WITS_BINARY="${PROJECT_BINARY_DIR}")

# Builds the tests in FOLDERS as one executable, which also links NEEDS.
function(wits_tests target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "FOLDERS;NEEDS")
    list(TRANSFORM ARG_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${ARG_FOLDERS})
    if(WIN32) # These need Embree, setrlimit and SDL.
        list(FILTER sources EXCLUDE REGEX "/(rays|out_of_memory|host_game)_test.cpp$")
    endif()
    add_executable(${target} ${sources})
    wits_test_code(${target})
    target_link_libraries(${target} PRIVATE wits_test_support ${ARG_NEEDS})
    if(NOT target STREQUAL test_threads) # Only this one is built for ThreadSanitizer, so it depends on little.
        target_link_libraries(${target} PRIVATE wits::wits)
        add_dependencies(${target} wits)
    endif()
    if(CMAKE_CROSSCOMPILING) # An emulator takes longer to start than most tests take to run.
        add_test(NAME ${target} COMMAND ${target} --gtest_brief=1)
        set_tests_properties(${target} PROPERTIES TIMEOUT 900)
    else()
        gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
    endif()
endfunction()

wits_tests(test_logic FOLDERS architecture core logic)
wits_tests(test_levels FOLDERS level nav motion scene NEEDS wits_recast wits_tinyobjloader wits_meshoptimizer wits_zlib
    wits_zstd $<TARGET_NAME_IF_EXISTS:wits_embree> $<TARGET_NAME_IF_EXISTS:wits_zstd_compress>)
wits_tests(test_characters FOLDERS senses combat squad brain)
wits_tests(test_fights FOLDERS fights tactics daily_life playtest)
wits_tests(test_world FOLDERS world cli capi NEEDS wits::c)
wits_tests(test_threads FOLDERS threads NEEDS wits::threads)
wits_tests(test_script FOLDERS script NEEDS wits_sqlite)
wits_tests(test_tools FOLDERS inspect replay viewer NEEDS wits::debugger)
wits_tests(test_saves FOLDERS saves compat)
wits_tests(test_net FOLDERS net systems)
wits_tests(test_cluster FOLDERS cluster NEEDS wits_cluster)
wits_tests(test_memory FOLDERS memory NEEDS wits::allocator wits::c)
target_compile_definitions(test_memory PRIVATE
    WITS_C_HAS_OWN_HEAP=$<IN_LIST:wits_allocator,$<TARGET_PROPERTY:wits_capi,LINK_LIBRARIES>>)
add_dependencies(test_world warehouse warehouse_c)
if(CMAKE_CROSSCOMPILING)
    set_tests_properties(test_net PROPERTIES COST 100) # It mostly waits, so the others run beside it.
endif()

add_test(NAME Example.TreeAlone COMMAND tree_alone)
set_tests_properties(Example.TreeAlone PROPERTIES PASS_REGULAR_EXPRESSION
    "2 s: kettle heating, cook reading\n2.5 s: kettle boiled, cook pouring\n.*\n3.5 s: kettle boiled, cook reading")
add_test(NAME Example.Lich COMMAND lich ${PROJECT_SOURCE_DIR}/examples/lich/lich.scene.json)
set_tests_properties(Example.Lich PROPERTIES PASS_REGULAR_EXPRESSION "Too slow.*Rise!.*Rise!.*Lich falls")
add_test(NAME Example.RootMotion COMMAND root_motion)
set_tests_properties(Example.RootMotion PROPERTIES PASS_REGULAR_EXPRESSION "Horse arrives.*Horse arrives.*Horse arrives")
add_test(NAME Example.Tests COMMAND wits test ${PROJECT_SOURCE_DIR}/examples)
add_test(NAME Example.LichTest COMMAND lich --test ${PROJECT_SOURCE_DIR}/examples/lich/lich.test.json)
add_test(NAME Example.LichAudit COMMAND lich --audit ${PROJECT_SOURCE_DIR}/examples/lich)

if(WIN32) # The other tests need a shell or a browser.
    return()
endif()
add_dependencies(test_world host_game)
include(viewer/browser.cmake)
include(docs/manual.cmake)
if(WITS_NATS) # These start their own nats-server.
    foreach(name faults operation)
        add_test(NAME Cluster.${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
            COMMAND ${CMAKE_COMMAND} -E env WITS=$<TARGET_FILE:wits> node tests/cluster/${name}_test.js)
    endforeach()
    add_test(NAME Cluster.stored WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMAND ${CMAKE_COMMAND} -E env WITS=$<TARGET_FILE:wits> node tests/compat/cluster_test.js)
    add_test(NAME Cluster.example COMMAND ${PROJECT_SOURCE_DIR}/scripts/cluster.sh $<TARGET_FILE:wits>)
    set_tests_properties(Cluster.example PROPERTIES TIMEOUT 300
        PASS_REGULAR_EXPRESSION "Warden spots Ann.*Ann enters valley_2_1.*Ann stops in mine_0_0.*CHARACTERS")
    set_tests_properties(Cluster.faults Cluster.operation PROPERTIES TIMEOUT 900 COST 200)
endif()

if(TARGET wits_avoidance_avx2 AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    add_test(NAME Architecture.avx2
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/architecture/check $<TARGET_OBJECTS:wits_avoidance_avx2>)
endif()

add_executable(write_fixtures compat/writer/main.cpp)
wits_test_code(write_fixtures)
target_link_libraries(write_fixtures PRIVATE wits_test_support wits::wits)

# These tests build other projects against this build, which is not possible if it needs a sanitizer's runtime.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    wits_find(luajit HEADER luajit.h FOLDER luajit-2.1 LIBRARY libluajit-5.1.a)
    add_executable(luajit_game package/luajit_game.cpp)
    wits_test_code(luajit_game)
    target_link_libraries(luajit_game PRIVATE wits::wits wits_luajit)
    foreach(check installed fetched packages headers exports own_lua)
        add_test(NAME Package.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/check ${check} ${PROJECT_BINARY_DIR})
        set_tests_properties(Package.${check} PROPERTIES TIMEOUT 1800 COST 100)
    endforeach()
    add_test(NAME Example.Love COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/engines/check ${PROJECT_BINARY_DIR})
    foreach(runtime mono dotnet)
        add_test(NAME CSharp.${runtime} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/csharp/check ${runtime} ${PROJECT_BINARY_DIR})
        set_tests_properties(CSharp.${runtime} PROPERTIES TIMEOUT 600 COST 50 SKIP_RETURN_CODE 77)
    endforeach()
    foreach(name declarations extension abi)
        add_test(NAME Api.${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/api/${name}_test.js)
        set_tests_properties(Api.${name} PROPERTIES ENVIRONMENT WITS_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 600 COST 20)
    endforeach()
    add_test(NAME Released.examples COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/compat/examples_test.js)
    set_tests_properties(Released.examples PROPERTIES ENVIRONMENT WITS_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 600 COST 60)
    # Under a sanitizer these would take minutes, and they run no code that the smaller audits of tests/playtest do not.
    foreach(scene manor village crypt raid firefight town courtyard/courtyard.scene.json showcase/showcase.scene.json
        tiled_keep/keep.tmx quarry/quarry.scene.json)
        cmake_path(GET scene STEM name)
        add_test(NAME Example.Audit.${name} COMMAND wits audit ${PROJECT_SOURCE_DIR}/examples/${scene} --threads 1)
        set_tests_properties(Example.Audit.${name} PROPERTIES COST 30)
    endforeach()
endif()
