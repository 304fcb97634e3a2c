#pragma once

#include "nav/grid_layer.hpp"

namespace wits::nav {

/// Navigation on a grid. Each agent height gets a `WalkableGrid`, and each width in whole cells a `GridLayer`, when it
/// is first used.
class GridNav final : public GroundNav {
public:
    GridNav(const level::Level& owner, std::shared_ptr<const level::Ground> piece)
        : GroundNav(Kind::grid, owner, std::move(piece)), geometry_(ground->geometry), layout_(geometry_.layout()) {}

    bool update(std::span<const level::Aabb> changed) override;
    [[nodiscard]] AgentProfile classOf(const AgentProfile& agent) const override;

    std::optional<Vec3> snap(Vec3 point, const AgentProfile& agent) override;
    bool canWalkStraight(Vec3 from, Vec3 to, const AgentProfile& agent) override {
        return walkableFor(agent).canWalkStraight(from, to, agent.radius);
    }
    Vec3 moveAlongSurface(Vec3 from, Vec3 to, const AgentProfile& agent) override;
    Vec3 projectToGround(Vec3 point, const AgentProfile& agent) override {
        const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); }; // -0 must become 0.
        const bool isOnGround = !geometry_.hasHeightfield() && bits(point.y) == bits(geometry_.origin().y + agent.fly);
        return isOnGround ? point : atHeight(point, agent.fly);
    }
    std::optional<Vec3> randomPoint(Random& random, const AgentProfile& agent) override;
    std::unique_ptr<GroundSearch> makeSearch() override;
    std::optional<Region> regionAt(Vec3 point, const AgentProfile& agent) override;

    std::optional<Vec3> standAt(Vec3 point, const AgentProfile& agent) override;
    void forEachBoundaryEdge(const level::Aabb& region, const AgentProfile& agent,
                             FunctionRef<void(const BoundaryEdge&)> visit) override;
    float edgeInset(const AgentProfile& agent) override { return classOf(agent).radius; }

    GridLayer& layerFor(const AgentProfile& agent);
    const WalkableGrid& walkableFor(const AgentProfile& agent) {
        return WalkableGrid::isUsual(agent) ? usual_ : findWalkable(classOf(agent));
    }

private:
    /// It is not inlined, because g++ would then rebuild every result of `projectToGround` in memory, and stall on
    /// that.
    [[nodiscard, gnu::noinline]] Vec3 atHeight(Vec3 point, float height) const {
        return {point.x, geometry_.heightAt(point) + height, point.z};
    }
    [[nodiscard]] int spanOf(float radius) const;
    const WalkableGrid& findWalkable(const AgentProfile& size);

    const level::LevelGeometry& geometry_;
    const level::GridLayout& layout_;
    WalkableGrid usual_{*this, {}};
    LazyCache<WalkableGrid> others_;
    LazyCache<GridLayer> layers_;
};

} // namespace wits::nav
