#pragma once

#include "core/archive.hpp"
#include "level/bit_grid.hpp"
#include "nav/key_heap.hpp"
#include "nav/path_search.hpp"

#include <cstdlib>
#include <memory>
#include <utility>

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

/// The open and closed lists of an A* search over cells: a binary heap and a hash table. Its memory grows with the
/// cells visited, not with the size of the grid. The table grows by two buckets for each visit (linear hashing), and in
/// blocks that never move, so a long search never stalls to rebuild it.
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
        /// The next visit in the same bucket. It is not saved.
        std::uint32_t next = none;
    };

    Frontier();
    void clear();

    /// Records a path to `cell` if it is the cheapest so far. `estimate` is the heuristic for the remaining cost.
    void offer(level::Cell cell, std::uint64_t cost, std::uint64_t estimate, std::uint32_t parent,
               std::uint8_t heading) {
        std::uint32_t index = find(cell);
        if (index == none) {
            index = add(cell);
        } else if (cost >= at(index).cost || at(index).closed) {
            return;
        }
        Visit& visit = at(index);
        visit.cost = cost;
        visit.parent = parent;
        visit.heading = heading;
        heap_.push((std::min(cost + estimate, UINT64_MAX >> indexBits) << indexBits) | (~index & indexMask));
    }

    /// Closes the open visit with the lowest total cost and returns its index, or returns `none`. The newest wins a
    /// tie.
    std::uint32_t closeBest() {
        while (!heap_.empty()) {
            const auto index = static_cast<std::uint32_t>(~heap_.pop() & indexMask);
            if (!std::exchange(at(index).closed, true)) return index;
        }
        return none;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    const Visit& operator[](std::uint32_t index) const { return at(index); }
    [[nodiscard]] std::uint32_t find(level::Cell cell) const {
        std::uint32_t index = bucketOf(cell);
        while (index != none && at(index).cell != cell) index = at(index).next;
        return index;
    }

    /// Saves or loads the visits. Loading fails if a visit lies outside `cells`. The open list is not stored: loading
    /// rebuilds it with the heuristic `estimate`.
    void serialize(Archive& archive, level::CellRect cells, const std::function<std::uint64_t(level::Cell)>& estimate);

private:
    static constexpr unsigned indexBits = 26; // A grid has at most 2^26 cells.
    static constexpr std::uint32_t indexMask = (1U << indexBits) - 1;
    static constexpr std::uint32_t blockVisits = 2'048;
    static constexpr std::uint32_t blockBuckets = 2 * blockVisits;
    /// The table starts small, since most searches are short and find nothing of it in the cache.
    static constexpr std::uint32_t minBuckets = 1'024;

    struct Block {
        std::array<Visit, blockVisits> visits;
        /// The first visit of each bucket, or `none`.
        std::array<std::uint32_t, blockBuckets> buckets{};
    };

    [[nodiscard]] Visit& at(std::uint32_t index) const {
        return blocks_[index / blockVisits]->visits[index % blockVisits];
    }
    [[nodiscard]] std::uint32_t& bucket(std::uint32_t index) const {
        return blocks_[index / blockBuckets]->buckets[index % blockBuckets];
    }
    [[nodiscard]] std::uint32_t& bucketOf(level::Cell cell) const {
        // Fibonacci hashing scatters squares of 8 × 8 cells. The cells of one square stay together, for the cache's
        // sake.
        const auto x = static_cast<std::uint64_t>(cell.x);
        const auto z = static_cast<std::uint64_t>(cell.z);
        const std::uint64_t square = ((z / 8) << 16U) | (x / 8);
        const auto index =
            static_cast<std::uint32_t>(((square * 0x9E37'79B9'7F4A'7C15U) >> 32U) + z % 8 * 8 + x % 8) & mask_;
        return bucket(index < bucketCount_ ? index : index & (mask_ >> 1U));
    }
    /// Adds an open visit, whose way the caller fills in.
    std::uint32_t add(level::Cell cell);
    void link(std::uint32_t index) { at(index).next = std::exchange(bucketOf(at(index).cell), index); }
    /// Adds a bucket, which takes about half of the visits of an older one.
    void split();

    std::vector<std::unique_ptr<Block>> blocks_;
    std::uint32_t size_ = 0;
    std::uint32_t bucketCount_ = minBuckets;
    /// One less than the lowest power of two that is at least `bucketCount_`.
    std::uint32_t mask_ = minBuckets - 1;
    /// The high bits of a key hold the total cost. The low `indexBits` hold the complement of the
    /// visit's index, so that the newest visit wins a tie.
    KeyHeap heap_;
};

void serialize(Columns<Frontier::Visit>& columns);

} // namespace wits::nav

namespace wits {

void serialize(Columns<level::Cell>& columns);

} // namespace wits
