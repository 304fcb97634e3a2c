#pragma once

#include "logic/program.hpp"

namespace wits::logic {

/// Returns the built-in leaf node types that need no world.
Registry basicNodeTypes();

/// Turns an `ai.compare` node into an `Op::fastCondition`, if a `FastCondition` can express its comparison.
void tryFastCondition(ProgramNode& node);

} // namespace wits::logic
