#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/branchless.hpp"

namespace wits::level {

struct Cell {
    int x = 0;
    int z = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
};

/// A rectangle of cells. Both corners are inclusive.
struct CellRect {
    Cell low;
    Cell high{-1, -1};

    [[nodiscard]] bool empty() const { return low.x > high.x || low.z > high.z; }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= low.x && cell.x <= high.x && cell.z >= low.z && cell.z <= high.z;
    }
};

/// A grid with one bit for each cell, stored in rows of 64-bit words. The bits past a row's end are clear.
class BitGrid {
public:
    using Word = std::uint64_t;

    BitGrid() = default;
    BitGrid(int width, int height)
        : width_(width), height_(height), stride_(static_cast<std::size_t>(width) / 64 + 1),
          words_(stride_ * static_cast<std::size_t>(height)) {}

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] bool contains(int x, int z) const { return x >= 0 && z >= 0 && x < width_ && z < height_; }
    [[nodiscard]] std::span<const Word> words() const { return words_; }
    std::span<Word> row(int z) { return {words_.data() + static_cast<std::size_t>(z) * stride_, stride_}; }
    [[nodiscard]] std::span<const Word> row(int z) const {
        return {words_.data() + static_cast<std::size_t>(z) * stride_, stride_};
    }

    // The functions below require cells that are inside the grid. `first` and `last` are inclusive.

    [[nodiscard]] bool get(int x, int z) const { return ((row(z)[wordOf(x)] >> bitOf(x)) & 1U) != 0; }
    void set(int x, int z, bool value) { fill(z, x, x, value); }

    void fill(int z, int first, int last, bool value) {
        for (std::size_t word = wordOf(first); word <= wordOf(last); ++word) {
            Word& bits = row(z)[word];
            bits = value ? bits | maskOf(word, first, last) : bits & ~maskOf(word, first, last);
        }
    }

    [[nodiscard, gnu::always_inline]] bool allSet(int z, int first, int last) const {
        if (wordOf(first) == wordOf(last)) return (~row(z)[wordOf(first)] & maskOf(wordOf(first), first, last)) == 0;
        for (std::size_t word = wordOf(first); word <= wordOf(last); ++word) {
            if ((~row(z)[word] & maskOf(word, first, last)) != 0) return false;
        }
        return true;
    }

    [[nodiscard, gnu::always_inline]] bool allSet(CellRect cells) const {
        // Some of these three rows may be the same. Testing them all is cheaper than an unpredictable branch.
        const int second = std::min(cells.low.z + 1, cells.high.z);
        Word missing = 0;
        for (std::size_t word = wordOf(cells.low.x); word <= wordOf(cells.high.x); ++word) {
            Word common = row(cells.low.z)[word] & row(second)[word] & row(cells.high.z)[word];
            for (int z = second + 1; z < cells.high.z; ++z) common &= row(z)[word];
            missing |= ~common & maskOf(word, cells.low.x, cells.high.x);
        }
        return missing == 0;
    }

    /// Returns the first column at or after `x` in row `z` whose bit is `value`, or `width()` if there is none.
    [[nodiscard]] int next(int x, int z, bool value) const {
        const Word flip = value ? 0 : ~Word{0};
        Word mask = ~Word{0} << bitOf(x);
        for (std::size_t word = wordOf(x); word < stride_; ++word, mask = ~Word{0}) {
            const Word found = (row(z)[word] ^ flip) & mask;
            if (found != 0) return std::min(width_, static_cast<int>(word * 64) + std::countr_zero(found));
        }
        return width_;
    }

    /// Calls `visit(first, last)` for each run of set bits in a row.
    template <class Visit>
    void forEachRun(int z, Visit visit) const {
        for (int first = next(0, z, true); first < width_;) {
            const int end = next(first, z, false);
            visit(first, end - 1);
            first = next(end, z, true);
        }
    }

private:
    static std::size_t wordOf(int x) { return static_cast<unsigned>(x) / 64; }
    static unsigned bitOf(int x) { return static_cast<unsigned>(x) % 64; }
    static Word maskOf(std::size_t word, int first, int last) {
        const Word from = word == wordOf(first) ? ~Word{0} << bitOf(first) : ~Word{0};
        return word == wordOf(last) ? from & (~Word{0} >> (63 - bitOf(last))) : from;
    }

    int width_ = 0;
    int height_ = 0;
    std::size_t stride_ = 0;
    std::vector<Word> words_;
};

} // namespace wits::level
