# A game may link the static libraries into a shared one. In WebAssembly that would only cost size and speed.
set(WITS_PIC ON)
if(EMSCRIPTEN)
    set(WITS_PIC OFF)
endif()

# With WITS_EXCEPTIONS off, compiles a target without RTTI, and without exceptions unless it says that it THROWS.
function(wits_follow_exceptions_option target)
    if(WITS_EXCEPTIONS)
        return()
    elseif(MSVC)
        set(options /GR-)
        set(no_exceptions /EHs-c- /D_HAS_EXCEPTIONS=0)
    else()
        set(options -fno-rtti)
        set(no_exceptions -fno-exceptions)
    endif()
    if(NOT THROWS IN_LIST ARGN)
        list(APPEND options ${no_exceptions})
    endif()
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${options}>")
endfunction()

# Sets the language standard, floating-point mode and warnings that every target of this project uses. THROWS marks a
# target that needs exceptions whatever WITS_EXCEPTIONS says.
function(wits_compile target)
    target_compile_features(${target} PRIVATE cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    wits_follow_exceptions_option(${target} ${ARGN})
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8 /bigobj)
        return()
    elseif(MINGW)
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
        target_link_options(${target} PRIVATE -static) # Windows has none of MinGW's run-time libraries.
    elseif(EMSCRIPTEN)
        target_compile_options(${target} PRIVATE -msimd128 -msse2)
        if(THROWS IN_LIST ARGN)
            target_compile_options(${target} PRIVATE -fwasm-exceptions)
            target_link_options(${target} PUBLIC -fwasm-exceptions)
        endif()
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 4)
        target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse) # The x87 unit rounds differently.
    endif()
    # Fused multiply-adds round differently, and would make results depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
        $<$<BOOL:${WITS_WARNINGS_AS_ERRORS}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD) # Collecting garbage takes an eighth of GCC's time.
        target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=1500000)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # These warnings give false positives inside std::string, and in the destruction of nested aggregates.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations) # libstdc++ 12's stable_sort triggers it.
    endif()
endfunction()

# Builds the folder src/NAME as the library wits_NAME.
#   LAYER    A module may include only modules in lower layers. tests/architecture checks every #include.
#   HEADERS  The public headers in include/wits that the module owns.
#   USES     The modules that it links.
#   NEEDS    The other libraries that it links.
#   PART     An option, a subfolder that is built only if the option is on, and the libraries that the subfolder needs.
#   SHARED   Builds a shared library instead of a static one.
#   THROWS   The module needs exceptions.
function(wits_module name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "SHARED;THROWS" "LAYER" "HEADERS;USES;NEEDS;PART")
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
    set(link_scope PUBLIC)
    if(ARG_SHARED)
        set(type SHARED)
        set(link_scope PRIVATE)
    endif()
    add_library(wits_${name} ${type} ${sources})
    if(ARG_THROWS)
        set(throws THROWS)
    endif()
    wits_compile(wits_${name} ${throws})
    if(NOT ARG_SHARED)
        target_compile_features(wits_${name} INTERFACE cxx_std_20)
    endif()
    set_target_properties(wits_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ${WITS_PIC}
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(wits_${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    list(TRANSFORM ARG_USES PREPEND wits_)
    target_link_libraries(wits_${name} ${link_scope} ${ARG_USES} PRIVATE wits_fmt ${ARG_NEEDS})
    set_property(GLOBAL APPEND PROPERTY WITS_MODULES ${name})
    list(JOIN ARG_HEADERS " " headers)
    set_property(GLOBAL APPEND_STRING PROPERTY WITS_MODULE_LAYERS "${name} ${ARG_LAYER} ${headers}\n")
endfunction()

# Embeds the files that match PATTERN under FOLDER in TARGET. It generates a file called NAME, for one source file to
# include, that holds an initialiser {"relative path", "contents"} for each.
function(wits_embed target name folder pattern)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
    set(entries "")
    foreach(file IN LISTS files)
        file(READ ${folder}/${file} contents)
        if(EMSCRIPTEN AND NOT WITS_PROGRAM) # Players download it, so it loses its comments and indentation.
            string(REGEX REPLACE "(^|\n) *//[^\n]*" "" contents "${contents}")
            string(REGEX REPLACE "\n *" "" contents "${contents}")
            string(REGEX REPLACE "\"([:,]) " "\"\\1" contents "${contents}")
            string(REGEX REPLACE "([{,]) ([\"{])" "\\1\\2" contents "${contents}")
            string(REGEX REPLACE " ([]}])" "\\1" contents "${contents}")
        endif()
        # Compilers limit the length of a literal, and of adjacent ones to 64 KiB in all. A longer file is a std::string.
        string(LENGTH "${contents}" length)
        set(start "")
        set(joint "")
        if(length GREATER 60000)
            set(start "std::string() + ")
            set(joint " +")
        endif()
        string(REPLACE "\n\n" ")wits\"${joint} R\"wits(\n\n" contents "${contents}")
        string(APPEND entries "{\"${file}\", ${start}R\"wits(${contents})wits\"},\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${file})
    endforeach()
    file(CONFIGURE OUTPUT embedded/${name} CONTENT "@entries@" @ONLY)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
