// A planning problem in the form that the search works on: each condition is one bit, and each action a few bit masks.
#pragma once

#include "core/fixed_vector.hpp"
#include "core/limits.hpp"
#include "wits/blackboard.hpp"
#include "wits/plans.hpp"

#include <bit>
#include <span>

namespace wits::logic {

inline bool isFalse(const Value& value) {
    return value.is(Value::Type::none) || (value.is(Value::Type::boolean) && !value.boolean());
}
/// Compares two values as a plan does, for which an empty value is false.
inline bool isSameFact(const Value& a, const Value& b) {
    return isFalse(a) ? isFalse(b) : a == b;
}
inline bool factHolds(const Blackboard& blackboard, Symbol key, const Value& wanted) {
    const Value* value = blackboard.find(key);
    return value != nullptr ? isSameFact(*value, wanted) : isFalse(wanted);
}
bool allHold(const Blackboard& blackboard, const Facts& facts);

/// A set of a domain's conditions. `ConditionSet{}` is empty.
struct ConditionSet {
    static constexpr std::size_t capacity = limits::planConditions + limits::offeredActions * limits::offeredConditions;
    static constexpr std::size_t wordCount = capacity / 64;

    std::array<std::uint64_t, wordCount> words;

    void insert(std::size_t index) { words[index / 64] |= std::uint64_t{1} << (index % 64); }

    friend bool operator==(const ConditionSet&, const ConditionSet&) = default;
    friend ConditionSet operator|(ConditionSet a, const ConditionSet& b) {
        for (std::size_t word = 0; word < wordCount; ++word) a.words[word] |= b.words[word];
        return a;
    }
    friend ConditionSet operator-(ConditionSet a, const ConditionSet& b) {
        for (std::size_t word = 0; word < wordCount; ++word) a.words[word] &= ~b.words[word];
        return a;
    }
    [[nodiscard]] bool intersects(const ConditionSet& other) const {
        std::uint64_t common = 0;
        for (std::size_t word = 0; word < wordCount; ++word) common |= words[word] & other.words[word];
        return common != 0;
    }
    [[nodiscard]] bool empty() const { return !intersects(*this); }
    [[nodiscard]] std::uint64_t hash() const {
        std::uint64_t sum = 0;
        for (const std::uint64_t word : words) sum = (std::rotl(sum, 29) ^ word) * 0x9e3779b97f4a7c15U;
        return sum;
    }

    template <class Visit>
    void forEach(Visit visit) const {
        for (std::size_t word = 0; word < wordCount; ++word) {
            for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1)
                visit(word * 64 + static_cast<std::size_t>(std::countr_zero(bits)));
        }
    }
};

/// Costs are whole numbers, so that sums are exact and ties fall alike on every platform.
using Cost = std::int64_t;
inline constexpr double costUnits = 1 << 20;

/// An action, in terms of a domain's conditions.
struct Operator {
    ConditionSet needs;
    /// The conditions that cannot hold together with `needs`.
    ConditionSet excludes;
    ConditionSet sets;
    ConditionSet clears;
    /// At least 1, so that of two equally cheap plans the shorter wins.
    Cost cost;
};

inline constexpr std::size_t maxOperators = limits::planActions + limits::offeredActions;

/// The conditions and actions of a planning problem. It refers to the facts that it is given, which must outlive it.
class Domain {
public:
    struct Condition {
        Symbol key;
        const Value* value = nullptr;
    };

    /// Add all conditions before the first action. Those that do not fit are left out.
    void addConditions(const Facts& facts);
    void addAction(const PlanAction& action);
    void clearActions() { operators_.clear(); }

    /// Returns the conditions that `facts` make true.
    [[nodiscard]] ConditionSet impliedBy(const Facts& facts) const { return select(facts, true); }
    [[nodiscard]] ConditionSet holdingIn(const Blackboard& blackboard) const;

    [[nodiscard]] std::span<const Condition> conditions() const { return conditions_; }
    [[nodiscard]] std::span<const Operator> operators() const { return operators_; }

private:
    /// Returns the conditions on the keys of `facts` that have the same value, or else those that have another.
    [[nodiscard]] ConditionSet select(const Facts& facts, bool same) const;

    FixedVector<Condition, ConditionSet::capacity> conditions_;
    FixedVector<Operator, maxOperators> operators_;
};

} // namespace wits::logic
