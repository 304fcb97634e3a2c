// A diagonal move needs both cells beside it to be open, so 4-way connectivity equals 8-way connectivity.
#include "nav/islands.hpp"

#include "core/float4.hpp"
#include "nav/union_find.hpp"

#include <bit>
#include <numeric>

namespace wits::nav {
namespace {

using Word = level::BitGrid::Word;

/// Returns a bit for the first cell of each run of set bits.
Word runStartsOf(Word cells) {
    return cells & ~(cells << 1U);
}

/// Returns how many runs come before the one that holds a bit.
std::uint32_t runIndexOf(Word cells, int bit) {
    return static_cast<std::uint32_t>(std::popcount(runStartsOf(cells) << static_cast<unsigned>(63 - bit)) - 1);
}

} // namespace

Islands::Islands(const level::BitGrid& open)
    : open_(open), tilesAcross_(static_cast<std::size_t>(open.width() + tileSide - 1) / tileSide),
      tiles_(tileIndexOf({open.width() - 1, open.height() - 1}) + 1), dirty_(tiles_.size()),
      openCellsInRow_(static_cast<std::size_t>(open.height())) {
    std::iota(dirty_.begin(), dirty_.end(), 0);
}

void Islands::invalidate(level::CellRect cells) {
    for (int z = std::max(cells.low.z, 0) / tileSide; z <= std::min(cells.high.z, open_.height() - 1) / tileSide; ++z) {
        for (int x = std::max(cells.low.x, 0) / tileSide; x <= std::min(cells.high.x, open_.width() - 1) / tileSide;
             ++x) {
            const std::size_t index = tileIndexOf({x * tileSide, z * tileSide});
            if (!std::exchange(tiles_[index].dirty, true)) dirty_.push_back(index);
        }
    }
}

void Islands::refresh() {
    bool changed = false;
    for (const std::size_t index : dirty_) changed |= relabel(index);
    std::vector<bool> counted(tiles_.size() / tilesAcross_);
    for (const std::size_t index : dirty_) {
        for (const std::size_t axis : {0U, 1U}) changed |= findContacts(index, axis);
        if (index % tilesAcross_ > 0) changed |= findContacts(index - 1, 0);
        if (index >= tilesAcross_) changed |= findContacts(index - tilesAcross_, 1);
        if (counted[index / tilesAcross_]) continue;
        counted[index / tilesAcross_] = true;
        for (int z = cornerOf(index).z; z < std::min(cornerOf(index).z + tileSide, open_.height()); ++z) {
            openCellsInRow_[z] = 0;
            for (const Word word : open_.row(z)) openCellsInRow_[z] += static_cast<std::uint32_t>(std::popcount(word));
        }
    }
    dirty_.clear();
    openCellsUpToRow_.resize(openCellsInRow_.size());
    std::partial_sum(openCellsInRow_.begin(), openCellsInRow_.end(), openCellsUpToRow_.begin());
    if (changed) joinTiles();
}

level::Cell Islands::cornerOf(std::size_t tile) const {
    return {static_cast<int>(tile % tilesAcross_) * tileSide, static_cast<int>(tile / tilesAcross_) * tileSide};
}

std::uint16_t Islands::labelOf(level::Cell cell) const {
    const Tile& tile = tiles_[tileIndexOf(cell)];
    return tile.labels[tile.rowStarts[cell.z % tileSide] +
                       runIndexOf(open_.row(cell.z)[cell.x / tileSide], cell.x % tileSide)];
}

bool Islands::relabel(std::size_t index) {
    Tile& tile = tiles_[index];
    const level::Cell corner = cornerOf(index);
    std::vector<std::uint16_t>& labels = tile.labels;
    labels.clear();
    Word above = 0;
    for (int row = 0; row < std::min(tileSide, open_.height() - corner.z); ++row) {
        const Word cells = open_.row(corner.z + row)[corner.x / tileSide];
        tile.rowStarts[row] = static_cast<std::uint16_t>(labels.size());
        for (int run = std::popcount(runStartsOf(cells)); run > 0; --run)
            labels.push_back(static_cast<std::uint16_t>(labels.size()));
        for (Word touching = runStartsOf(cells & above); touching != 0; touching &= touching - 1) {
            const int bit = std::countr_zero(touching);
            unite(std::span(labels), tile.rowStarts[row] + runIndexOf(cells, bit),
                  tile.rowStarts[row - 1] + runIndexOf(above, bit));
        }
        above = cells;
    }
    // A parent always comes before its children, so one pass turns parents into consecutive labels.
    std::uint16_t count = 0;
    for (std::size_t run = 0; run < labels.size(); ++run)
        labels[run] = labels[run] == run ? count++ : labels[labels[run]];
    tile.dirty = false;
    return std::exchange(tile.labelCount, count) != count;
}

bool Islands::findContacts(std::size_t index, std::size_t axis) {
    const level::Cell corner = cornerOf(index);
    std::vector<Contact> contacts;
    bool touchedBefore = false;
    for (int along = 0; along < tileSide; ++along) {
        const level::Cell there = axis == 0 ? level::Cell{corner.x + tileSide, corner.z + along}
                                            : level::Cell{corner.x + along, corner.z + tileSide};
        const level::Cell here = axis == 0 ? level::Cell{there.x - 1, there.z} : level::Cell{there.x, there.z - 1};
        if (!open_.contains(there.x, there.z)) break;
        const bool touches = open_.get(here.x, here.z) && open_.get(there.x, there.z);
        if (touches && !touchedBefore) contacts.emplace_back(labelOf(here), labelOf(there));
        touchedBefore = touches;
    }
    std::swap(tiles_[index].contacts[axis], contacts);
    return tiles_[index].contacts[axis] != contacts;
}

void Islands::joinTiles() {
    std::uint32_t components = 0;
    for (Tile& tile : tiles_) tile.firstComponent = std::exchange(components, components + tile.labelCount);
    islands_.resize(components);
    std::iota(islands_.begin(), islands_.end(), 0);
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        for (const std::size_t axis : {0U, 1U}) {
            for (const auto& [here, there] : tiles_[index].contacts[axis])
                unite(std::span(islands_), tiles_[index].firstComponent + here,
                      tiles_[index + (axis == 0 ? 1 : tilesAcross_)].firstComponent + there);
        }
    }
    for (std::uint32_t& island : islands_) island = islands_[island];
}

WITS_TARGET_CLONES std::optional<level::Cell> Islands::randomCell(Random& random) const {
    if (openCellsUpToRow_.empty() || openCellsUpToRow_.back() == 0) return std::nullopt;
    std::uint32_t pick = random.below(openCellsUpToRow_.back());
    level::Cell cell;
    cell.z = static_cast<int>(std::ranges::upper_bound(openCellsUpToRow_, pick) - openCellsUpToRow_.begin());
    pick -= openCellsUpToRow_[cell.z] - openCellsInRow_[cell.z];
    for (Word word : open_.row(cell.z)) {
        if (const auto count = static_cast<std::uint32_t>(std::popcount(word)); pick >= count) {
            pick -= count;
            cell.x += tileSide;
            continue;
        }
        for (; pick > 0; --pick) word &= word - 1;
        cell.x += std::countr_zero(word);
        break;
    }
    return cell;
}

} // namespace wits::nav
