#pragma once

#include "core/lazy.hpp"
#include "nav/gate.hpp"

namespace wits::nav {

/// A seam where two pieces of ground meet, or a `link` component, whose ends may be on one piece or on two. It finds
/// its gates for each class of agent when they are first needed.
class Joint {
public:
    /// Makes a seam.
    Joint(GroundNav& a, GroundNav& b);
    Joint(GroundNav& from, GroundNav& to, const level::Link& given, Entity entity)
        : pieces{&from, &to}, link(given), traits{entity, given.tag, given.seconds, given.isDoor} {}

    /// How far apart two pieces may be and still have a seam, in metres.
    static constexpr float maxGap = 0.25F;

    /// Returns the region in which an agent's gates may lie, as seen from above.
    [[nodiscard]] level::Aabb boundsFor(const AgentProfile& agent) const;
    /// Returns whether an agent may leave the piece `side` by this joint.
    [[nodiscard]] bool admits(const AgentProfile& agent, std::size_t side) const;
    /// Returns the cost of crossing between two points of a gate, in metres of plain ground.
    [[nodiscard]] float costOf(Vec3 from, Vec3 to, const AgentProfile& agent) const;

    /// Returns the gates, whose regions may not be set.
    std::span<const Gate> outlinesFor(const AgentProfile& agent) { return gatesOf(agent).gates; }
    std::span<const Gate> gatesFor(const AgentProfile& agent);

    /// Forgets the gates if any of `changed` is near them, and their regions too if `pieceDiffers` is set.
    void invalidate(std::span<const level::Aabb> changed, bool pieceDiffers);
    /// Forgets the gates that were found on a navmesh that is still being baked.
    void invalidateUnfinished();

    const std::array<GroundNav*, 2> pieces;
    /// Unset for a seam.
    const std::optional<level::Link> link;
    const LinkTraits traits;

private:
    struct GateSet {
        std::array<AgentProfile, 2> sizes;
        std::vector<Gate> gates{};
        LazyFlag hasGates{};
        LazyFlag hasRegions{};
    };

    GateSet& gatesOf(const AgentProfile& agent);
    [[nodiscard]] std::vector<Gate> findLinkGate(const GateSet& set) const;

    /// Where the bounds of a seam's pieces meet.
    level::Aabb contact_;
    LazyCache<GateSet> sets_;
};

} // namespace wits::nav
