#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace wits::lua {

/// Identifies who an allocation is charged to. There can be 2^24 owners.
using Owner = std::uint32_t;
/// The owner of memory that belongs to no character.
inline constexpr Owner sharedOwner = 0;

/// In bytes. Lua compares two strings of any length in one instruction, so only a length limit bounds that work.
inline constexpr std::size_t maxStringLength = std::size_t{64} << 10U;

/// The allocator of one Lua state. Each block records its owner, so that memory use can be charged to whoever holds it.
/// It also records a serial number, which orders tables independently of their addresses.
class Heap {
public:
    enum class Rejection : std::uint8_t { none, longString, overBudget };

    /// Tracks the allocations of the running call.
    struct Meter {
        bool on = false;
        /// The bytes that the call may still allocate. Freeing gives none back, because making garbage takes time too.
        std::size_t bytesLeft = 0;
        /// The bytes of new long strings. Lua never interns those, so the count is independent of garbage collection.
        std::size_t textBytes = 0;
        Rejection rejection = Rejection::none;
        /// The process ran out of memory, which is no fault of the script.
        bool exhausted = false;
    };

    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    /// Allocates, resizes or frees a block, as a `lua_Alloc` does.
    void* resize(void* block, std::size_t oldSize, std::size_t newSize);
    /// Returns the block's serial number, which increases in order of allocation.
    static std::uint64_t serialOf(const void* block);

    /// Charges new blocks to `owner` from now on.
    void setOwner(Owner owner);
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] std::size_t bytesOf(Owner owner) const { return owner < owned_.size() ? owned_[owner] : 0; }

    Meter meter;

private:
    struct FreeBlock {
        FreeBlock* next;
    };

    bool admit(bool isString, std::size_t growth);
    void* acquire(std::size_t size);
    void release(void* memory, std::size_t size);

    /// Free lists of small blocks, indexed by size in words. Hooks allocate the same few sizes and the collector frees
    /// them in bursts, which a general allocator handles slowly.
    std::array<FreeBlock*, 64> freeLists_{};
    std::size_t freeWords_ = 0;
    /// The bytes in use, indexed by owner.
    std::vector<std::size_t> owned_{0};
    std::size_t bytes_ = 0;
    std::uint64_t serial_ = 0;
    Owner owner_ = sharedOwner;
};

} // namespace wits::lua
