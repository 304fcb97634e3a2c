# A behaviour tree that runs without a world needs only the logic module.
add_executable(tree_alone tree_alone/main.cpp)
wits_compile(tree_alone)
target_link_libraries(tree_alone PRIVATE wits_logic)

add_executable(lich lich/main.cpp)
wits_compile(lich)
target_link_libraries(lich PRIVATE wits::base)

add_executable(root_motion root_motion/main.cpp)
wits_compile(root_motion)
target_link_libraries(root_motion PRIVATE wits::base)

add_subdirectory(guard)

add_executable(warehouse warehouse/game.cpp)
wits_compile(warehouse)
target_link_libraries(warehouse PRIVATE wits::base)
if(TARGET wits::c)
    add_executable(warehouse_c warehouse/game.c)
    target_compile_options(warehouse_c PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>) # To round as the C++ one does.
    target_link_libraries(warehouse_c PRIVATE wits::c)
endif()

if(NOT CMAKE_CROSSCOMPILING)
    find_package(SDL2 2.0.18 QUIET)
endif()
if(TARGET wits::debugger AND (SDL2_FOUND OR (WITS_TESTS AND NOT WIN32)))
    add_executable(host_game host_game/main.cpp host_game/game.cpp host_game/screen.cpp)
    wits_compile(host_game)
    target_link_libraries(host_game PRIVATE wits::debugger $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
endif()
