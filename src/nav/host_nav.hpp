#pragma once

#include "level/level.hpp"
#include "nav/nav_provider.hpp"

namespace wits::nav {

/// Navigation on ground that only the host knows. Every point counts as walkable until a path to it fails.
/// `PathRequestQueue` asks the host for paths in batches.
class HostNav final : public NavProvider {
public:
    HostNav(const level::Level& level, const HostBridge& hostBridge) : level_(level), hostBridge_(hostBridge) {}

    void update(std::span<const level::Aabb> /*changed*/) override {}
    [[nodiscard]] bool hasGround() const override { return true; }
    std::optional<Vec3> snap(Vec3 point, const AgentProfile& /*agent*/) override { return point; }
    bool isReachable(Vec3 /*from*/, Vec3 /*to*/, const AgentProfile& /*agent*/) override { return true; }

    /// Casts a ray at knee height along each side of the agent.
    bool canWalkStraight(Vec3 from, Vec3 to, const AgentProfile& agent) override {
        const Vec3 side = cross(normalized(flat(to - from)), {0, agent.radius, 0});
        const auto clear = [&](Vec3 shift) {
            return level_.isClear(raised(from + shift, 0.5F), raised(to + shift, 0.5F), Passage::walk);
        };
        return hostBridge_.has(HostBridge::Callback::rays) && clear(side) && clear(-side);
    }

    /// The host finds all paths, so this is only used in a world that has lost its host.
    std::unique_ptr<PathSearch> makeSearch() override { return std::make_unique<FailingSearch>(); }
    Vec3 moveAlongSurface(Vec3 /*from*/, Vec3 to, const AgentProfile& /*agent*/) override { return to; }
    Vec3 projectToGround(Vec3 point, const AgentProfile& /*agent*/) override { return point; }
    std::optional<Vec3> randomPoint(Random& /*random*/, const AgentProfile& /*agent*/) override { return std::nullopt; }

private:
    const level::Level& level_;
    const HostBridge& hostBridge_;
};

} // namespace wits::nav
