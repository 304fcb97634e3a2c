#pragma once

#include "wits/logic.hpp"

namespace wits::logic {

/// Returns whether a document's keys mark it as a behaviour tree or a state machine.
bool looksLikeLogic(const Json& document);

/// Returns as much of the document as could be read, so that the compiler can go on to list its other problems.
TreeOrMachine readSource(const Json& document, const std::string& file, Diagnostics& diagnostics);

/// Validates a source built in C++ by the same rules as one that is read.
Diagnostics checkSource(const TreeOrMachine& source);

} // namespace wits::logic
