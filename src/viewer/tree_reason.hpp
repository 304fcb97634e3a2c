#pragma once

#include "wits/logic.hpp"

namespace wits::viewer {

/// Returns why a behavior tree is in its current state. Unlike a state machine's transitions, a tree has no authored
/// reasons, so this infers one from the nodes' last statuses: the conditions that passed on the way to the running
/// leaf, or else those that failed in the branches before it.
std::string explainTreeState(const Runner& runner);

} // namespace wits::viewer
