# Extracts the manual's C++ examples. The README's example is built as a program, and the others are only compiled.
function(wits_manual_cpp target)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/extract_cpp.cmake)
    add_custom_command(OUTPUT ${target}.cpp DEPENDS ${script} ${ARGN} VERBATIM
        COMMAND ${CMAKE_COMMAND} "-DPAGES=${ARGN}" -DOUTPUT=${target}.cpp -P ${script})
    target_sources(${target} PRIVATE ${target}.cpp)
    target_compile_options(${target} PRIVATE -O0)
    target_link_libraries(${target} PRIVATE wits::wits)
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
endfunction()

add_executable(readme_program)
wits_manual_cpp(readme_program ${PROJECT_SOURCE_DIR}/README.md)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
add_library(manual_fragments OBJECT)
wits_manual_cpp(manual_fragments ${pages})
target_compile_options(manual_fragments PRIVATE -include ${CMAKE_CURRENT_LIST_DIR}/game_stubs.hpp)

wits_tests(test_docs FOLDERS docs NEEDS wits::c)
add_dependencies(test_docs readme_program manual_fragments)
