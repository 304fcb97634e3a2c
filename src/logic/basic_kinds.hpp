#pragma once

#include "logic/program.hpp"

namespace wits {

/// The leaves that need no world.
const Registry& basicKinds();

/// Turns a node into an `Op::test`, if its leaf is an `ai.compare` that one can stand for.
void specialiseComparison(ProgramNode& node);

} // namespace wits
