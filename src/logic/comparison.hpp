#pragma once

#include "wits/fields.hpp"

namespace wits::logic {

enum class Comparison : std::uint8_t { equal, notEqual, less, atMost, greater, atLeast };

inline void describe(Fields& fields, Comparison& comparison) {
    describeChoice(fields, comparison, {"==", "!=", "<", "<=", ">", ">="});
}

template <class Number>
constexpr bool compare(Number a, Comparison comparison, Number b) {
    switch (comparison) {
    case Comparison::equal: return a == b;
    case Comparison::notEqual: return a != b;
    case Comparison::less: return a < b;
    case Comparison::atMost: return a <= b;
    case Comparison::greater: return a > b;
    case Comparison::atLeast: return a >= b;
    }
    return false;
}

} // namespace wits::logic
