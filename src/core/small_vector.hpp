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

/// Blocks of one type, which are handed out again without going back to the heap until all of them are free.
template <class Block>
class BlockPool {
public:
    static Block* take() {
        BlockPool& pool = shared();
        const std::scoped_lock lock(pool.mutex_);
        if (pool.free_.empty()) pool.grow(pool.blocks_ / 2);
        Block* block = pool.free_.back();
        pool.free_.pop_back();
        return block;
    }

    static void reserve(std::size_t count) {
        BlockPool& pool = shared();
        const std::scoped_lock lock(pool.mutex_);
        if (pool.blocks_ < count) pool.grow(count - pool.blocks_);
    }

    struct Return {
        void operator()(Block* block) const {
            BlockPool& pool = shared();
            const std::scoped_lock lock(pool.mutex_);
            pool.free_.push_back(block);
            // The first slab is kept, or one character could make it come and go on every step.
            if (pool.free_.size() < pool.blocks_ || pool.slabs_.size() == 1) return;
            pool.slabs_.clear();
            pool.free_ = std::vector<Block*>();
            pool.blocks_ = 0;
        }
    };

private:
    static BlockPool& shared() {
        static auto* const pool = new BlockPool; // Never destroyed, since a game's world may be a global.
        return *pool;
    }

    void grow(std::size_t count) {
        count = std::max<std::size_t>(32, count);
        free_.reserve(blocks_ + count); // First, so that a failure changes nothing and `Return` never allocates.
        std::vector<Block>& slab = slabs_.emplace_back(count);
        blocks_ += count;
        for (Block& block : slab) free_.push_back(&block);
    }

    std::mutex mutex_;
    std::vector<std::vector<Block>> slabs_;
    std::vector<Block*> free_;
    std::size_t blocks_ = 0;
};

/// A list of at most `Capacity` items that seldom has more than `Usual`. That many live inside its owner; with more,
/// all of them move to a pooled block, so a change of size may move any item.
template <class T, std::size_t Usual, std::size_t Capacity>
class SmallVector {
public:
    using value_type = T;
    static constexpr std::size_t capacity = Capacity;

    /// Makes room for a sixteenth of that many lists to spill, so that a steady step allocates nothing.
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
        usual_ = other.usual_;
        return *this;
    }
    ~SmallVector() = default;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }

    T* begin() { return spilled_ ? spilled_->data() : usual_.data(); }
    T* end() { return begin() + size_; }
    [[nodiscard]] const T* begin() const { return spilled_ ? spilled_->data() : usual_.data(); }
    [[nodiscard]] const T* end() const { return begin() + size_; }
    T& operator[](std::size_t index) { return begin()[index]; }
    const T& operator[](std::size_t index) const { return begin()[index]; }
    T& back() { return begin()[size_ - 1]; }
    [[nodiscard]] const T& back() const { return begin()[size_ - 1]; }

    /// Asks for its items to be brought into the cache, if they have moved out of its owner.
    void prefetchSpilled() const { prefetch(spilled_.get()); }

    /// The list must not be full.
    T& push(T item) {
        resize(size_ + 1);
        return back() = item;
    }

    void clear() { resize(0); }

    void resize(std::size_t size) {
        if (size > Usual && !spilled_) {
            spilled_.reset(BlockPool<Block>::take());
            std::ranges::copy(usual_, spilled_->begin());
        } else if (size <= Usual && spilled_) {
            std::copy_n(spilled_->begin(), Usual, usual_.begin());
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

    std::unique_ptr<Block, typename BlockPool<Block>::Return> spilled_;
    std::uint32_t size_ = 0;
    std::array<T, Usual> usual_{};
};

} // namespace wits::inline core
