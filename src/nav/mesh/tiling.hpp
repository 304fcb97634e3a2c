#pragma once

#include "level/level.hpp"

namespace wits::nav {

/// What stands on a mesh and shapes its navmesh.
struct Furniture {
    /// Those that stop walking.
    std::vector<level::Obb> boxes;
    std::vector<level::Area> areas;

    [[nodiscard]] Furniture within(const level::Aabb& extent) const;
    [[nodiscard]] bool empty() const { return boxes.empty() && areas.empty(); }
    /// The same in any order.
    [[nodiscard]] std::uint64_t hash() const;
};

/// How a mesh is cut into cells and square tiles for one radius. Tiles are numbered row by row.
struct Tiling {
    /// The height of a cell, in metres.
    static constexpr float cellHeight = 0.05F;

    /// `ground` must outlive it.
    Tiling(const level::Mesh& ground, float bodyRadius);

    [[nodiscard]] int count() const { return tiles.width * tiles.height; }
    /// At any height.
    [[nodiscard]] level::Aabb extentOf(int index) const;
    /// How far beyond a tile something can lie and still shape it.
    [[nodiscard]] Vec3 margin() const { return Vec3{1, 0, 1} * (static_cast<float>(border) * cell); }
    /// The triangles that may shape a tile.
    [[nodiscard]] std::vector<Triangle> trianglesOf(int index) const;
    /// The boxes in which a tile's `triangles` are voxelised, from the lowest up. One box holds them all if Recast's
    /// height limit allows; otherwise there is one around each group of floors.
    [[nodiscard]] std::vector<level::Aabb> bandsOf(int index, std::span<const Triangle> triangles) const;
    /// The first band of any tile that is past Recast's height limit, if there is one.
    [[nodiscard]] std::optional<level::Aabb> findTooTallBand() const;
    /// Baked now unless it has been before. It lasts until the next call.
    const level::BakedTile& tile(int index, const Furniture& furniture) const;

    const level::Mesh& mesh;
    float radius;
    /// The side of a cell, in metres.
    float cell = 0;
    // In cells.
    int side = 64;
    int erosion = 0;
    int border = 0;
    level::GridLayout tiles;
};

} // namespace wits::nav
