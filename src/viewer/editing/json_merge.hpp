#pragma once

#include "wits/json.hpp"

namespace wits::viewer {

enum class Side : std::uint8_t { mine, theirs };

struct Merged {
    Json value;
    /// The paths of the values that both sides have changed in different ways, with slashes between their steps.
    std::vector<std::string> conflicts;
};

/// A three-way merge of two versions of `base`. Where they conflict, the result has the value of `winner`.
Merged mergeChanges(const Json& base, const Json& mine, const Json& theirs, Side winner);

} // namespace wits::viewer
