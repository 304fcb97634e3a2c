// The planner's search: A* by regression, from the goal back to the present facts, as in Bonet and Geffner's HSPr. A
// search state is the set of conditions that must still be made true, so only actions that help are ever tried.
//
// The cost of reaching each condition is estimated once, as if no action undid anything. A state's heuristic is the
// greater of two consistent bounds, so the first plan that is found is the cheapest: the highest estimate among its
// conditions, and the sum of their shares in the costs of the actions that set them.
#pragma once

#include "logic/planning/domain.hpp"

#include <bitset>

namespace wits::logic {

struct Problem {
    std::span<const Operator> operators;
    /// The operators that may not be used.
    std::bitset<maxOperators> barred;
    ConditionSet holding;
    ConditionSet wanted;
    /// The most states that the search may create.
    int budget = 0;
};

struct Plan {
    enum class Outcome : std::uint8_t { found, impossible, overBudget };

    Outcome outcome = Outcome::impossible;
    Cost cost = 0;
    /// The indices of the operators, in the order of execution.
    FixedVector<std::uint8_t, limits::planSteps> steps;
};

/// A search of at most this many states allocates nothing.
inline constexpr int inlineStates = 512;
inline constexpr int maxPlanBudget = 65'000;

Plan findPlan(const Problem& problem);
/// Returns the conditions that some sequence of operators might make true, which is all but the certainly impossible.
ConditionSet reachableConditions(const Problem& problem);

} // namespace wits::logic
