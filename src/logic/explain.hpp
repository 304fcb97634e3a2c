#pragma once

#include "core/function_ref.hpp"
#include "wits/logic.hpp"

namespace wits::logic {

/// Receives one line of an explanation. `section` is a literal.
using AddExplanation = FunctionRef<void(std::string_view section, std::string subject, std::string text)>;

/// Describes the scores of a runner's utility nodes, and its plans with the reasons against the others. It changes
/// nothing.
void explainDecisions(const Runner& runner, Tick& tick, AddExplanation add);

} // namespace wits::logic
