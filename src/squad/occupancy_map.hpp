// An occupancy map (Isla, "Probabilistic target tracking and search using occupancy maps", 2006): where a lost target
// could be.
//
// The cells lie on a one-metre lattice around the last known position, and are found by a flood over walkable ground,
// so the map works on grids, meshes and several storeys alike. A cell gets its probability when the target could have
// reached it, and loses it when someone looks there.
#pragma once

#include "core/archive.hpp"
#include "core/fixed_vector.hpp"
#include "level/level.hpp"
#include "nav/nav_provider.hpp"

namespace wits::squad {

class OccupancyMap {
public:
    using Index = std::uint16_t;
    static constexpr Index noCell = UINT16_MAX;
    static constexpr std::size_t maxCells = 3'000;
    /// No cell is further than this from the origin by path, in metres.
    static constexpr int maxDistance = 40;

    struct Cell {
        Vec3 position;
        /// The length of the path from the origin, in metres.
        float distance = 0;
        /// It is not normalised: a cell beside the origin starts with about 1.
        float probability = 0;
        /// The lattice coordinates, from 0 to twice `maxDistance`.
        std::uint8_t x = 0;
        std::uint8_t z = 0;
        /// Whether the target could have got here yet. Only then are the neighbours known.
        bool reached = false;
        FixedVector<Index, 10> neighbours;
    };

    /// The ground that the map spreads over, for a body of the searchers' size.
    struct Ground {
        const level::Level& level;
        nav::NavProvider& nav;
        nav::AgentProfile body;
    };

    OccupancyMap() = default;
    /// `heading` is the direction in which the target was moving, or zero.
    OccupancyMap(Vec3 origin, Vec3 heading);

    /// Spreads to the cells within `distance` metres by path, but to no more than `limit`. Returns how many it reached.
    int spread(const Ground& ground, float distance, int limit);
    /// Multiplies a cell's probability.
    void scale(Index cell, float factor) { cells_[cell].probability *= factor; }

    [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
    [[nodiscard]] Vec3 origin() const { return origin_; }
    [[nodiscard]] bool isSpreading() const { return !frontier_.empty(); }
    /// Returns the fraction of all the probability so far that nobody has ruled out.
    [[nodiscard]] float remaining() const;
    [[nodiscard]] Index nearestCell(Vec3 position) const;
    /// Returns for each cell the number of steps from `from`, or `noCell` if that is more than `limit`.
    [[nodiscard]] std::vector<Index> stepsFrom(Index from, Index limit = noCell) const;
    /// Returns for each cell the probability in and around it.
    [[nodiscard]] std::vector<float> blurred() const;

    friend void serialize(Columns<OccupancyMap>& columns);

private:
    static constexpr int side = 2 * maxDistance + 1;

    void expand(const Ground& ground, std::span<const MeshLink> links, Index from);
    /// Returns the cell at a lattice point on the storey of `height`, or `noCell`.
    [[nodiscard]] Index find(int x, int z, float height) const;
    /// Joins a cell to the one at a lattice point, which is added if it is new and walkable.
    void connect(const Ground& ground, Index from, int x, int z, float height, bool byLink);
    void addToIndexes(Index cell);

    Vec3 origin_;
    Vec3 heading_;
    float total_ = 0;
    std::vector<Cell> cells_;

    // Derived from the cells.
    /// The cells that are not reached yet.
    std::vector<Index> frontier_;
    /// The latest cell at each lattice point, and for each cell the previous one at its point.
    std::vector<Index> topCell_;
    std::vector<Index> cellBelow_;
};

} // namespace wits::squad
