#pragma once

#include "wits/fields.hpp"

namespace wits::logic {

enum class Comparison : std::uint8_t { equal, unequal, less, atMost, more, atLeast };

inline void describe(Fields& fields, Comparison& comparison) {
    describeChoice(fields, comparison, {"==", "!=", "<", "<=", ">", ">="});
}

template <class Number>
constexpr bool compare(Number a, Comparison comparison, Number b) {
    switch (comparison) {
    case Comparison::equal: return a == b;
    case Comparison::unequal: return a != b;
    case Comparison::less: return a < b;
    case Comparison::atMost: return a <= b;
    case Comparison::more: return a > b;
    case Comparison::atLeast: return a >= b;
    }
    return false;
}

} // namespace wits::logic
