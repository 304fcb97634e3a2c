# The modules of the library, by layer. cmake/targets.cmake explains the arguments.
wits_module(core LAYER 1 HEADERS types result json value plans fields custom axes memory
    NEEDS Threads::Threads $<BUILD_INTERFACE:wits_json> $<BUILD_INTERFACE:wits_xxhash>
    $<BUILD_INTERFACE:wits_utfcpp> $<BUILD_INTERFACE:wits_fast_float>)
wits_module(model LAYER 2 HEADERS abilities preset navigation components commands events spot bearing gait host USES core)
wits_module(logic LAYER 3 HEADERS blackboard kinds trees logic USES core)
wits_module(level LAYER 3 USES model)
wits_module(nav LAYER 4 USES level PART WITS_NAVMESH mesh wits_recast)
wits_module(combat LAYER 4 USES level)
wits_module(senses LAYER 5 USES nav)
wits_module(motion LAYER 5 HEADERS steering USES nav)
wits_module(squad LAYER 6 HEADERS tactics USES logic senses motion)
wits_module(brain LAYER 7 HEADERS mind catalogue queries USES squad combat)
wits_module(world LAYER 8 HEADERS world USES brain)
wits_module(scene LAYER 9 HEADERS scene USES world
    PART WITS_LEVEL_FILES formats wits_tinyobjloader wits_tinygltf wits_meshoptimizer wits_pugixml wits_stb wits_zlib
    wits_zstd)
wits_module(inspect LAYER 9 HEADERS inspect debug_view USES world)
wits_module(replay LAYER 10 HEADERS replay USES scene inspect)
wits_module(playtest LAYER 11 HEADERS playtest USES replay)

# Crowd avoidance is compiled a second time for AVX2, and the library picks a version when it runs.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    file(GLOB sources CONFIGURE_DEPENDS motion/avoidance/*.cpp)
    add_library(wits_avoidance_avx2 OBJECT ${sources})
    wits_compile(wits_avoidance_avx2)
    set_target_properties(wits_avoidance_avx2 PROPERTIES UNITY_BUILD ON POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden)
    target_include_directories(wits_avoidance_avx2 PRIVATE ${PROJECT_SOURCE_DIR}/include .)
    target_compile_options(wits_avoidance_avx2 PRIVATE -mavx2 -O3 -finline)
    target_compile_definitions(wits_avoidance_avx2 PRIVATE WITS_AVOIDANCE_VERSION=avx2)
    target_sources(wits_motion PRIVATE $<TARGET_OBJECTS:wits_avoidance_avx2>)
    target_compile_definitions(wits_motion PRIVATE WITS_WITH_AVX2)
endif()

# It replaces operator new, so only a program that asks for it links it.
wits_module(allocator LAYER 2 USES core PART WITS_NAVMESH recast wits_recast)
add_library(wits::allocator ALIAS wits_allocator)

add_library(wits_base INTERFACE)
target_link_libraries(wits_base INTERFACE wits_playtest)
set_target_properties(wits_base PROPERTIES EXPORT_NAME base)
add_library(wits::base ALIAS wits_base)
add_library(wits_all INTERFACE)
target_link_libraries(wits_all INTERFACE wits_base)
add_library(wits::wits ALIAS wits_all)

# Declares a module that a build may leave out. MACRO is defined for code that links it.
function(wits_optional_module name macro)
    wits_module(${name} ${ARGN})
    target_compile_definitions(wits_${name} INTERFACE ${macro})
    target_link_libraries(wits_all INTERFACE wits_${name})
    add_library(wits::${name} ALIAS wits_${name})
endfunction()

if(WITS_SCRIPTS)
    wits_optional_module(script WITS_WITH_SCRIPTS LAYER 10 HEADERS scripts USES inspect THROWS
        NEEDS $<BUILD_INTERFACE:wits_lua> PART WITS_SQLITE sqlite wits_sqlite)
    target_compile_definitions(wits_script PRIVATE WITS_SQLITE=$<BOOL:${WITS_SQLITE}>)
    # This file holds Lua's own code, whose macros and warnings must stay apart from ours.
    set_source_files_properties(script/sandbox/lua_api.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_OPTIONS "-w;$<$<NOT:$<BOOL:${MSVC}>>:-O2;-fno-sanitize=all>")
endif()
if(WITS_NETWORK)
    wits_optional_module(net WITS_WITH_NETWORK LAYER 10 HEADERS transport net USES world
        PART WITS_UDP udp $<BUILD_INTERFACE:wits_enet> wits_mbedtls $<$<BOOL:${WIN32}>:ws2_32>)
    # The first holds ENet's own code, and the second the system's socket headers. Both have macros that must stay apart.
    set_source_files_properties(net/udp/enet_api.cpp net/udp/udp_socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    set_source_files_properties(net/udp/enet_api.cpp PROPERTIES
        COMPILE_OPTIONS "-w;$<$<NOT:$<BOOL:${MSVC}>>:-fno-sanitize=undefined>")
    target_compile_definitions(wits_net PRIVATE WITS_UDP=$<BOOL:${WITS_UDP}>)
endif()
if(WITS_THREADS)
    wits_optional_module(threads WITS_WITH_THREADS LAYER 3 HEADERS threads USES model)
endif()
if(WITS_DEBUGGER OR WITS_FUZZ)
    wits_module(viewer LAYER 11 USES replay)
    target_compile_definitions(wits_viewer INTERFACE WITS_WITH_DEBUGGER)
endif()
if(WITS_DEBUGGER AND NOT EMSCRIPTEN) # There, JavaScript takes the server's place.
    wits_module(debugger LAYER 12 HEADERS debugger USES viewer THROWS NEEDS wits_httplib Threads::Threads)
    add_library(wits::debugger ALIAS wits_debugger)
    wits_embed(wits_debugger page.inc ${PROJECT_SOURCE_DIR}/tools/viewer/page *)
    # server.cpp is slow to compile, and page.cpp changes with every edit of the page.
    set_source_files_properties(debugger/server.cpp debugger/page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-Og>)
endif()
if((WITS_PROGRAM OR WITS_FUZZ) AND NOT EMSCRIPTEN) # These two are parts of the program, and are not installed.
    wits_module(zones LAYER 10 USES scene)
endif()
if(WITS_PROGRAM AND NOT EMSCRIPTEN)
    wits_module(cluster LAYER 13 USES zones debugger THROWS NEEDS Threads::Threads PART WITS_NATS nats wits_nats)
    target_compile_definitions(wits_cluster PRIVATE WITS_NATS=$<BOOL:${WITS_NATS}>)
endif()
if(WITS_C_API)
    if(NOT (EMSCRIPTEN OR IOS))
        set(linkage SHARED)
    endif()
    wits_module(capi LAYER 13 ${linkage} THROWS USES base
        NEEDS $<TARGET_NAME_IF_EXISTS:wits_script> $<TARGET_NAME_IF_EXISTS:wits_net> $<TARGET_NAME_IF_EXISTS:wits_threads>
        $<TARGET_NAME_IF_EXISTS:wits_viewer> $<TARGET_NAME_IF_EXISTS:wits_debugger>)
    add_library(wits::c ALIAS wits_capi)
    set_target_properties(wits_capi PROPERTIES OUTPUT_NAME wits EXPORT_NAME c DEFINE_SYMBOL WITS_EXPORTING
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(linkage AND UNIX AND NOT APPLE) # Hidden visibility does not cover the standard library's templates.
        target_link_options(wits_capi PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/capi/exports.map)
    elseif(WIN32)
        set_target_properties(wits_capi PROPERTIES PREFIX "")
    endif()
    # The library can have its own operator new only if no C++ object passes between it and another binary.
    if(WITS_BUNDLE AND NOT WITS_BUNDLE STREQUAL AUTO AND NOT (APPLE OR MSVC))
        target_link_libraries(wits_capi PRIVATE wits_allocator)
        target_compile_definitions(wits_capi PRIVATE WITS_WITH_ALLOCATOR)
        target_link_options(wits_capi PRIVATE -static-libstdc++)
    endif()
endif()

target_compile_definitions(wits_core PRIVATE WITS_VERSION="${PROJECT_VERSION}")
foreach(module model nav allocator)
    target_compile_definitions(wits_${module} PRIVATE WITS_NAVMESH=$<BOOL:${WITS_NAVMESH}>)
endforeach()
target_compile_definitions(wits_scene PRIVATE WITS_LEVEL_FILES=$<BOOL:${WITS_LEVEL_FILES}>)
wits_embed(wits_brain content.inc ${PROJECT_SOURCE_DIR}/content *.json)
