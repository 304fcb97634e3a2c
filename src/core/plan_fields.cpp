#include "core/plan_fields.hpp"

#include "core/limits.hpp"

namespace wits::inline core {

void addPlanAction(Fields& f, PlanAction& action) {
    f.need("name", action.name, "The action's name, which the NPC reports as its state");
    f.add("requires", action.preconditions, "The blackboard values that must hold first; an absent key is false");
    f.need("effects", action.effects, "The blackboard values that are written when the action succeeds");
    requireAtMost(f, "effects", action.effects.size(), limits::namedEntries, "keys");
    f.add("cost", action.cost, "The action's cost; the plan with the lowest sum is chosen", between(0, 1e6));
    f.require(action.name || f.failed(), "name", "must not be empty");
    f.require(!action.effects.empty() || f.failed(), "effects", "must not be empty, or no plan could use the action");
}

} // namespace wits::inline core
