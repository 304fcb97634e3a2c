// The actions that the planner of the `ai.plan` node chooses from.
#pragma once

#include "wits/value.hpp"

#include <vector>

namespace wits {

/// Blackboard keys, each with a value. A key that is absent counts as false.
using Facts = std::vector<std::pair<Symbol, Value>>;

/// One step that a plan can take.
struct PlanAction {
    Symbol name;
    /// What must hold before the action. Written in JSON as `requires`.
    Facts preconditions;
    /// What is written to the blackboard when the action succeeds.
    Facts effects;
    float cost = 1;
};

} // namespace wits
