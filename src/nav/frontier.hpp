#pragma once

#include "core/archive.hpp"
#include "level/bit_grid.hpp"

#include <cstdlib>

namespace wits::nav {

/// The costs of a straight and a diagonal move. They are integers so that ties are exact, and their ratio is √2 to
/// eight digits.
inline constexpr std::uint64_t straightCost = 5'741;
inline constexpr std::uint64_t diagonalCost = 8'119;

constexpr std::uint64_t octileCost(level::Cell a, level::Cell b) {
    const auto dx = static_cast<std::uint64_t>(a.x > b.x ? a.x - b.x : b.x - a.x);
    const auto dz = static_cast<std::uint64_t>(a.z > b.z ? a.z - b.z : b.z - a.z);
    return std::max(dx, dz) * straightCost + std::min(dx, dz) * (diagonalCost - straightCost);
}

enum class SearchStatus : std::uint8_t { suspended, succeeded, failed };

/// The open and closed lists of an A* search over cells: a binary heap and a hash table with linear probing. Its memory
/// grows with the cells visited, not with the size of the grid.
class Frontier {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Visit {
        level::Cell cell;
        std::uint64_t cost = 0;
        std::uint32_t parent = none;
        /// The direction in which jump point search entered the cell.
        std::uint8_t heading = 0;
        bool closed = false;
    };

    Frontier();
    void clear();

    /// Records a path to `cell` if it is the cheapest so far. `estimate` is the heuristic for the remaining cost.
    void offer(level::Cell cell, std::uint64_t cost, std::uint64_t estimate, std::uint32_t parent,
               std::uint8_t heading) {
        std::uint32_t& bucket = bucketOf(cell);
        std::uint32_t index = bucket;
        if (index == none) {
            index = bucket = static_cast<std::uint32_t>(visits_.size());
            bucketPositions_.push_back(static_cast<std::uint32_t>(&bucket - table_.data()));
            visits_.push_back({cell, cost, parent, heading, false});
            if (visits_.size() * 4 > table_.size()) grow();
        } else if (cost < visits_[index].cost && !visits_[index].closed) {
            visits_[index] = {cell, cost, parent, heading, false};
        } else {
            return;
        }
        push(cost + estimate, index);
    }

    /// Closes the open visit with the lowest total cost and returns its index, or returns `none`. The newest wins a
    /// tie.
    std::uint32_t closeBest() {
        while (!heap_.empty()) {
            const auto index = static_cast<std::uint32_t>(~pop() & indexMask);
            if (visits_[index].closed) continue;
            visits_[index].closed = true;
            return index;
        }
        return none;
    }

    const Visit& operator[](std::uint32_t index) const { return visits_[index]; }
    std::uint32_t find(level::Cell cell) { return bucketOf(cell); }

    /// Saves or loads the visits. Loading fails if a visit lies outside `cells`. The open list is not stored: loading
    /// rebuilds it with the heuristic `estimate`.
    void serialize(Archive& archive, level::CellRect cells, const std::function<std::uint64_t(level::Cell)>& estimate);

private:
    static constexpr unsigned indexBits = 26; // A grid has at most 2^26 cells.
    static constexpr std::uint32_t indexMask = (1U << indexBits) - 1;

    /// Returns the bucket that holds the visit of `cell`, or the empty bucket where it belongs.
    std::uint32_t& bucketOf(level::Cell cell) {
        const std::uint32_t key = (static_cast<std::uint32_t>(cell.z) << 16U) | static_cast<std::uint32_t>(cell.x);
        // Fibonacci hashing: multiply by 2^32 divided by the golden ratio, and keep the top bits.
        std::size_t at = (key * 2'654'435'769U) >> shift_;
        while (table_[at] != none && visits_[table_[at]].cell != cell) at = (at + 1) & (table_.size() - 1);
        return table_[at];
    }

    void push(std::uint64_t total, std::uint32_t index) {
        const std::uint64_t key = (std::min(total, UINT64_MAX >> indexBits) << indexBits) | (~index & indexMask);
        heap_.push_back(key);
        siftUp(heap_.size() - 1, key);
    }

    void siftUp(std::size_t at, std::uint64_t key) {
        for (; at > 0 && key < heap_[(at - 1) / 2]; at = (at - 1) / 2) heap_[at] = heap_[(at - 1) / 2];
        heap_[at] = key;
    }

    /// Removes the smallest key. It moves the hole down to a leaf and then sifts the last key up (bottom-up deletion),
    /// which avoids branches that are hard to predict.
    std::uint64_t pop() {
        const std::uint64_t top = heap_.front();
        const std::size_t last = heap_.size() - 1;
        std::size_t at = 0;
        for (std::size_t child = 1; child < last; at = child, child = 2 * at + 1) {
            child += static_cast<std::size_t>(heap_[child + 1] < heap_[child]);
            heap_[at] = heap_[child];
        }
        if (at < last) siftUp(at, heap_[last]);
        heap_.pop_back();
        return top;
    }

    void grow();

    std::vector<Visit> visits_;
    /// The bucket of `table_` that each visit occupies, so that clearing costs no more than the search did.
    std::vector<std::uint32_t> bucketPositions_;
    /// The hash table. Each bucket holds an index into `visits_`, or `none`. Its size is a power of two.
    std::vector<std::uint32_t> table_;
    unsigned shift_ = 32;
    /// A min-heap of packed keys. The high bits hold the total cost. The low `indexBits` hold the complement of the
    /// visit's index, so that the newest visit wins a tie.
    std::vector<std::uint64_t> heap_;
};

void serialize(Columns<Frontier::Visit>& columns);

} // namespace wits::nav

namespace wits {

void serialize(Columns<level::Cell>& columns);

} // namespace wits
