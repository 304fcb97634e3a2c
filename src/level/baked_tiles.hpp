#pragma once

#include "core/archive.hpp"

#include <map>

namespace wits::level {

/// One square tile of a navmesh, in the arrays that Recast produces and Detour consumes.
struct BakedTile {
    static constexpr std::size_t maxCorners = 6;
    static constexpr std::uint16_t none = 0xffff;

    /// A hash of all the input that the tile was baked from.
    std::uint64_t key = 0;
    /// The tile's height range, in metres.
    float bottom = 0;
    float top = 0;
    /// Three coordinates for each vertex, in voxels from the tile's minimum corner.
    std::vector<std::uint16_t> vertices;
    /// For each vertex, the height in metres that its Y coordinate is measured from. Empty if that is always `bottom`.
    std::vector<float> vertexBottoms;
    /// For each polygon, `maxCorners` vertex indices and then as many neighbour indices, padded with `none`.
    std::vector<std::uint16_t> polygons;
    /// For each polygon: its first detail vertex, their count, its first detail triangle and their count.
    std::vector<std::uint32_t> details;
    std::vector<Vec3> detailVertices;
    /// For each detail triangle, three vertex indices and a byte of edge flags.
    std::vector<std::uint8_t> detailTriangles;

    [[nodiscard]] std::size_t polygonCount() const { return polygons.size() / (2 * maxCorners); }
    /// Returns whether every index is in range and every coordinate is near the world. Detour does not check this.
    [[nodiscard]] bool isValid() const;
    /// Appends the polygons of a higher height band of the same tile.
    void appendBand(const BakedTile& above);
};

/// A cache of baked tiles. Baking is deterministic, so the cache's contents never change a result.
class BakedTiles {
public:
    /// Adds the tiles that `bytes()` serialized. Invalid tiles are skipped, and so are baked again when they are
    /// needed.
    void load(std::span<const std::byte> bytes);
    /// Serializes the tiles that have no obstacles.
    [[nodiscard]] Bytes bytes() const;

    /// Returns the tile for `key`, and calls `bake()` if it is not cached. A tile with obstacles may be evicted by the
    /// next call.
    template <class Bake>
    const BakedTile& get(std::uint64_t key, bool withoutObstacles, Bake bake) {
        auto& tiles = withoutObstacles ? baseTiles_ : obstacleTiles_;
        if (const auto found = tiles.find(key); found != tiles.end()) return found->second;
        if (!withoutObstacles && tiles.size() >= baseTiles_.size() + spareTiles) tiles.clear();
        BakedTile& tile = tiles[key] = bake();
        tile.key = key;
        return tile;
    }

private:
    /// How far the tiles with obstacles may outnumber the others. Without a limit, moving obstacles would fill memory.
    static constexpr std::size_t spareTiles = 1'024;

    std::map<std::uint64_t, BakedTile> baseTiles_;
    std::map<std::uint64_t, BakedTile> obstacleTiles_;
};

} // namespace wits::level
