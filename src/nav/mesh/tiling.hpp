#pragma once

#include "level/level.hpp"
#include "nav/agent_profile.hpp"

namespace wits::nav {

/// The division of a mesh into cells and square tiles, for one size of agent. Tiles are numbered row by row.
/// Coordinates are the mesh's own.
struct Tiling {
    /// The height of a cell, in metres.
    static constexpr float cellHeight = 0.05F;

    /// `ground` must outlive the tiling.
    Tiling(const level::Mesh& ground, const AgentProfile& size);

    [[nodiscard]] int count() const { return tiles.width * tiles.height; }
    /// Returns the furthest that the navmesh ends from a ledge, in metres. Recast drops the cell at the ledge itself,
    /// and simplifies outlines by about one more.
    [[nodiscard]] float edgeInset() const { return (static_cast<float>(erosion) + 2.5F) * cell; }
    /// Returns a tile's bounds, which span all heights.
    [[nodiscard]] level::Aabb extentOf(int index) const;
    /// Returns how far outside a tile geometry can lie and still affect it.
    [[nodiscard]] Vec3 margin() const { return Vec3{1, 0, 1} * (static_cast<float>(border + maxGap) * cell); }
    /// Returns the triangles that may affect a tile.
    [[nodiscard]] std::vector<Triangle> trianglesOf(int index) const;
    /// Returns the boxes in which a tile's `triangles` are voxelised, from the lowest up. One box holds them all if
    /// Recast's height limit allows; otherwise there is one around each group of floors.
    [[nodiscard]] std::vector<level::Aabb> bandsOf(int index, std::span<const Triangle> triangles) const;
    /// Returns the first band of any tile that exceeds Recast's height limit, if there is one.
    [[nodiscard]] std::optional<level::Aabb> findTooTallBand() const;
    /// Returns a tile's key in the mesh's cache.
    [[nodiscard]] std::uint64_t keyOf(int index) const;
    /// Returns a tile, and bakes it unless it is cached.
    const level::BakedTile& tile(int index) const;

    const level::Mesh& mesh;
    float radius;
    float height;
    float fly;
    /// The side of a cell, in metres.
    float cell = 0;
    // The side of a tile, the agent's radius and the border around a tile, all in cells.
    int side = 64;
    int erosion = 0;
    int border = 0;
    /// The widest gap that the agent crosses, in cells. It is 0 unless the agent flies.
    int maxGap = 0;
    level::GridLayout tiles;
};

/// Returns the size of agent that a mesh is baked for, given one of its radii.
AgentProfile listedSize(const level::Mesh& mesh, float radius);

} // namespace wits::nav
