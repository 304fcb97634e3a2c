#pragma once

#include "wits/types.hpp"

#include <optional>

namespace wits::cli {

/// Parses `X,Z` or `X,Y,Z`.
std::optional<Vec3> parsePoint(std::string text);

} // namespace wits::cli
