#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "core/prefetch.hpp"

namespace wits::inline core {

/// A process-wide, thread-safe free list of blocks of one type. It returns memory to the heap only when every block is
/// free.
template <class Block>
class BlockPool {
public:
    static Block* acquire() {
        BlockPool& pool = shared();
        const std::scoped_lock lock(pool.mutex_);
        if (pool.free_.empty()) pool.grow(pool.blockCount_ / 2);
        Block* block = pool.free_.back();
        pool.free_.pop_back();
        return block;
    }

    static void reserve(std::size_t count) {
        BlockPool& pool = shared();
        const std::scoped_lock lock(pool.mutex_);
        if (pool.blockCount_ < count) pool.grow(count - pool.blockCount_);
    }

    /// A `std::unique_ptr` deleter that returns a block to the pool.
    struct Deleter {
        void operator()(Block* block) const {
            BlockPool& pool = shared();
            const std::scoped_lock lock(pool.mutex_);
            pool.free_.push_back(block);
            // A single slab is kept, or one NPC could cause it to be allocated and freed on every step.
            if (pool.free_.size() < pool.blockCount_ || pool.slabs_.size() == 1) return;
            pool.slabs_.clear();
            pool.free_ = std::vector<Block*>();
            pool.blockCount_ = 0;
        }
    };

private:
    static BlockPool& shared() {
        static auto* const pool = new BlockPool; // Never destroyed, since a game's world may be a global.
        return *pool;
    }

    void grow(std::size_t count) {
        count = std::max<std::size_t>(32, count);
        // Reserve first, so that a failure changes nothing and `Deleter` never allocates.
        free_.reserve(blockCount_ + count);
        std::vector<Block>& slab = slabs_.emplace_back(count);
        blockCount_ += count;
        for (Block& block : slab) free_.push_back(&block);
    }

    std::mutex mutex_;
    std::vector<std::vector<Block>> slabs_;
    std::vector<Block*> free_;
    std::size_t blockCount_ = 0;
};

/// A vector of at most `Capacity` items, with inline storage for `InlineCapacity` of them. Beyond that, all items spill
/// to a pooled block, so any change of size may invalidate pointers to items.
template <class T, std::size_t InlineCapacity, std::size_t Capacity>
class SmallVector {
public:
    using value_type = T;
    static constexpr std::size_t capacity = Capacity;

    /// Reserves pooled blocks for a sixteenth of `lists` vectors, so that a step in a steady state allocates nothing.
    static void reservePoolFor(std::size_t lists) { BlockPool<Block>::reserve(lists / 16); }

    SmallVector() = default;
    SmallVector(const SmallVector& other) { *this = other; }
    SmallVector(SmallVector&& other) noexcept { *this = std::move(other); }
    SmallVector& operator=(const SmallVector& other) {
        if (this == &other) return *this;
        resize(other.size_);
        std::ranges::copy(other, begin());
        return *this;
    }
    SmallVector& operator=(SmallVector&& other) noexcept {
        spilled_ = std::move(other.spilled_);
        size_ = std::exchange(other.size_, 0);
        inline_ = other.inline_;
        return *this;
    }
    ~SmallVector() = default;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }

    T* begin() { return spilled_ ? spilled_->data() : inline_.data(); }
    T* end() { return begin() + size_; }
    [[nodiscard]] const T* begin() const { return spilled_ ? spilled_->data() : inline_.data(); }
    [[nodiscard]] const T* end() const { return begin() + size_; }
    T& operator[](std::size_t index) { return begin()[index]; }
    const T& operator[](std::size_t index) const { return begin()[index]; }
    T& back() { return begin()[size_ - 1]; }
    [[nodiscard]] const T& back() const { return begin()[size_ - 1]; }

    /// Prefetches the items if they have spilled out of inline storage.
    void prefetchSpilled() const { prefetch(spilled_.get()); }

    /// The vector must not be full.
    T& push(T item) {
        resize(size_ + 1);
        return back() = item;
    }

    void clear() { resize(0); }

    void resize(std::size_t size) {
        if (size > InlineCapacity && !spilled_) {
            spilled_.reset(BlockPool<Block>::acquire());
            std::ranges::copy(inline_, spilled_->begin());
        } else if (size <= InlineCapacity && spilled_) {
            std::copy_n(spilled_->begin(), InlineCapacity, inline_.begin());
            spilled_.reset();
        }
        const std::size_t before = std::exchange(size_, static_cast<std::uint32_t>(std::min(size, Capacity)));
        if (size_ > before) std::fill(begin() + before, end(), T{});
    }

    template <class Predicate>
    void eraseIf(Predicate predicate) {
        resize(static_cast<std::size_t>(std::remove_if(begin(), end(), predicate) - begin()));
    }

private:
    using Block = std::array<T, Capacity>;

    std::unique_ptr<Block, typename BlockPool<Block>::Deleter> spilled_;
    std::uint32_t size_ = 0;
    std::array<T, InlineCapacity> inline_{};
};

} // namespace wits::inline core
