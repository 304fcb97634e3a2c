# A standalone project, like a game's. It fetches Wits from WITS_GIT if that is set, and otherwise uses the installed
# copy.
cmake_minimum_required(VERSION 3.22)
project(guard LANGUAGES C CXX)

if(WITS_GIT)
    include(FetchContent)
    FetchContent_Declare(wits GIT_REPOSITORY ${WITS_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(wits)
elseif(NOT TARGET wits::base)
    find_package(wits 0.2 REQUIRED COMPONENTS base c)
endif()

add_executable(guard guard.cpp)
target_link_libraries(guard PRIVATE wits::base)

if(TARGET wits::c)
    add_executable(guard_c guard.c)
    target_link_libraries(guard_c PRIVATE wits::c)
endif()
