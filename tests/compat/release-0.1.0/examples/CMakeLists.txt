# A tree with no world links the logic room alone.
add_executable(tree_alone tree_alone/main.cpp)
wits_compile(tree_alone)
target_link_libraries(tree_alone PRIVATE wits_logic)

add_executable(lich lich/main.cpp)
wits_compile(lich)
target_link_libraries(lich PRIVATE wits::base)

add_subdirectory(guard)

find_package(SDL2 2.0.18 QUIET)
if(SDL2_FOUND OR WITS_TESTS)
    add_executable(host_game host_game/main.cpp host_game/game.cpp host_game/screen.cpp)
    wits_compile(host_game)
    target_link_libraries(host_game PRIVATE wits::base $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
endif()
