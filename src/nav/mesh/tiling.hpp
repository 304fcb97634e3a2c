#pragma once

#include "level/level.hpp"

namespace wits::nav {

/// The boxes and areas that shape a mesh's navmesh.
struct NavObstacles {
    /// The boxes that block walking.
    std::vector<level::Obb> boxes;
    std::vector<level::Area> areas;

    [[nodiscard]] NavObstacles within(const level::Aabb& extent) const;
    [[nodiscard]] bool empty() const { return boxes.empty() && areas.empty(); }
    /// Returns a hash that does not depend on the order of the boxes and areas.
    [[nodiscard]] std::uint64_t hash() const;
};

/// The division of a mesh into cells and square tiles, for one agent radius. Tiles are numbered row by row.
struct Tiling {
    /// The height of a cell, in metres.
    static constexpr float cellHeight = 0.05F;

    /// `ground` must outlive the tiling.
    Tiling(const level::Mesh& ground, float bodyRadius);

    [[nodiscard]] int count() const { return tiles.width * tiles.height; }
    /// Returns a tile's bounds, which span all heights.
    [[nodiscard]] level::Aabb extentOf(int index) const;
    /// Returns how far outside a tile geometry can lie and still affect it.
    [[nodiscard]] Vec3 margin() const { return Vec3{1, 0, 1} * (static_cast<float>(border) * cell); }
    /// Returns the triangles that may affect a tile.
    [[nodiscard]] std::vector<Triangle> trianglesOf(int index) const;
    /// Returns the boxes in which a tile's `triangles` are voxelised, from the lowest up. One box holds them all if
    /// Recast's height limit allows; otherwise there is one around each group of floors.
    [[nodiscard]] std::vector<level::Aabb> bandsOf(int index, std::span<const Triangle> triangles) const;
    /// Returns the first band of any tile that exceeds Recast's height limit, if there is one.
    [[nodiscard]] std::optional<level::Aabb> findTooTallBand() const;
    /// Returns a tile, and bakes it unless it is cached. The reference is valid until the next call.
    const level::BakedTile& tile(int index, const NavObstacles& obstacles) const;

    const level::Mesh& mesh;
    float radius;
    /// The side of a cell, in metres.
    float cell = 0;
    // The side of a tile, the agent's radius and the border around a tile, all in cells.
    int side = 64;
    int erosion = 0;
    int border = 0;
    level::GridLayout tiles;
};

} // namespace wits::nav
