// Stands in for large parts of the C library in the small build. `strtod` and `vfprintf` compute in 128-bit floating
// point, which WebAssembly must emulate, and so they cost 10 kB of the download.
#include <emscripten/em_js.h>

#include <cstdarg>
#include <cstdio>
#include <cstring>

// clang-format off
EM_JS(double, numberFromText, (const char* text, std::size_t length), {
    return Number(new TextDecoder().decode(HEAPU8.slice(text, text + length)));
})
// clang-format on

extern "C" {

/// JavaScript rounds correctly, as `strtod` does. Each caller passes one whole number, in decimal.
double __wrap_strtod(const char* text, char** end) {
    const std::size_t length = std::strspn(text, "0123456789+-.eE");
    if (end != nullptr) *end = const_cast<char*>(text + length);
    return numberFromText(text, length);
}

/// Wits formats with fmt. Its libraries use `printf` only for text that is never shown: Recast's log is off, and the
/// quoted input is cut from the JSON parser's messages.
int __wrap_vfprintf(std::FILE* /*file*/, const char* /*format*/, std::va_list /*arguments*/) {
    return 0;
}
int __wrap_vfiprintf(std::FILE* /*file*/, const char* /*format*/, std::va_list /*arguments*/) {
    return 0;
}

/// `std::__next_prime`, which sizes hash tables.
std::size_t __wrap__ZNSt3__212__next_primeEm(std::size_t least) {
    for (std::size_t divisor = 2; divisor <= least / divisor; ++divisor) {
        if (least % divisor != 0) continue;
        ++least;
        divisor = 1;
    }
    return least;
}

/// This build has no files, sockets or threads, and so needs no table of their errors.
const char* __wrap_strerror(int /*code*/) {
    return "system error";
}
}
