#pragma once

#include "core/geometry.hpp"
#include "wits/preset.hpp"

#include <algorithm>
#include <span>

namespace wits::nav {

/// What navigation must know about an agent to tell where it can go. Lengths are in metres.
struct AgentProfile {
    static constexpr float usualHeight = 1.8F;
    static constexpr std::uint32_t noBody = (1U << 30U) - 1;

    AgentProfile(float bodyRadius = 0.4F, std::span<const AreaCost> areaCosts = {})
        : radius(bodyRadius), costs(areaCosts) {}

    float radius;
    float height = usualHeight;
    /// The height above the ground at which the agent flies, or 0 if it walks.
    float fly = 0;
    /// If set, a navmesh that is being baked over several steps is used as far as it exists. Otherwise it is baked at
    /// once, on a copy that the simulation does not see.
    bool waitsForBake : 1 = false;
    /// Whether the agent may use `link` components.
    bool usesLinks : 1 = true;
    /// The slot of the entity that walks, which decides which doors open. The bit fields keep `NavAgent` small.
    std::uint32_t body : 30 = noBody;
    /// The agent's cost multipliers for the tags of areas and links.
    std::span<const AreaCost> costs;

    [[nodiscard]] bool hasSizeOf(const AgentProfile& other) const {
        return radius == other.radius && height == other.height && fly == other.fly;
    }
    /// Returns whether both use the same navigation data, given that both come from `GroundNav::classOf`.
    [[nodiscard]] bool isSameClass(const AgentProfile& other) const {
        return hasSizeOf(other) && waitsForBake == other.waitsForBake;
    }
    /// Returns the cost multiplier of a link's tag, which is infinite if the agent may not use the link.
    [[nodiscard]] float costOf(Symbol tag) const {
        const auto found = std::ranges::find(costs, tag, &AreaCost::tag);
        return found != costs.end() ? found->multiplier : 1;
    }
};

/// Rounds a size up to 0.1 m, so that a crowd of many sizes needs few sets of navigation data.
inline float roundedUp(float metres) {
    return static_cast<float>(ceilToInt((metres - 1e-3F) * 10)) / 10;
}

} // namespace wits::nav
