#include "logic/planning/domain.hpp"

#include <cmath>

namespace wits::logic {

bool allHold(const Blackboard& blackboard, const Facts& facts) {
    return std::ranges::all_of(facts, [&](const auto& fact) { return factHolds(blackboard, fact.first, fact.second); });
}

void Domain::addConditions(const Facts& facts) {
    for (const auto& fact : facts) {
        const auto isIt = [&](const Condition& each) {
            return each.key == fact.first && isSameFact(*each.value, fact.second);
        };
        if (!conditions_.full() && std::ranges::none_of(conditions_, isIt))
            conditions_.push({fact.first, &fact.second});
    }
}

void Domain::addAction(const PlanAction& action) {
    operators_.push({.needs = select(action.preconditions, true),
                     .excludes = select(action.preconditions, false),
                     .sets = select(action.effects, true),
                     .clears = select(action.effects, false),
                     .cost = static_cast<Cost>(action.cost * costUnits) + 1});
}

ConditionSet Domain::select(const Facts& facts, bool same) const {
    ConditionSet found{};
    for (const auto& [key, value] : facts) {
        for (std::size_t index = 0; index < conditions_.size(); ++index) {
            if (conditions_[index].key == key && isSameFact(*conditions_[index].value, value) == same)
                found.insert(index);
        }
    }
    return found;
}

ConditionSet Domain::holdingIn(const Blackboard& blackboard) const {
    ConditionSet found{};
    for (std::size_t index = 0; index < conditions_.size(); ++index) {
        if (factHolds(blackboard, conditions_[index].key, *conditions_[index].value)) found.insert(index);
    }
    return found;
}

} // namespace wits::logic
