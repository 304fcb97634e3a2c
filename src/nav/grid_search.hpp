#pragma once

#include "nav/funnel.hpp"
#include "nav/grid_nav.hpp"
#include "nav/jump_search.hpp"
#include "nav/weighted_search.hpp"

namespace wits::nav {

/// Finds a path over a grid. Jump point search finds the shortest path. If area costs could make another path cheaper,
/// a weighted search replaces it. String pulling then smooths the result. A search that has no budget and no area costs
/// runs on the layer's `JumpGraph` instead.
class GridSearch final : public GroundSearch {
public:
    GridSearch();

    void use(GroundNav& nav) override { nav_ = &static_cast<GridNav&>(nav); }

    bool advance(const PathQuery& query, std::int64_t budget, PathResult& path) override;
    void reset() override { stage_ = Stage::idle; }
    void serialize(Archive& archive) override;

private:
    /// The values are stored in saves.
    enum class Stage : std::uint8_t { idle = 0, shortest = 1, cheapest = 2 };

    /// What the stages share during one call of `advance`.
    struct Context {
        const PathQuery& query;
        GridLayer& layer;
        level::CostSampler costs;
        PathResult& path;
    };

    // Each of these returns the next stage, which is `idle` once `path` is complete.
    Stage begin(Context& context);
    Stage continueShortest(Context& context, std::int64_t budget);
    Stage searchGraph(Context& context);
    Stage beginCheapest(Context& context);
    Stage continueCheapest(Context& context, std::int64_t budget);

    /// Returns how many of `turns_` to smooth. The path is cut short after them.
    [[nodiscard]] std::size_t turnsToSmooth(const PathQuery& query) const;
    void smoothShortest(Context& context);
    void smoothCheapest(Context& context, WeightedSearch& search);
    bool canWalkStraight(Context& context, Vec3 from, Vec3 to) const;
    bool costsAtMost(Context& context, float limit, Vec3 from, Vec3 to) const;
    /// Returns whether the path in `path`, or the turns that were cut from its end, cross ground that costs over 1.
    bool crossesCostlyGround(Context& context) const;

    [[nodiscard]] const level::GridLayout& layout() const { return nav_->ground->geometry.layout(); }

    GridNav* nav_ = nullptr;

    Stage stage_ = Stage::idle;
    GridLayer::Location start_;
    GridLayer::Location goal_;
    float lowestCost_ = 1;
    bool trespassing_ = false;
    Frontier frontier_;

    // Scratch space.
    std::vector<level::Cell> turns_;
    Funnel funnel_;
    std::vector<Vec3> stretch_;
    std::vector<Vec3> scratch_;
};

} // namespace wits::nav
