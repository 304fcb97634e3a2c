// Defines WITS_ASAN in a build with AddressSanitizer, which GCC and Clang announce in different ways.
#pragma once

#ifdef __SANITIZE_ADDRESS__
#define WITS_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITS_ASAN
#endif
#endif
