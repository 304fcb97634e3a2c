#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace wits::lua {

/// Whose memory something is. There may be 2^24 owners.
using Owner = std::uint32_t;
inline constexpr Owner common = 0;

/// Lua compares strings in one instruction however long they are, so only their length can bound that.
inline constexpr std::size_t longestString = std::size_t{64} << 10U;

/// All the memory of one Lua state. Each block is marked with who asked for it, so that the one who hoards can be told
/// from the one who happened to ask last; and with when, which gives tables an order that no address has a part in.
class Heap {
public:
    enum class Refusal : std::uint8_t { none, longString, tooMuch };

    /// What one call has asked for.
    struct Meter {
        bool on = false;
        /// Garbage counts too, since making it takes time.
        std::size_t bytesLeft = 0;
        /// Of long strings only. Those are never shared, so this does not depend on when the collector ran.
        std::size_t textBytes = 0;
        Refusal rejection = Refusal::none;
        /// The process ran out of memory, which is no fault of the script.
        bool exhausted = false;
    };

    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    /// Makes, changes or frees a block, as a `lua_Alloc` does.
    void* resize(void* block, std::size_t oldSize, std::size_t newSize);
    /// Rises with each block that is made.
    static std::uint64_t serialOf(const void* block);

    /// Whose new blocks are, until the next call.
    void billTo(Owner owner);
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] std::size_t bytesOf(Owner owner) const { return owner < owned_.size() ? owned_[owner] : 0; }

    Meter meter;

private:
    bool admit(bool isString, std::size_t growth);
    void* obtain(std::size_t size);
    void release(void* memory, std::size_t size);

    /// Small blocks that are free, by their size in words. Hooks make and drop the same few sizes, and the collector
    /// frees them in bursts, which a general allocator is slow at.
    std::array<std::vector<void*>, 64> spares_;
    std::vector<std::size_t> owned_{0};
    std::size_t bytes_ = 0;
    std::uint64_t serial_ = 0;
    Owner owner_ = common;
};

} // namespace wits::lua
