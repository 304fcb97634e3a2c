// An implicit k-d tree on the XZ plane. The middle point of a range splits it, along X and Z by turns.
#pragma once

#include "wits/types.hpp"

#include <span>

namespace wits::inline model {

/// Reorders `points` into a tree.
void buildPointTree(std::span<Vec3> points);

/// Returns whether a point of `tree` is at most `radius` metres from `centre`, in three dimensions.
bool anyPointWithin(std::span<const Vec3> tree, Vec3 centre, float radius);

} // namespace wits::inline model
