// The sizes past which input is refused by name.
#pragma once

#include <cstddef>

namespace wits::limits {

inline constexpr std::size_t documentBytes = std::size_t{64} << 20U;
inline constexpr std::size_t nesting = 256;
inline constexpr std::size_t treeNodes = 10'000;
/// In all the machines of one brain. One that has no `from` counts once for each state.
inline constexpr std::size_t transitions = 1'000'000;
inline constexpr int gridSide = 8'192;
inline constexpr std::size_t triangles = 5'000'000;
/// The largest cell that a mesh is baked with, unless one is given. In metres.
inline constexpr float coarsestVoxel = 0.3F;
inline constexpr std::size_t entities = 1'000'000;
inline constexpr std::size_t scriptBytes = std::size_t{256} << 10U;
/// The most errors that one pass lists, and the most warnings.
inline constexpr std::size_t problems = 10'000;
/// A suggestion costs a pass over every name of its kind, so only this many misses get one.
inline constexpr std::size_t suggestions = 200;

} // namespace wits::limits
