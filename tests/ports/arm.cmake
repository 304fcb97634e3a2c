# Added to the project of examples/guard, this builds the base library alone for aarch64, and a program that prints a
# scene's hashes.

# The dependencies are used header-only. They are symlinked into a separate folder, because a cross-compiler must not
# see the build machine's other headers.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name fmt nlohmann xxhash.h utf8 utf8.h fast_float)
    file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(name fmt::fmt nlohmann_json::nlohmann_json wits_xxhash wits_utfcpp wits_fast_float)
    add_library(${name} INTERFACE IMPORTED)
    set_target_properties(${name} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

foreach(part NAVMESH LEVEL_FILES SCRIPTS NETWORK THREADS C_API EXCEPTIONS)
    set(WITS_${part} OFF)
endforeach()
set(WITS_WARNINGS_AS_ERRORS ON)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_executable(hashes ${CMAKE_CURRENT_LIST_DIR}/hashes.cpp)
target_link_libraries(hashes PRIVATE wits_scene wits_inspect)
