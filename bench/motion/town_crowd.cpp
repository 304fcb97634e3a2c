// Compares the quality of avoidance with DetourCrowd's: both move the same bodies to the same goals in the horde's
// town.
#include "level/spatial_grid.hpp"
#include "measure.hpp"
#include "support/horde.hpp"
#include "world/detour_crowd.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int townBodies = 10'000;
constexpr float bodyRadius = 0.4F;
/// Added to each position, because Detour's mesh has no negative coordinates and the town's first cell is centred on 0.
constexpr Vec3 detourShift{0.5F, 0, 0.5F};

using TownRows = std::vector<std::string>;

/// Returns four quads for each block, from its edges to its house, which is widened by a body's radius.
std::vector<DetourMover::Quad> townFloor(const TownRows& rows) {
    const auto rectangle = [](Vec3 low, Vec3 high) {
        return DetourMover::Quad{{low, {low.x, 0, high.z}, high, {high.x, 0, low.z}}};
    };
    std::vector<DetourMover::Quad> floor;
    for (std::size_t blockZ = 0; blockZ < rows.size(); blockZ += Horde::townBlock) {
        for (std::size_t blockX = 0; blockX < rows.size(); blockX += Horde::townBlock) {
            Vec3 low{INFINITY, 0, INFINITY};
            Vec3 high;
            for (std::size_t cell = 0; cell < std::size_t{Horde::townBlock} * Horde::townBlock; ++cell) {
                const std::size_t x = blockX + cell % Horde::townBlock;
                const std::size_t z = blockZ + cell / Horde::townBlock;
                if (rows[z][x] != '#') continue;
                const Vec3 corner{static_cast<float>(x), 0, static_cast<float>(z)};
                low = componentMin(low, corner - Vec3{1, 0, 1} * bodyRadius);
                high = componentMax(high, corner + Vec3{1, 0, 1} * (1 + bodyRadius));
            }
            const Vec3 corner{static_cast<float>(blockX), 0, static_cast<float>(blockZ)};
            const DetourMover::Quad outer = rectangle(corner, corner + Vec3{1, 0, 1} * Horde::townBlock);
            const DetourMover::Quad inner = rectangle(low, high);
            for (std::size_t side = 0; side < 4; ++side)
                floor.push_back({outer[side], outer[(side + 1) % 4], inner[(side + 1) % 4], inner[side]});
        }
    }
    return floor;
}

struct Trip {
    Vec3 start;
    Vec3 goal;
};

/// Returns trips of up to 20 m. No two start in one cell, and no two end in one.
std::vector<Trip> townTrips(const TownRows& rows) {
    Random random(5);
    const auto side = static_cast<float>(rows.size());
    const auto take = [&](TownRows& free, Vec3 near, float reach) {
        while (true) {
            const Vec3 point = near + random.inDisc(reach);
            const Vec3 cell{std::round(point.x), 0, std::round(point.z)};
            const bool isInside = std::min(cell.x, cell.z) >= 0 && std::max(cell.x, cell.z) < side;
            if (!isInside) continue;
            char& content = free[static_cast<std::size_t>(cell.z)][static_cast<std::size_t>(cell.x)];
            if (std::exchange(content, '#') == '.') return cell;
        }
    };
    TownRows freeStarts = rows;
    TownRows freeGoals = rows;
    std::vector<Trip> trips(townBodies);
    for (Trip& trip : trips) {
        trip.start = take(freeStarts, {side / 2, 0, side / 2}, side);
        trip.goal = take(freeGoals, trip.start, 20);
    }
    return trips;
}

/// Runs a crowd for a minute, and prints its arrival times and overlaps.
template <class Step, class PositionOf>
void measureCrowd(std::string_view name, std::span<const Trip> trips, Step step, PositionOf positionOf) {
    constexpr int steps = 60 * 30;
    constexpr float arrivalRadius = 0.5F;
    constexpr float deepOverlap = 0.06F;
    std::vector<bool> arrived(trips.size());
    Samples arrivals;
    float worstOverlap = 0;
    std::vector<bool> overlapped(trips.size());
    level::SpatialGrid grid;
    for (int count = 1; count <= steps; ++count) {
        step();
        grid.clear();
        for (std::uint32_t body = 0; body < trips.size(); ++body) {
            grid.add(positionOf(body), body);
            if (arrived[body] || groundDistance(positionOf(body), trips[body].goal) > arrivalRadius) continue;
            arrived[body] = true;
            arrivals.add(count / 30.0);
        }
        grid.sort(2);
        for (std::uint32_t body = 0; body < trips.size(); ++body) {
            grid.within(positionOf(body), 2 * bodyRadius, [&](const level::SpatialGrid::Point& other, float squared) {
                const float overlap = other.item == body ? 0 : 2 * bodyRadius - std::sqrt(squared);
                worstOverlap = std::max(worstOverlap, overlap);
                if (overlap > deepOverlap) overlapped[body] = true;
            });
        }
    }
    printFigure(fmt::format("{}: arrivals", name),
                fmt::format("{} of {}, after {:.2f} s on average and {:.1f} s at the 99th percentile",
                            std::ranges::count(arrived, true), trips.size(), arrivals.mean(), arrivals.quantile(0.99)));
    printFigure(fmt::format("{}: overlap", name),
                fmt::format("at most {:.3f} m; {} bodies overlapped by over {} m", worstOverlap,
                            std::ranges::count(overlapped, true), deepOverlap));
}

void benchTownCrowd(const std::string& /*data*/) {
    printHeading("Avoidance: 10,000 bodies each walk up to 20 m in the horde's town, in simulated time");
    const TownRows rows = Horde(townBodies).rows();
    const std::vector<Trip> trips = townTrips(rows);

    World world = *World::create({rows});
    DetourMover detour(townFloor(rows), townBodies);
    for (const Trip& trip : trips) {
        const Entity body = world.send(Spawn{{.transform = {trip.start}, .components = {component::Body{}}}}).entity;
        world.send(Walk{body, trip.goal});
        detour.send(detour.add(trip.start + detourShift), trip.goal + detourShift);
    }
    std::span<const Body> bodies;
    const auto stepWorld = [&] {
        world.step(Duration::hz(30));
        bodies = world.bodies();
    };
    measureCrowd("Wits", trips, stepWorld, [&](std::uint32_t body) { return bodies[body].position; });
    measureCrowd(
        "DetourCrowd", trips, [&] { detour.step(); },
        [&](std::uint32_t body) { return detour.position(static_cast<int>(body)) - detourShift; });
}

const BenchRow townCrowdRow("avoidance", benchTownCrowd);

} // namespace
} // namespace wits::bench
