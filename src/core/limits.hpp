// Limits on the size of input. Input that exceeds one is rejected with a message that names the limit.
#pragma once

#include <cstddef>

namespace wits::limits {

inline constexpr std::size_t documentBytes = std::size_t{64} << 20U;
inline constexpr std::size_t nesting = 256;
inline constexpr std::size_t treeNodes = 10'000;
/// The total over all state machines of one brain. A transition without `from` counts once for each state.
inline constexpr std::size_t transitions = 1'000'000;
inline constexpr int gridSide = 8'192;
inline constexpr std::size_t triangles = 5'000'000;
/// A navmesh bake keeps a bit for each.
inline constexpr std::size_t triangleAreaTags = 64;
/// The maximum voxel size, in metres, for baking a navigation mesh when the level specifies none.
inline constexpr float maxVoxelSize = 0.3F;
inline constexpr std::size_t entities = 1'000'000;
/// The maximum number of zones in a project, and of its scenes and of its portals.
inline constexpr std::size_t zones = 4'000;
/// The maximum number of perception records of one NPC.
inline constexpr std::size_t spots = 64;
inline constexpr int objectSlots = 64;
inline constexpr std::size_t formationOffsets = 64;
inline constexpr int queryPoints = 4'096;
inline constexpr std::size_t queryTests = 16;
inline constexpr std::size_t curvePoints = 16;
inline constexpr std::size_t scheduleEntries = 64;
inline constexpr std::size_t needs = 16;
/// The maximum number of a preset's abilities or bark situations, and of the keys that one use or action changes.
inline constexpr std::size_t namedEntries = 256;
/// The maximum number of a test's expectations, and of the items of one `inOrder`.
inline constexpr std::size_t expectations = 256;
/// The maximum number of level chunks in a world at one time. Adding one rebuilds the index of them all.
inline constexpr std::size_t chunks = 2'048;
/// The maximum number of children of an `ai.utility` node that has considerations.
inline constexpr std::size_t utilityOptions = 64;
/// These apply to one `ai.plan` node. A condition is a distinct key and value in any `requires` or `wants`.
inline constexpr std::size_t planActions = 64;
inline constexpr std::size_t planGoals = 64;
inline constexpr std::size_t planConditions = 128;
inline constexpr std::size_t planSteps = 64;
/// The maximum number of actions that one smart object offers, and that one plan considers from all objects.
inline constexpr std::size_t offeredActions = 16;
inline constexpr std::size_t offeredConditions = 8;
inline constexpr std::size_t scriptBytes = std::size_t{256} << 10U;
/// The maximum number of errors, and separately of warnings, that one pass lists.
inline constexpr std::size_t problems = 10'000;
/// The maximum number of unknown names that get a "did you mean" hint, since each hint scans all known names.
inline constexpr std::size_t suggestions = 200;

} // namespace wits::limits
