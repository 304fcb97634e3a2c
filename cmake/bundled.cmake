# The pinned releases of the libraries, and how to compile each into the static library wits_NAME. Their own build
# files are not used, so that they add no options, targets or install rules to a game's project. To build without a
# network, set FETCHCONTENT_SOURCE_DIR_WITS_<NAME> to a library's unpacked source.
include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()

# Fetches a release, and sets `source` to its folder. LICENCE is the file that must go with its binaries.
macro(wits_fetch name licence url sha256)
    FetchContent_Declare(wits_${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR not-used)
    FetchContent_MakeAvailable(wits_${name})
    set(source ${wits_${name}_SOURCE_DIR})
    if(NOT "${licence}" STREQUAL "")
        configure_file(${source}/${licence} ${PROJECT_BINARY_DIR}/licences/${name}.txt COPYONLY)
    endif()
endmacro()

function(wits_header_library name)
    add_library(wits_${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(wits_${name} INTERFACE ${ARGN})
endfunction()

# SOURCES are files, or patterns that are matched in subfolders too.
# DEFINES apply to the library and its users, and OWN_DEFINES only to the library.
function(wits_static_library name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;HEADERS;DEFINES;OWN_DEFINES;WINDOWS_LIBRARIES")
    foreach(pattern IN LISTS ARG_SOURCES)
        if(pattern MATCHES "\\*")
            file(GLOB_RECURSE pattern ${pattern})
        endif()
        list(APPEND sources ${pattern})
    endforeach()
    add_library(wits_${name} STATIC ${sources})
    set_target_properties(wits_${name} PROPERTIES POSITION_INDEPENDENT_CODE ${WITS_PIC} C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF CXX_STANDARD 17)
    target_include_directories(wits_${name} SYSTEM PUBLIC "$<BUILD_INTERFACE:${ARG_HEADERS}>")
    target_compile_definitions(wits_${name} PUBLIC ${ARG_DEFINES} PRIVATE ${ARG_OWN_DEFINES})
    target_compile_options(wits_${name} PRIVATE "$<IF:$<BOOL:${MSVC}>,/w;/utf-8,-w;-ffp-contract=off>")
    wits_follow_exceptions_option(wits_${name})
    set_property(GLOBAL APPEND PROPERTY WITS_BUNDLES ${name})
    set_property(GLOBAL APPEND PROPERTY WITS_LINKED -lwits_${name})
    if(WIN32)
        target_link_libraries(wits_${name} PUBLIC ${ARG_WINDOWS_LIBRARIES})
        list(TRANSFORM ARG_WINDOWS_LIBRARIES PREPEND -l)
        set_property(GLOBAL APPEND PROPERTY WITS_LINKED ${ARG_WINDOWS_LIBRARIES})
    endif()
endfunction()

function(wits_bundle_fmt)
    wits_fetch(fmt LICENSE.rst https://github.com/fmtlib/fmt/archive/10.1.1.tar.gz
        78b8c0a72b1c35e4443a7e308df52498252d1cefc2b08c9a97bc9ee6cfe61f8b)
    wits_static_library(fmt SOURCES ${source}/src/format.cc HEADERS ${source}/include)
endfunction()

function(wits_bundle_json)
    wits_fetch(json LICENSE.MIT https://github.com/nlohmann/json/archive/v3.11.3.tar.gz
        0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
    wits_header_library(json ${source}/include)
endfunction()

function(wits_bundle_xxhash)
    wits_fetch(xxhash LICENSE https://github.com/Cyan4973/xxHash/archive/v0.8.3.tar.gz
        aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
    wits_header_library(xxhash ${source})
endfunction()

function(wits_bundle_utfcpp)
    wits_fetch(utfcpp LICENSE https://github.com/nemtrif/utfcpp/archive/v4.0.5.tar.gz
        ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf)
    wits_header_library(utfcpp ${source}/source)
endfunction()

function(wits_bundle_fast_float)
    wits_fetch(fast_float LICENSE-MIT https://github.com/fastfloat/fast_float/archive/v8.0.0.tar.gz
        f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d)
    wits_header_library(fast_float ${source}/include)
endfunction()

# This is the commit that Debian packages, so that both builds bake the same navmeshes.
function(wits_bundle_recast)
    wits_fetch(recast License.txt
        https://github.com/recastnavigation/recastnavigation/archive/e75adf86f91eb3082220085e42dda62679f9a3ea.tar.gz
        c647e307d6cc62ba00bfd888e82da83844bf1e72f2c98bed2f1d95bac229b950)
    wits_static_library(recast SOURCES ${source}/Recast/Source/*.cpp ${source}/Detour/Source/*.cpp
        HEADERS ${source}/Recast/Include ${source}/Detour/Include)
endfunction()

function(wits_bundle_tinyobjloader)
    wits_fetch(tinyobjloader LICENSE https://github.com/tinyobjloader/tinyobjloader/archive/v2.0.0rc13.tar.gz
        0feb92b838f8ce4aa6eb0ccc32dff30cb64a891e0ec3bde837fca49c78d44334)
    wits_static_library(tinyobjloader SOURCES ${source}/tiny_obj_loader.cc HEADERS ${source})
endfunction()

function(wits_compile_tinygltf headers)
    set(file ${PROJECT_BINARY_DIR}/bundled/tiny_gltf.cpp)
    file(CONFIGURE OUTPUT ${file} CONTENT "#include <nlohmann/json.hpp>\n#include <tiny_gltf.h>\n")
    wits_static_library(tinygltf SOURCES ${file} HEADERS ${headers}
        DEFINES TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE
        OWN_DEFINES TINYGLTF_IMPLEMENTATION TINYGLTF_NO_INCLUDE_JSON)
    target_link_libraries(wits_tinygltf PRIVATE $<BUILD_INTERFACE:wits_json>)
endfunction()

function(wits_bundle_tinygltf)
    wits_fetch(tinygltf LICENSE https://github.com/syoyo/tinygltf/archive/v2.9.5.tar.gz
        7b93da27c524dd17179a0eeba6f432b0060d82f6222630ba027c219ce11e24db)
    wits_compile_tinygltf(${source})
endfunction()

function(wits_bundle_meshoptimizer)
    wits_fetch(meshoptimizer LICENSE.md https://github.com/zeux/meshoptimizer/archive/refs/tags/v0.22.tar.gz
        e296cf0685b6421f84bd8a44d0a3cca82a219500f11c793dfbb6087ec86bb1a3)
    set(files indexcodec vertexcodec vertexfilter)
    list(TRANSFORM files REPLACE .+ ${source}/src/\\0.cpp)
    wits_static_library(meshoptimizer SOURCES ${files} HEADERS ${source}/src OWN_DEFINES MESHOPTIMIZER_NO_SIMD)
endfunction()

function(wits_bundle_pugixml)
    wits_fetch(pugixml LICENSE.md https://github.com/zeux/pugixml/archive/v1.14.tar.gz
        610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e)
    wits_static_library(pugixml SOURCES ${source}/src/pugixml.cpp HEADERS ${source}/src
        DEFINES PUGIXML_NO_XPATH PUGIXML_NO_EXCEPTIONS)
endfunction()

function(wits_compile_stb headers)
    set(file ${PROJECT_BINARY_DIR}/bundled/stb_image.c)
    file(CONFIGURE OUTPUT ${file} CONTENT "#include <stb_image.h>\n")
    wits_static_library(stb SOURCES ${file} HEADERS ${headers}
        OWN_DEFINES STB_IMAGE_IMPLEMENTATION STBI_ONLY_PNG STBI_NO_STDIO)
endfunction()

function(wits_bundle_stb)
    wits_fetch(stb LICENSE https://github.com/nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234.tar.gz
        cfeab9f800961882d6d22ddf36e965523b33002f4f937de08321304c9ba72af3)
    wits_compile_stb(${source})
endfunction()

function(wits_bundle_zlib)
    wits_fetch(zlib LICENSE https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
        9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
    set(files adler32 compress crc32 deflate inffast inflate inftrees trees zutil)
    list(TRANSFORM files REPLACE .+ ${source}/\\0.c)
    wits_static_library(zlib SOURCES ${files} HEADERS ${source})
endfunction()

function(wits_bundle_zstd)
    wits_fetch(zstd LICENSE https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
        eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)
    wits_static_library(zstd SOURCES ${source}/lib/common/*.c ${source}/lib/decompress/*.c HEADERS ${source}/lib
        OWN_DEFINES ZSTD_DISABLE_ASM ZSTD_TRACE=0)
    if(WITS_TESTS) # Only they compress.
        wits_static_library(zstd_compress SOURCES ${source}/lib/compress/*.c HEADERS ${source}/lib OWN_DEFINES ZSTD_TRACE=0)
        target_link_libraries(wits_zstd_compress PRIVATE wits_zstd)
    endif()
endfunction()

# The script module compiles Lua's files itself, so this only finds them.
function(wits_bundle_lua)
    wits_fetch(lua "" https://www.lua.org/ftp/lua-5.4.7.tar.gz
        9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30)
    set_property(GLOBAL PROPERTY WITS_FETCHED_LUA ${source}/src)
endfunction()

function(wits_bundle_sqlite)
    wits_fetch(sqlite "" https://www.sqlite.org/2024/sqlite-amalgamation-3460100.zip
        77823cb110929c2bcb0f5d48e4833b5c59a8a6e40cdea3936b99e199dbbe5784)
    wits_static_library(sqlite SOURCES ${source}/sqlite3.c HEADERS ${source} OWN_DEFINES SQLITE_OMIT_LOAD_EXTENSION)
endfunction()

# The net module compiles ENet's files itself, so this only finds them.
function(wits_bundle_enet)
    wits_fetch(enet "" https://github.com/lsalzman/enet/archive/v1.3.18.tar.gz
        28603c895f9ed24a846478180ee72c7376b39b4bb1287b73877e5eae7d96b0dd)
    set_property(GLOBAL PROPERTY WITS_FETCHED_ENET ${source})
endfunction()

# Only DTLS 1.2 with the transport's one cipher suite is compiled.
function(wits_bundle_mbedtls)
    wits_fetch(mbedtls LICENSE https://github.com/Mbed-TLS/mbedtls/releases/download/mbedtls-3.6.6/mbedtls-3.6.6.tar.bz2
        8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a)
    set(features BIGNUM_C CHACHA20_C CHACHAPOLY_C CIPHER_C ECDH_C ECP_C ECP_DP_CURVE25519_ENABLED ENTROPY_C HAVE_TIME
        HMAC_DRBG_C KEY_EXCHANGE_ECDHE_PSK_ENABLED MD_C PLATFORM_C POLY1305_C SHA256_C SSL_ALL_ALERT_MESSAGES SSL_CLI_C
        SSL_COOKIE_C SSL_DTLS_ANTI_REPLAY SSL_DTLS_HELLO_VERIFY SSL_EXTENDED_MASTER_SECRET SSL_PROTO_DTLS
        SSL_PROTO_TLS1_2 SSL_SRV_C SSL_TLS_C)
    list(TRANSFORM features REPLACE .+ "#define MBEDTLS_\\0\n")
    list(JOIN features "" features)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/bundled/wits_mbedtls_config.h CONTENT "@features@" @ONLY)
    set(files bignum bignum_core chacha20 chachapoly cipher cipher_wrap constant_time ecdh ecp ecp_curves entropy
        entropy_poll hmac_drbg md platform platform_util poly1305 sha256 ssl_ciphersuites ssl_client ssl_cookie ssl_msg ssl_tls
        ssl_tls12_client ssl_tls12_server)
    list(TRANSFORM files REPLACE .+ ${source}/library/\\0.c)
    wits_static_library(mbedtls SOURCES ${files} HEADERS ${source}/include ${PROJECT_BINARY_DIR}/bundled
        DEFINES [[MBEDTLS_CONFIG_FILE="wits_mbedtls_config.h"]] WINDOWS_LIBRARIES bcrypt ws2_32)
endfunction()

function(wits_bundle_cli11)
    wits_fetch(cli11 LICENSE https://github.com/CLIUtils/CLI11/archive/v2.1.2.tar.gz
        26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
    wits_header_library(cli11 ${source}/include)
endfunction()

function(wits_bundle_httplib)
    wits_fetch(httplib LICENSE https://github.com/yhirose/cpp-httplib/archive/v0.18.7.tar.gz
        b7b1e9e4e77565a5a9bc95e761d5df3e7c0e8ca37c90fd78b1b031bc6cb90fc1)
    wits_header_library(httplib ${source})
    target_link_libraries(wits_httplib INTERFACE $<$<BOOL:${WIN32}>:ws2_32>)
endfunction()

function(wits_bundle_googletest)
    wits_fetch(googletest "" https://github.com/google/googletest/releases/download/v1.16.0/googletest-1.16.0.tar.gz
        78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399)
    wits_static_library(googletest SOURCES ${source}/googletest/src/gtest-all.cc ${source}/googlemock/src/gmock-all.cc
        ${source}/googlemock/src/gmock_main.cc HEADERS ${source}/googletest/include ${source}/googlemock/include)
    target_include_directories(wits_googletest PRIVATE ${source}/googletest ${source}/googlemock)
endfunction()
