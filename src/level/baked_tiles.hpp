#pragma once

#include "core/archive.hpp"

#include <map>

namespace wits::level {

/// One square of a navmesh, in the arrays that Recast makes and Detour takes.
struct BakedTile {
    static constexpr std::size_t maxCorners = 6;
    static constexpr std::uint16_t none = 0xffff;

    /// A hash of all that it was baked from.
    std::uint64_t key = 0;
    /// The heights that it spans, in metres.
    float bottom = 0;
    float top = 0;
    /// Three for each vertex, in cells from the tile's low corner.
    std::vector<std::uint16_t> vertices;
    /// For each vertex, the height in metres that it counts its cells from. Empty if that is `bottom` for all of them.
    std::vector<float> vertexBottoms;
    /// For each polygon, `mostCorners` vertices and then as many neighbours, filled up with `none`.
    std::vector<std::uint16_t> polygons;
    /// For each polygon: its first detail vertex, their count, its first detail triangle and their count.
    std::vector<std::uint32_t> details;
    std::vector<Vec3> detailVertices;
    /// Three corners and a byte of flags each.
    std::vector<std::uint8_t> detailTriangles;

    [[nodiscard]] std::size_t polygonCount() const { return polygons.size() / (2 * maxCorners); }
    /// Whether each index in it points at something. Detour takes that on trust.
    [[nodiscard]] bool sound() const;
    /// Adds the polygons of a higher band of the same square.
    void stack(const BakedTile& above);
};

/// The tiles that have been baked so far. Baking one again gives the same tile, so what is here never changes a result.
class BakedTiles {
public:
    /// Takes those of `bytes()`. What cannot be read is left to be baked again.
    void load(std::span<const std::byte> bytes);
    /// Of the bare tiles.
    [[nodiscard]] Bytes bytes() const;

    /// The tile for `key`, from `bake()` if need be. One that is not `bare`, having something on it, lasts until the
    /// next call.
    template <class Bake>
    const BakedTile& get(std::uint64_t key, bool bare, Bake bake) {
        auto& tiles = bare ? bare_ : furnished_;
        if (const auto found = tiles.find(key); found != tiles.end()) return found->second;
        if (!bare && tiles.size() >= bare_.size() + spareTiles) tiles.clear();
        BakedTile& tile = tiles[key] = bake();
        tile.key = key;
        return tile;
    }

private:
    /// Boxes that keep moving would otherwise fill the memory.
    static constexpr std::size_t spareTiles = 1'024;

    std::map<std::uint64_t, BakedTile> bare_;
    std::map<std::uint64_t, BakedTile> furnished_;
};

} // namespace wits::level
