#pragma once

#include "motion/avoidance/neighbours.hpp"

namespace wits::motion::WITS_AVOIDANCE_VERSION {

/// A velocity constraint for each lane: `dot(displacement, normal)` must not exceed a limit, in metres. It is all zeros
/// in a lane that has no neighbour.
struct HalfPlane {
    /// The unit vector toward the neighbour.
    Vec2x8 normal;
    /// The hard limit prevents overlap and always holds. The soft limit expresses right of way, and holds where
    /// possible. A negative limit asks the agent to move away.
    Float8 hardLimit;
    Float8 softLimit;
};

/// The displacements that neighbours and walls allow to the agents of a batch.
class MoveConstraints { // NOLINT(*-member-init): zeroing `planes_` costs as much as filling it.
public:
    MoveConstraints(const AvoidanceQuery& query, const AgentBatch& batch, const CrowdMember8& self);
    /// Gives each of two agents of `all` four lanes, so that several displacements can be tried for them at once.
    MoveConstraints(const MoveConstraints& all, LanePair pair);

    /// Sets the constraint of each agent's `rank`th neighbour. A rank that is skipped gets none, but keeps its place,
    /// so that rounding does not depend on the other lanes.
    void set(std::size_t rank, const HalfPlane& plane) {
        for (; count_ < rank; ++count_) planes_[count_] = {};
        planes_[count_++] = plane;
    }

    /// Returns an allowed displacement near `preferred` in each of `lanes`, and zero in the other lanes.
    [[nodiscard]] Vec2x8 constrain(Mask lanes, Vec2x8 preferred) const;
    /// Returns the sum of the distances by which a displacement exceeds the soft limits, in metres.
    [[nodiscard]] Float8 violationOf(Vec2x8 displacement) const;

private:
    [[nodiscard]] std::span<const HalfPlane> planes() const { return {planes_.data(), count_}; }
    /// Moves each of `lanes` along the walkable surface, and returns where it ends.
    [[nodiscard]] Vec2x8 slide(Mask lanes, Vec2x8 from, Vec2x8 to) const;

    const AvoidanceQuery& query_;
    AgentBatch batch_;
    Vec2x8 position_;
    Float8 radius_;
    Float8 maxDisplacement_;
    Mask onFlatGrid_;
    std::array<HalfPlane, Neighbours::maxCount> planes_;
    std::size_t count_ = 0;
};

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
