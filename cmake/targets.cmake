# How everything in this project is compiled.
function(wits_compile target)
    target_compile_features(${target} PRIVATE cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
        return()
    endif()
    # Fused multiply-adds round differently, and would make results depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
        $<$<BOOL:${WITS_WARNINGS_AS_ERRORS}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # False alarms inside std::string, and in the clean-up of nested aggregates.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations) # libstdc++ 12 trips it in stable_sort.
    endif()
endfunction()

# One folder of src/ as one library. A room may use the rooms on the floors below its own, and owns the public headers
# that it lists; tests/architecture holds every #include to that. PART names an option and the subfolder that is built only
# while that is on, and then what the subfolder needs.
function(wits_room name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "SHARED" "FLOOR" "HEADERS;USES;NEEDS;PART")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
    if(ARG_PART)
        list(POP_FRONT ARG_PART option folder)
        if(${option})
            list(APPEND ARG_NEEDS ${ARG_PART})
        else()
            list(FILTER sources EXCLUDE REGEX "/src/${name}/${folder}/[^/]*$")
        endif()
    endif()
    set(type STATIC)
    set(passed_on PUBLIC)
    if(ARG_SHARED)
        set(type SHARED)
        set(passed_on PRIVATE)
    endif()
    add_library(wits_${name} ${type} ${sources})
    wits_compile(wits_${name})
    if(NOT ARG_SHARED)
        target_compile_features(wits_${name} INTERFACE cxx_std_20)
    endif()
    set_target_properties(wits_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(wits_${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    list(TRANSFORM ARG_USES PREPEND wits_)
    target_link_libraries(wits_${name} ${passed_on} ${ARG_USES} PRIVATE fmt::fmt ${ARG_NEEDS})
    set_property(GLOBAL APPEND PROPERTY WITS_ROOMS ${name})
    list(JOIN ARG_HEADERS " " headers)
    set_property(GLOBAL APPEND_STRING PROPERTY WITS_FLOOR_PLAN "${name} ${ARG_FLOOR} ${headers}\n")
endfunction()

# Compiles the files that match PATTERN under FOLDER into TARGET, as the initialisers {"relative path", "contents"} in
# a file called NAME that one source includes.
function(wits_embed target name folder pattern)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
    set(entries "")
    foreach(file IN LISTS files)
        file(READ ${folder}/${file} contents)
        string(APPEND entries "{\"${file}\", R\"wits(${contents})wits\"},\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${file})
    endforeach()
    file(CONFIGURE OUTPUT embedded/${name} CONTENT "@entries@" @ONLY)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
