#include "nav/jump_grid.hpp"

#include <utility>

namespace wits::nav {

void JumpLines::rebuildStops(int firstLine, int lastLine) {
    using Bits = level::BitGrid::Word;
    for (int line = std::max(firstLine, 1); line <= std::min(lastLine, open.height() - 2); ++line) {
        const std::size_t words = open.row(line).size();
        for (std::size_t word = 0; word < words; ++word) {
            Bits up = ~open.row(line)[word];
            Bits down = up;
            for (const std::span<const Bits> beside : {open.row(line - 1), open.row(line + 1)}) {
                const Bits before = (beside[word] << 1U) | (word > 0 ? beside[word - 1] >> 63U : 0);
                const Bits after = (beside[word] >> 1U) | (word + 1 < words ? beside[word + 1] << 63U : 0);
                up |= beside[word] & ~before;
                down |= beside[word] & ~after;
            }
            up_.row(line)[word] = up;
            down_.row(line)[word] = down;
        }
    }
}

JumpGrid::JumpGrid(const level::BitGrid& walkable, const level::ThinWalls& walls, int span)
    : span_(span), rows_(walkable.width() + 2, walkable.height() + 2),
      columns_(walkable.height() + 2, walkable.width() + 2), commonCells_(walkable.width(), 1),
      eroded_(walkable.width() + 2, 1), straddling_(walkable.width() + 2, walls.empty() ? 0 : walkable.height() + 2) {
    for (const level::Aabb& wall : walls.all()) {
        const auto firstNode = [&](float line) { return std::max(0, static_cast<int>(line) - span + 2); };
        for (int z = firstNode(wall.low.z); z <= static_cast<int>(wall.high.z); ++z)
            straddling_.fill(z, firstNode(wall.low.x), static_cast<int>(wall.high.x), true);
    }
    update(walkable, {{0, 0}, {walkable.width() - 1, walkable.height() - 1}});
}

void JumpGrid::update(const level::BitGrid& walkable, level::CellRect cells) {
    if (cells.empty()) return;
    const int firstRow = std::max(cells.low.z - span_ + 1, 0);
    for (int z = firstRow; z <= std::min(cells.high.z, walkable.height() - span_); ++z) {
        erodeRow(walkable, z);
        const std::span<level::BitGrid::Word> row = rows_.open.row(z + 1);
        for (std::size_t word = 0; word < row.size(); ++word) {
            const level::BitGrid::Word fresh = eroded_.row(0)[word];
            for (level::BitGrid::Word changed = std::exchange(row[word], fresh) ^ fresh; changed != 0;
                 changed &= changed - 1) {
                const int x = static_cast<int>(word * 64) + std::countr_zero(changed);
                columns_.open.set(z + 1, x, rows_.open.get(x, z + 1));
            }
        }
    }
    rows_.rebuildStops(firstRow, cells.high.z + 2);
    columns_.rebuildStops(cells.low.x - span_ + 1, cells.high.x + 2);
}

/// Sets `eroded_` to the nodes whose block of `span_` × `span_` cells starts in row `z` and is all walkable.
void JumpGrid::erodeRow(const level::BitGrid& walkable, int z) {
    const std::span<level::BitGrid::Word> common = commonCells_.row(0);
    std::ranges::copy(walkable.row(z), common.begin());
    for (int below = 1; below < span_; ++below) {
        for (std::size_t word = 0; word < common.size(); ++word) common[word] &= walkable.row(z + below)[word];
    }
    std::ranges::fill(eroded_.row(0), 0);
    commonCells_.forEachRun(0, [&](int first, int last) {
        if (last - first + 1 >= span_) eroded_.fill(0, first + 1, last - span_ + 2, true);
    });
    for (std::size_t word = 0; straddling_.height() > 0 && word < eroded_.row(0).size(); ++word)
        eroded_.row(0)[word] &= ~straddling_.row(z + 1)[word];
}

} // namespace wits::nav
