#include "logic/fast_condition.hpp"

namespace wits {

std::optional<FastCondition> FastCondition::of(Symbol key, logic::Comparison comparison, const Value& constant) {
    const bool isBoolean = constant.is(Value::Type::boolean) && comparison <= logic::Comparison::notEqual;
    if (!isBoolean && !(constant.isNumeric() && std::abs(constant.number()) < 0x1p62)) return std::nullopt;

    FastCondition test;
    test.key_ = key;
    test.type_ = constant.type();
    const bool isDouble = constant.is(Value::Type::number);
    test.flipMask_ = isDouble ? INT64_MAX : 0;
    const std::uint64_t minRank = test.rankOf(isDouble ? Value(-HUGE_VAL) : Value(INT64_MIN));
    const std::uint64_t maxRank = test.rankOf(isDouble ? Value(HUGE_VAL) : Value(INT64_MAX));
    // Find the ranks that equal the constant. There are two for a double zero: -0 and +0.
    const bool zero = isDouble && constant.number() == 0;
    const std::uint64_t first = test.rankOf(zero ? Value(-0.0) : constant);
    const std::uint64_t last = test.rankOf(zero ? Value(0.0) : constant);

    const auto withRange = [&](std::uint64_t low, std::uint64_t high) {
        test.low_ = low;
        test.width_ = high - low;
        return test;
    };
    switch (comparison) {
    case logic::Comparison::equal: return withRange(first, last);
    case logic::Comparison::notEqual: return withRange(last + 1, first - 1);
    case logic::Comparison::less: return withRange(minRank, first - 1);
    case logic::Comparison::atMost: return withRange(minRank, last);
    case logic::Comparison::greater: return withRange(last + 1, maxRank);
    case logic::Comparison::atLeast: return withRange(first, maxRank);
    }
    return std::nullopt;
}

} // namespace wits
