# Links the C API into the WebAssembly module of the npm package.
file(GLOB scripts CONFIGURE_DEPENDS *.js generated/*.js ../debugger/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script IN LISTS scripts) # Only the functions that the package calls are exported.
    file(READ ${script} text)
    string(REGEX MATCHALL "_wits_[a-z_]+" called "${text}")
    list(APPEND functions ${called})
endforeach()
list(REMOVE_DUPLICATES functions)
if(NOT WITS_DEBUGGER)
    list(FILTER functions EXCLUDE REGEX debugger)
endif()
list(JOIN functions , functions)

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(wits_module ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(wits_module PRIVATE wits_capi)
target_link_options(wits_module PRIVATE -Oz -Wno-version-check --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node
    -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=4MB -sDYNAMIC_EXECUTION=0
    -sINCOMING_MODULE_JS_API=locateFile -sTEXTDECODER=2
    -sEXPORTED_FUNCTIONS=_calloc,_free,${functions} -sEXPORTED_RUNTIME_METHODS=HEAPU8,addFunction,removeFunction)
set_target_properties(wits_module PROPERTIES OUTPUT_NAME $<IF:$<BOOL:${WITS_SCRIPTS}>,full,small>
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/wasm)

if(NOT WITS_PROGRAM) # The playground uses Emscripten's file system.
    target_compile_definitions(wits_scene PRIVATE WITS_NO_DISK)
endif()
target_compile_definitions(wits_fmt PUBLIC "FMT_STATIC_THOUSANDS_SEPARATOR=','") # fmt then needs no locales.

# Every player pays for the download, so only the code that dominates a step is optimised for speed, and only in the
# full build.
set(for_size core model combat squad world scene inspect replay playtest script capi viewer fmt recast tinygltf
    tinyobjloader meshoptimizer pugixml)
if(WITS_SCRIPTS)
    target_compile_options(wits_motion PRIVATE -O3)
else()
    list(APPEND for_size level nav senses logic brain motion)
    # Similar functions compress best if they are not inlined, have no alignment hints, and lie side by side.
    string(JOIN , passes -tnh -aimfs=6 -ocimfs=25 --skip-pass=merge-similar-functions --gufa-optimizing -Oz -Oz -Oz -Oz
        --coalesce-locals --reorder-locals --dealign --reorder-functions)
    target_link_options(wits_module PRIVATE -sMALLOC=emmalloc "SHELL:-Wl,-mllvm,-inline-threshold=-15000"
        -sBINARYEN_EXTRA_PASSES=${passes})
    execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    add_custom_command(TARGET wits_module POST_BUILD VERBATIM COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR}
        ${PROJECT_SOURCE_DIR}/tools/wasm/order_functions.js ${PROJECT_BINARY_DIR}/wasm/small.wasm ${binaryen}/bin/wasm-opt)
    target_sources(wits_module PRIVATE small_libc.cpp)
    set_target_properties(wits_module PROPERTIES UNITY_BUILD OFF)
    target_link_options(wits_module PRIVATE LINKER:--wrap=strtod,--wrap=vfprintf,--wrap=vfiprintf,--wrap=strerror
        LINKER:--wrap=_ZNSt3__212__next_primeEm)
    target_compile_definitions(wits_fmt PUBLIC FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0 FMT_USE_FLOAT128=0)
    target_compile_definitions(wits_fmt PUBLIC FMT_INLINE=inline) # Otherwise each call of fmt::format is inlined.
endif()
foreach(name IN LISTS for_size)
    if(TARGET wits_${name})
        target_compile_options(wits_${name} PRIVATE -Oz)
    endif()
endforeach()
