#pragma once

#include "brain/mind_impl.hpp"

namespace wits::brain {

/// Tests places as cover from one threat. A place is cover if something within arm's length or so stops that threat's
/// shots at a crouching body. Short rays find this out, so there is nothing to bake, and it holds for any kind of
/// level, for boxes that move, and for the game's own rays.
class CoverProbe {
public:
    /// The furthest that `shieldedPlaceNear` moves a point, in metres.
    static constexpr float maxSlide = 0.35F;

    CoverProbe(const MindImpl& npc, Vec3 threat);

    /// Returns regions outside of which `mayShield` is false for every sample within `radius` of `centre`, in order
    /// of their lowest X. Returns nothing if anything other than a box may give cover there.
    [[nodiscard]] std::optional<std::vector<level::Aabb>> shieldedRegions(Vec3 centre, float radius) const;
    /// Returns false if a sample, which need not be on the ground, is certainly in the open.
    bool mayShield(Vec3 sample);
    /// Returns `point`, or a place just beside it, if the whole width of the body is shielded there.
    std::optional<Vec3> shieldedPlaceNear(Vec3 point);
    /// Returns whether the middle of the body is shielded. It is the looser test, so that an NPC does not leave its
    /// cover for each step that the threat takes.
    bool stillShields(Vec3 point);
    bool isLow(Vec3 point) { return !isBlocked(point, standingHead_, 0); }
    /// Returns the nearest place, beside `point` or at it, from which shots get to the threat or to the threat's own
    /// cover.
    std::optional<Vec3> peekFrom(Vec3 point);

    /// The number of rays that have been cast.
    int rays = 0;

private:
    /// Returns the length of the rays, in metres.
    [[nodiscard]] float reach() const { return body_.radius + 1.1F; }
    [[nodiscard]] Vec3 sidewaysAt(Vec3 point) const { return cross(normalized(flat(eye_ - point)), {0, 1, 0}); }
    /// Tests the line toward the threat from `height` above `point`, and `aside` metres to one side.
    bool isBlocked(Vec3 point, float height, float aside);

    const MindImpl& npc_;
    const level::Level& level_;
    Vec3 threat_;
    Vec3 eye_;
    motion::AgentParams body_;
    float standingHead_;
    float crouchedHead_;
};

} // namespace wits::brain
