# Each *_test.js is one test, run by Node. `./dev test` installs Node, Chromium and the packages of package.json.
file(GLOB scripts CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_test.js)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME Viewer.${name} COMMAND ${CMAKE_COMMAND} -E env WITS=$<TARGET_FILE:wits> node ${script})
    set_tests_properties(Viewer.${name} PROPERTIES TIMEOUT 600)
endforeach()
