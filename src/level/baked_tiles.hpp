#pragma once

#include "core/archive.hpp"

#include <map>
#include <mutex>

namespace wits::level {

/// One square tile of a navmesh, in the arrays that Recast produces and Detour consumes.
struct BakedTile {
    static constexpr std::size_t maxCorners = 6;
    static constexpr std::uint16_t none = 0xffff;
    /// A neighbour index at or above this value is not a polygon of the same tile.
    static constexpr std::uint16_t atTileEdge = 0x8000;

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

/// A cache of baked tiles. Baking is deterministic, so the cache's contents never change a result. Worlds that use one
/// chunk share it, so it has a lock. A tile stays at its address for as long as the cache exists.
class BakedTiles {
public:
    /// Adds the tiles that `bytes()` serialized. Invalid tiles are skipped, and so are baked again when they are
    /// needed.
    void load(std::span<const std::byte> bytes);
    [[nodiscard]] Bytes bytes() const;

    /// Returns the tile with that key, or null.
    [[nodiscard]] const BakedTile* find(std::uint64_t key) const;
    /// Adds a tile unless there is one with its key, and returns the one in the cache.
    const BakedTile& add(BakedTile tile);

private:
    mutable std::mutex mutex_;
    std::map<std::uint64_t, BakedTile> tiles_;
};

} // namespace wits::level
