#pragma once

#include "logic/program.hpp"

namespace wits::logic {

/// The leaves that need no world.
const Registry& basicNodeTypes();

/// Turns a node into an `Op::test`, if its leaf is an `ai.compare` that one can stand for.
void specialiseComparison(ProgramNode& node);

} // namespace wits::logic
