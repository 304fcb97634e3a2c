#pragma once

#include "core/lazy.hpp"
#include "nav/jump_search.hpp"
#include "nav/regions.hpp"
#include "nav/ways.hpp"

namespace wits {

/// Ways over a grid. Each width of body, in whole cells, gets a layer of its own when it is first asked for.
class GridWays final : public Ways {
public:
    explicit GridWays(const Level& level);

    void update(std::span<const Extent> changed) override;
    std::optional<Vec3> snap(Vec3 point, float radius) override;
    bool connected(Vec3 from, Vec3 to, float radius) override;
    bool straight(Vec3 from, Vec3 to, float radius) override;
    void find(const RouteQuery& query, FoundRoute& route) override;
    Vec3 slide(Vec3 from, Vec3 to, float radius) override;
    Vec3 underfoot(Vec3 point, float /*radius*/) override {
        return {point.x, level_.ground().heightAt(point), point.z};
    }
    std::optional<Vec3> anywhere(Random& random, float radius) override;

private:
    struct Layer {
        JumpGrid grid;
        Regions regions{};
        Freshness regionsKnown{};
    };
    /// A place where a body fits, and the node that it can walk straight to from there.
    struct Foothold {
        Vec3 point;
        Cell node;
    };

    Layer& layerFor(float radius);
    static const Regions& regionsOf(Layer& layer);
    [[nodiscard]] Vec3 pointOf(const Layer& layer, Cell node) const;
    std::optional<Foothold> foothold(const Layer& layer, Vec3 point, float radius);
    void smooth(const Layer& layer, const Foothold& start, const Foothold& goal, float radius, FoundRoute& route);

    /// Searches again if the shortest route, which `route` holds, may not be the cheapest.
    void weigh(const Layer& layer, const Foothold& start, const Foothold& goal, const RouteQuery& query,
               FoundRoute& route);
    [[nodiscard]] bool costsTheSameAllAlong(Vec3 from, Vec3 to, const RouteQuery& query, float cost) const;

    const Level& level_;
    GridLayout layout_;
    Shelf<Layer> layers_;
    JumpSearch search_;
    Frontier frontier_;
    std::vector<Cell> turns_;
    std::vector<Vec3> spare_;
    std::vector<Vec3> stretch_;
};

} // namespace wits
