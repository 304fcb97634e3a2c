add_executable(horde_steps horde_steps.cpp)
wits_compile(horde_steps)
target_include_directories(horde_steps PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(horde_steps PRIVATE wits_world)
if(EMSCRIPTEN) # It is linked as the npm package's module is.
    target_link_libraries(horde_steps PRIVATE wits_allocator)
    target_link_options(horde_steps PRIVATE -Oz -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
    set_target_properties(horde_steps PROPERTIES SUFFIX .cjs EXCLUDE_FROM_ALL ON)
endif()
