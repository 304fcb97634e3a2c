#pragma once

#include "wits/types.hpp"

#include <cstdint>

namespace wits::inline model {

/// Returns the address of a symbol's interned text, as a cheap key for sorting and searching. The order of the keys
/// differs between runs, so it must never affect the simulation.
inline std::uintptr_t addressKey(Symbol symbol) {
    return reinterpret_cast<std::uintptr_t>(symbol.text().data());
}

} // namespace wits::inline model
