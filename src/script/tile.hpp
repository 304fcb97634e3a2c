#pragma once

#include "core/archive.hpp"
#include "level/tiles.hpp"

namespace wits::lua {

/// The maximum perception or hearing range of a brain, in tiles.
inline constexpr int maxRange = 64;

/// A position as scripts see it: a column, a row and a height.
struct Tile {
    int x = 0;
    int y = 0;
    int z = 0;

    friend bool operator==(Tile, Tile) = default;
    friend void serialize(Columns<Tile>& columns) {
        columns.add("x", &Tile::x);
        columns.add("y", &Tile::y);
        columns.add("z", &Tile::z);
    }
};

inline Tile tileAt(const level::GridLayout& tiles, Vec3 position) {
    const level::Cell cell = tiles.cellAt(position);
    return {cell.x, cell.z, floorToInt(std::clamp(position.y, -1e8F, 1e8F) + 0.5F)};
}

/// Returns the Chebyshev distance in tiles, ignoring height.
inline int rangeBetween(Tile a, Tile b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}

} // namespace wits::lua
