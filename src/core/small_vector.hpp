#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "core/immortal.hpp"
#include "core/prefetch.hpp"

namespace wits::inline core {

/// A process-wide, thread-safe free list of blocks of `BlockSize` items. It returns memory to the heap only when every
/// block is free.
template <class T, std::size_t BlockSize>
class BlockPool {
public:
    /// The pool frees its last slab when no lease is left. A lease must outlive the blocks that its holder acquires.
    struct Lease {
        Lease() {
            const std::scoped_lock lock(shared().mutex_);
            ++shared().leases_;
        }
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease() {
            BlockPool& pool = shared();
            const std::scoped_lock lock(pool.mutex_);
            if (--pool.leases_ == 0) pool.clearIfUnused();
        }
    };

    static T* acquire() {
        BlockPool& pool = shared();
        const std::scoped_lock lock(pool.mutex_);
        if (pool.free_.empty()) pool.grow(pool.blockCount_ / 2);
        T* block = pool.free_.back();
        pool.free_.pop_back();
        return block;
    }

    static void release(T* block) {
        BlockPool& pool = shared();
        const std::scoped_lock lock(pool.mutex_);
        pool.free_.push_back(block);
        // A single slab is kept, or one NPC could cause it to be allocated and freed on every step.
        if (pool.slabs_.size() > 1) pool.clearIfUnused();
    }

    static void reserve(std::size_t count) {
        BlockPool& pool = shared();
        const std::scoped_lock lock(pool.mutex_);
        if (pool.blockCount_ < count) pool.grow(count - pool.blockCount_);
    }

private:
    static BlockPool& shared() { return immortal<BlockPool>(); }

    void clearIfUnused() {
        if (free_.size() < blockCount_) return;
        slabs_ = decltype(slabs_)();
        free_ = decltype(free_)();
        blockCount_ = 0;
    }

    void grow(std::size_t count) {
        count = std::max<std::size_t>(32, count);
        // Reserve first, so that a failure changes nothing and `release` never allocates.
        free_.reserve(blockCount_ + count);
        std::vector<T>& slab = slabs_.emplace_back(count * BlockSize);
        blockCount_ += count;
        for (std::size_t block = 0; block < count; ++block) free_.push_back(slab.data() + block * BlockSize);
    }

    std::mutex mutex_;
    std::vector<std::vector<T>> slabs_;
    std::vector<T*> free_;
    std::size_t blockCount_ = 0;
    std::size_t leases_ = 0;
};

/// A vector of at most `Capacity` items, with inline storage for `InlineCapacity` of them. Beyond that, all items spill
/// to a pooled block of `UsualCapacity` or `Capacity` items, so any change of size may invalidate pointers to items.
template <class T, std::size_t InlineCapacity, std::size_t UsualCapacity, std::size_t Capacity = UsualCapacity>
class SmallVector {
public:
    using value_type = T;
    static constexpr std::size_t capacity = Capacity;

    /// Whatever owns these vectors declares one of these before them, so that the pools are freed with the last world.
    struct PoolLease {
        typename BlockPool<T, UsualCapacity>::Lease usual;
        typename BlockPool<T, Capacity>::Lease large;
    };

    /// Lets that many vectors spill without an allocation, so that a step in a steady state makes none.
    static void reservePool(std::size_t blocks) { UsualPool::reserve(blocks); }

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
        if (this == &other) return *this;
        releaseBlock();
        spilled_ = std::exchange(other.spilled_, nullptr);
        size_ = std::exchange(other.size_, 0);
        inline_ = other.inline_;
        return *this;
    }
    ~SmallVector() { releaseBlock(); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    T* begin() { return spilled_ != nullptr ? spilled_ : inline_.data(); }
    T* end() { return begin() + size_; }
    [[nodiscard]] const T* begin() const { return spilled_ != nullptr ? spilled_ : inline_.data(); }
    [[nodiscard]] const T* end() const { return begin() + size_; }
    T& operator[](std::size_t index) { return begin()[index]; }
    const T& operator[](std::size_t index) const { return begin()[index]; }
    T& back() { return begin()[size_ - 1]; }
    [[nodiscard]] const T& back() const { return begin()[size_ - 1]; }

    /// Prefetches the items if they have spilled out of inline storage.
    void prefetchSpilled() const { prefetch(spilled_, sizeof(T) * UsualCapacity); }

    /// The vector must hold fewer than `Capacity` items.
    T& push(T item) {
        resize(size_ + 1);
        return back() = item;
    }

    void clear() { resize(0); }

    void resize(std::size_t size) {
        size = std::min(size, Capacity);
        if (storageFor(size) != storageFor(size_)) moveStorage(size);
        const std::size_t before = std::exchange(size_, static_cast<std::uint32_t>(size));
        if (size_ > before) std::fill(begin() + before, end(), T{});
    }

    template <class Predicate>
    void eraseIf(Predicate predicate) {
        resize(static_cast<std::size_t>(std::remove_if(begin(), end(), predicate) - begin()));
    }

private:
    using UsualPool = BlockPool<T, UsualCapacity>;
    using LargePool = BlockPool<T, Capacity>;

    /// Returns the capacity of the storage that a vector of this size uses.
    static constexpr std::size_t storageFor(std::size_t size) {
        if (size <= InlineCapacity) return InlineCapacity;
        return size <= UsualCapacity ? UsualCapacity : Capacity;
    }

    /// Moves the items to the storage for `size` of them.
    void moveStorage(std::size_t size) {
        T* block = nullptr;
        if (size > InlineCapacity) block = size <= UsualCapacity ? UsualPool::acquire() : LargePool::acquire();
        std::copy_n(begin(), std::min<std::size_t>(size, size_), block != nullptr ? block : inline_.data());
        releaseBlock();
        spilled_ = block;
    }

    void releaseBlock() {
        if (spilled_ != nullptr) (size_ <= UsualCapacity ? UsualPool::release : LargePool::release)(spilled_);
    }

    T* spilled_ = nullptr;
    std::uint32_t size_ = 0;
    std::array<T, InlineCapacity> inline_{};
};

} // namespace wits::inline core
