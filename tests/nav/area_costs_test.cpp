// Compares the weighted search with Dijkstra's algorithm over every cell, on random levels.
#include "nav/grid_nav.hpp"
#include "support/sim.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

#include <queue>

namespace wits {
namespace {

level::BitGrid walkableCellsOf(const level::Level& level) {
    return nav::GridNav(level, level.grounds().all().front()).walkableFor({}).cells();
}

constexpr int costLevelSide = 120;
constexpr float agentRadius = 0.4F;

void addRandomAreas(Sim& sim, Random& random, int count) {
    const std::array tags{"mud", "road", "lava"};
    for (int index = 0; index < count; ++index) {
        const std::string shape = index % 2 == 0 ? fmt::format(R"("radius": {})", 1 + random.below(7))
                                                 : fmt::format(R"("halfExtents": [{}, 1, 2])", 2 + random.below(25));
        const Vec3 place = random.inDisc(55);
        sim.add(fmt::format("Area{}", sim.world.entities().size()), place,
                fmt::format(R"({{"component": "area", "tag": "{}", {}}})", tags[index % 3], shape), 6 * random.unit());
    }
}

/// Returns the cost of the cheapest 8-way path between two cells, which is infinite if there is none.
double cheapestCost(const level::Level& level, level::CostSampler& costs, level::Cell start, level::Cell goal) {
    const level::GridLayout& layout = level.geometry().layout();
    const level::BitGrid cells = walkableCellsOf(level);
    const auto isOpen = [&](int x, int z) { return cells.contains(x, z) && cells.get(x, z); };
    std::vector<bool> done(std::size_t{costLevelSide} * costLevelSide);
    using Entry = std::tuple<double, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (open.emplace(0, start.x, start.z); !open.empty();) {
        const auto [cost, x, z] = open.top();
        open.pop();
        if (level::Cell{x, z} == goal) return cost;
        if (done[z * costLevelSide + x]) continue;
        done[z * costLevelSide + x] = true;
        const float multiplier = costs.at(layout.centreOf({x, z}));
        for (const level::Cell step :
             {level::Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
            if (std::isinf(multiplier) || !isOpen(x + step.x, z + step.z) || !isOpen(x + step.x, z) ||
                !isOpen(x, z + step.z))
                continue;
            if (!done[(z + step.z) * costLevelSide + x + step.x])
                open.emplace(cost + multiplier * std::hypot(step.x, step.z), x + step.x, z + step.z);
        }
    }
    return INFINITY;
}

/// Returns the cost of walking a path, and expects it to keep clear of walls and the agent's centre out of lava.
double costOfWalking(WorldState& world, const nav::PathResult& route, std::span<const AreaCost> table) {
    level::CostSampler body(world.level.areaMap(), agentRadius, table);
    level::CostSampler centre(world.level.areaMap(), 0, table);
    double total = 0;
    for (std::size_t leg = 1; leg < route.points.size(); ++leg) {
        const Vec3 from = route.points[leg - 1];
        const Vec3 to = route.points[leg];
        EXPECT_TRUE(world.nav.canWalkStraight(from, to, agentRadius));
        const int samples = 1 + static_cast<int>(4 * length(to - from));
        for (int sample = 0; sample < samples; ++sample) {
            const Vec3 point = lerp(from, to, (static_cast<float>(sample) + 0.5F) / static_cast<float>(samples));
            EXPECT_FALSE(std::isinf(centre.at(point))) << point;
            // Costs are known for each cell, so a path may graze the margin of an area between two cells.
            const float multiplier = centre.at(point) > 1 ? body.at(point) : centre.at(point);
            total += multiplier * length(to - from) / static_cast<float>(samples);
        }
    }
    return total;
}

TEST(AreaCosts, APathCostsLittleMoreThanTheCheapestAndKeepsOutOfForbiddenGround) {
    const std::array table{AreaCost{"mud", 4}, AreaCost{"road", 0.4F}, AreaCost{"lava", INFINITY}};
    int compared = 0;
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        Random random(seed);
        Sim sim(World::create({.size = Vec3{costLevelSide, 0, costLevelSide}, .cellSize = 1}));
        sim.addWall("Wall", raised(random.inDisc(30), 1), {20, 1, 1});
        WorldState& world = WorldState::of(sim.world);
        const level::GridLayout& layout = world.level.geometry().layout();
        const level::BitGrid cells = walkableCellsOf(world.level);
        level::CostSampler costs(world.level.areaMap(), agentRadius, table);
        for (int trial = 0; trial < 6; ++trial) {
            addRandomAreas(sim, random, 3); // Between searches, so that they also test the invalidation of tiles.
            const level::Cell start = layout.cellAt(random.inDisc(58));
            const level::Cell goal = layout.cellAt(random.inDisc(58));
            const auto isAllowed = [&](level::Cell cell) {
                return cells.get(cell.x, cell.z) && !std::isinf(costs.at(layout.centreOf(cell)));
            };
            if (!isAllowed(start) || !isAllowed(goal)) continue;
            nav::PathResult route;
            world.nav.findPath({layout.centreOf(start), layout.centreOf(goal), {agentRadius, table}, true}, route);
            const double cheapest = cheapestCost(world.level, costs, start, goal);
            ASSERT_EQ(route.status == nav::PathStatus::unreachable, std::isinf(cheapest)) << "seed " << seed;
            EXPECT_LE(costOfWalking(world, route, table), 1.1 * cheapest) << "seed " << seed;
            ++compared;
        }
    }
    EXPECT_GT(compared, 30);
}

} // namespace
} // namespace wits
