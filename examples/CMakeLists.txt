# A tree with no world links the logic room alone.
add_executable(tree_alone tree_alone/main.cpp)
wits_compile(tree_alone)
target_link_libraries(tree_alone PRIVATE wits_logic)

add_executable(lich lich/main.cpp)
wits_compile(lich)
target_link_libraries(lich PRIVATE wits::wits)
