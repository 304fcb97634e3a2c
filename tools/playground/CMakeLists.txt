# Builds the playground's module. `./dev web` puts it together with the page.
add_executable(playground playground.cpp)
wits_compile(playground THROWS)
target_compile_definitions(playground PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0) # Embind then needs no RTTI.
target_include_directories(playground PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(playground PRIVATE wits::wits wits_viewer embind)
target_link_options(playground PRIVATE -O1 -fno-rtti -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=4MB -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=FS)
foreach(example manor courtyard village crypt raid firefight town showcase)
    set(folder ${PROJECT_SOURCE_DIR}/examples/${example})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
    set_property(TARGET playground APPEND PROPERTY LINK_DEPENDS ${files})
    target_link_options(playground PRIVATE "SHELL:--embed-file \"${folder}@/examples/${example}\"")
endforeach()
set_target_properties(playground PROPERTIES OUTPUT_NAME wits RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/playground)
