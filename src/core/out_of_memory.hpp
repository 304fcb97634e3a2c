#pragma once

#include "core/text.hpp"

#include <new>

namespace wits {

inline Diagnostics outOfMemory(const std::string& file) {
    return problem("there is not enough memory to load this", file);
}

/// Answers as `load` does, or with an error in place of `std::bad_alloc`. It must change nothing until it is done.
template <class Load>
auto withinMemory(const std::string& file, Load load) -> decltype(load()) {
    try {
        return load();
    } catch (const std::bad_alloc&) {
        return outOfMemory(file);
    }
}

} // namespace wits
