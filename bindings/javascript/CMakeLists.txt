# Links the C API into the WebAssembly module of the npm package.
file(STRINGS ${PROJECT_SOURCE_DIR}/include/wits/wits.h declarations REGEX "^WITS_API")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/wits/wits.h)
string(REGEX MATCHALL "wits_[a-z_]+" functions "${declarations}")
list(TRANSFORM functions PREPEND _)
list(JOIN functions , functions)

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(wits_module ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(wits_module PRIVATE wits_capi)
target_link_options(wits_module PRIVATE -Os --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node
    -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=4MB -sDYNAMIC_EXECUTION=0
    -sEXPORTED_FUNCTIONS=_calloc,_free,${functions} -sEXPORTED_RUNTIME_METHODS=HEAPU8,addFunction,removeFunction)
set_target_properties(wits_module PROPERTIES OUTPUT_NAME module RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/npm)

# A download is paid for by every player, so the code that does not run in a step is optimised for size.
foreach(name core model scene inspect replay playtest capi viewer fmt tinygltf tinyobjloader pugixml)
    if(TARGET wits_${name})
        target_compile_options(wits_${name} PRIVATE -Oz)
    endif()
endforeach()
