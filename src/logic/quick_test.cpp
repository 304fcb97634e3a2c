#include "logic/quick_test.hpp"

namespace wits {

std::optional<QuickTest> QuickTest::of(Symbol key, logic::Comparison comparison, const Value& fixed) {
    const bool ofBoolean = fixed.is(Value::Type::boolean) && comparison <= logic::Comparison::unequal;
    if (!ofBoolean && !(fixed.isNumeric() && std::abs(fixed.number()) < 0x1p62)) return std::nullopt;

    QuickTest test;
    test.key_ = key;
    test.type_ = fixed.type();
    const bool ofDouble = fixed.is(Value::Type::number);
    test.flip_ = ofDouble ? INT64_MAX : 0;
    const std::uint64_t least = test.rankOf(ofDouble ? Value(-HUGE_VAL) : Value(INT64_MIN));
    const std::uint64_t most = test.rankOf(ofDouble ? Value(HUGE_VAL) : Value(INT64_MAX));
    // The ranks that equal the fixed value: a double has two zeros.
    const bool zero = ofDouble && fixed.number() == 0;
    const std::uint64_t first = test.rankOf(zero ? Value(-0.0) : fixed);
    const std::uint64_t last = test.rankOf(zero ? Value(0.0) : fixed);

    const auto passing = [&](std::uint64_t low, std::uint64_t high) {
        test.low_ = low;
        test.width_ = high - low;
        return test;
    };
    switch (comparison) {
    case logic::Comparison::equal: return passing(first, last);
    case logic::Comparison::unequal: return passing(last + 1, first - 1);
    case logic::Comparison::less: return passing(least, first - 1);
    case logic::Comparison::atMost: return passing(least, last);
    case logic::Comparison::more: return passing(last + 1, most);
    case logic::Comparison::atLeast: return passing(first, most);
    }
    return std::nullopt;
}

} // namespace wits
