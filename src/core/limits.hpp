// The sizes past which input is refused by name.
#pragma once

#include <cstddef>

namespace wits::limits {

inline constexpr std::size_t documentBytes = std::size_t{64} << 20U;
inline constexpr std::size_t nesting = 256;
inline constexpr std::size_t treeNodes = 10'000;
inline constexpr int gridSide = 8'192;
inline constexpr std::size_t entities = 1'000'000;

} // namespace wits::limits
