find_package(nlohmann_json 3.10 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(Threads REQUIRED)

# Makes the target NAME for a package that ships no CMake config. With no LIBRARY it is used as a header alone.
function(wits_find name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "HEADER;FOLDER" "LIBRARY")
    find_path(WITS_${name}_INCLUDE ${ARG_HEADER} PATH_SUFFIXES ${ARG_FOLDER} REQUIRED)
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${name} INTERFACE ${WITS_${name}_INCLUDE})
    foreach(library IN LISTS ARG_LIBRARY)
        find_library(WITS_${library}_LIBRARY ${library} REQUIRED)
        target_link_libraries(${name} INTERFACE ${WITS_${library}_LIBRARY})
    endforeach()
endfunction()

wits_find(wits_xxhash HEADER xxhash.h)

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

if(WITS_SCRIPTS)
    wits_find(wits_lua HEADER lua.h FOLDER lua5.4 LIBRARY lua5.4-c++)
    wits_find(wits_sqlite HEADER sqlite3.h LIBRARY sqlite3)
endif()

if(WITS_NETWORK)
    wits_find(wits_enet HEADER enet/enet.h LIBRARY enet)
    wits_find(wits_sodium HEADER sodium.h LIBRARY sodium)
endif()

if(WITS_THREADS)
    find_package(TBB 2021 REQUIRED)
endif()

if(WITS_TESTS OR WITS_BENCHMARKS)
    wits_find(wits_embree HEADER embree3/rtcore.h LIBRARY embree3)
endif()
