#pragma once

#include "core/small_list.hpp"
#include "model/stage.hpp"
#include "wits/gait.hpp"

namespace wits {

/// Who gave an order, so that only it can end it.
using Giver = std::uint32_t;
inline constexpr Giver nobody = 0;
/// The `walk` command.
inline constexpr Giver commanded = 1;

/// Derived from a body's components and preset.
struct Build {
    float radius = 0.4F;
    float height = 1.8F;
    float speed = 1.8F;
    float turnRate = 2 * pi; ///< Radians a second.
    Agency movedBy = Agency::wits;
    bool player = false;
};

/// A body, and where it is going.
struct Walker {
    Slot slot = noSlot;
    Progress progress = Progress::idle;
    /// Waiting for a route, and meanwhile following its old one.
    bool queued = false;
    /// Whether `corners` reaches the goal. A longer route is searched again as they run out.
    bool routeWhole = false;
    Giver mover = nobody;
    Giver facer = nobody;
    float facing = 0;
    Build build;
    Gait gait;
    Vec3 goal;
    /// The goal as of the last search, and when that was.
    Vec3 routedGoal;
    Duration routedAt;
    /// The goals that it has lately reported as unreachable, so that asking again does not report them again.
    SmallList<Vec3, 2> refused;
    /// When the game last gave its pose, and how long before that the pose before it.
    Duration posedAt = longAgo;
    Duration poseWindow;
    /// The next is last.
    SmallList<Vec3, 12> corners;

    [[nodiscard]] bool goalHasMoved() const { return lengthSquared(goal - routedGoal) > squared(0.05F); }
    [[nodiscard]] bool onLastLeg() const { return routeWhole && !queued && corners.size() == 1; }
};

void visit(Columns<Gait>& columns);
void visit(Columns<Walker>& columns);

} // namespace wits
