#pragma once

#include "wits/logic.hpp"

namespace wits::logic {

/// Whether a document is a tree or a machine, going by its keys.
bool looksLikeLogic(const Json& document);

/// As much of the document as could be read, so that compiling can go on to list its other problems.
TreeOrMachine readSource(const Json& document, const std::string& file, Diagnostics& diagnostics);

/// Holds a source made in C++ to the rules that reading applies.
Diagnostics checkSource(const TreeOrMachine& source);

} // namespace wits::logic
