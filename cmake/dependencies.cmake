# Finds the libraries that each component of Wits links. This file is installed too, for find_package(wits).

# Creates the imported target NAME for a package that ships no CMake config. Without LIBRARY, it is header-only.
function(wits_find name)
    if(TARGET ${name})
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "HEADER;FOLDER" "LIBRARY")
    find_path(WITS_${name}_INCLUDE ${ARG_HEADER} PATH_SUFFIXES ${ARG_FOLDER} REQUIRED)
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${name} INTERFACE ${WITS_${name}_INCLUDE})
    foreach(library IN LISTS ARG_LIBRARY)
        find_library(WITS_${library}_LIBRARY ${library} REQUIRED)
        target_link_libraries(${name} INTERFACE ${WITS_${library}_LIBRARY})
        set_property(GLOBAL APPEND PROPERTY WITS_LINKED -l${library})
    endforeach()
endfunction()

macro(wits_find_for_base)
    find_package(Threads REQUIRED)
    if(NOT TARGET fmt::fmt) # A game may have defined its own fmt target.
        find_package(fmt 8 REQUIRED)
    endif()
    if(WITS_NAVMESH)
        wits_find(wits_recast HEADER Recast.h FOLDER recastnavigation LIBRARY Recast Detour)
    endif()
    if(WITS_LEVEL_FILES)
        wits_find(wits_tinyobjloader HEADER tiny_obj_loader.h LIBRARY tinyobjloader)
        wits_find(wits_tinygltf HEADER tiny_gltf.h LIBRARY tinygltf)
        wits_find(wits_pugixml HEADER pugixml.hpp LIBRARY pugixml)
        wits_find(wits_stb HEADER stb_image.h FOLDER stb LIBRARY stb)
        wits_find(wits_zlib HEADER zlib.h LIBRARY z)
        wits_find(wits_zstd HEADER zstd.h LIBRARY zstd)
    endif()
endmacro()

macro(wits_find_for_script)
    wits_find(wits_sqlite HEADER sqlite3.h LIBRARY sqlite3)
endmacro()

macro(wits_find_for_net)
    wits_find(wits_enet HEADER enet/enet.h LIBRARY enet)
    wits_find(wits_sodium HEADER sodium.h LIBRARY sodium)
endmacro()

macro(wits_find_for_threads)
    find_package(TBB 2021 REQUIRED)
    set_property(GLOBAL APPEND PROPERTY WITS_LINKED -ltbb)
endmacro()

macro(wits_find_for_c) # The shared library already links its dependencies.
endmacro()
