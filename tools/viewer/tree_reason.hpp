#pragma once

#include "wits/logic.hpp"

namespace wits::viewer {

/// A machine's transitions give reasons, and a tree has none. This reads one from its nodes' last answers: the tests
/// that passed on the way to the active leaf, or else those that turned down the branches before it.
std::string reasonOfTree(const Runner& runner);

} // namespace wits::viewer
