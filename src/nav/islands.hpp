#pragma once

#include "core/random.hpp"
#include "level/bit_grid.hpp"

#include <optional>

namespace wits::nav {

/// The connected components of a grid's open cells. Each tile of 64 × 64 cells labels its own components, and
/// union-find joins them across the tiles' edges. A change therefore relabels only the tiles that it touches.
class Islands {
public:
    /// `open` must outlive this object.
    explicit Islands(const level::BitGrid& open);

    /// Marks the tiles that `cells` touches for the next `refresh`.
    void invalidate(level::CellRect cells);
    /// Call it before any query.
    void refresh();

    /// The cell must be open.
    [[nodiscard]] std::uint32_t islandOf(level::Cell cell) const { return islands_[componentOf(cell)]; }
    [[nodiscard]] std::optional<level::Cell> randomCell(Random& random) const;

private:
    static constexpr int tileSide = 64;
    /// Two labels that touch across the edge between two tiles.
    using Contact = std::pair<std::uint16_t, std::uint16_t>;

    struct Tile {
        /// The label of each run of open cells, row by row, and the index of each row's first run.
        std::vector<std::uint16_t> labels;
        std::array<std::uint16_t, tileSide> rowStarts{};
        std::uint16_t labelCount = 0;
        /// The contacts with the next tile along X, and with the next along Z.
        std::array<std::vector<Contact>, 2> contacts;
        /// The index in `islands_` of the label 0.
        std::uint32_t firstComponent = 0;
        bool dirty = true;
    };

    [[nodiscard]] std::size_t tileIndexOf(level::Cell cell) const {
        return static_cast<std::size_t>(cell.z / tileSide) * tilesAcross_ + static_cast<std::size_t>(cell.x / tileSide);
    }
    [[nodiscard]] level::Cell cornerOf(std::size_t tile) const;
    [[nodiscard]] std::uint16_t labelOf(level::Cell cell) const;
    [[nodiscard]] std::uint32_t componentOf(level::Cell cell) const {
        return tiles_[tileIndexOf(cell)].firstComponent + labelOf(cell);
    }
    // These two return whether the tiles must be joined again.
    bool relabel(std::size_t index);
    bool findContacts(std::size_t index, std::size_t axis);
    void joinTiles();

    const level::BitGrid& open_;
    std::size_t tilesAcross_;
    std::vector<Tile> tiles_;
    std::vector<std::size_t> dirty_;
    /// For each label of each tile, the lowest one that is connected to it.
    std::vector<std::uint32_t> islands_;
    std::vector<std::uint32_t> openCellsInRow_;
    /// The running sums of `openCellsInRow_`.
    std::vector<std::uint32_t> openCellsUpToRow_;
};

} // namespace wits::nav
