#pragma once

#include "nav/grid_layer.hpp"
#include "nav/nav_provider.hpp"

namespace wits::nav {

/// Navigation on a grid level. Each agent width, in whole cells, gets a `GridLayer` when it is first used.
class GridNav final : public NavProvider {
public:
    explicit GridNav(const level::Level& level) : level_(level), layout_(level.geometry().layout()) {}

    void update(std::span<const level::Aabb> changed) override;
    std::optional<Vec3> snap(Vec3 point, float radius) override;
    bool isReachable(Vec3 from, Vec3 to, float radius) override;
    bool canWalkStraight(Vec3 from, Vec3 to, float radius) override {
        return GridLayer::canWalkStraight(level_, from, to, radius);
    }
    std::unique_ptr<PathSearch> makeSearch() override;
    Vec3 moveAlongSurface(Vec3 from, Vec3 to, float radius) override;
    Vec3 projectToGround(Vec3 point, float /*radius*/) override {
        return {point.x, level_.geometry().heightAt(point), point.z};
    }
    std::optional<Vec3> randomPoint(Random& random, float radius) override;

    GridLayer& layerFor(float radius);

private:
    const level::Level& level_;
    level::GridLayout layout_;
    LazyCache<GridLayer> layers_;
};

} // namespace wits::nav
