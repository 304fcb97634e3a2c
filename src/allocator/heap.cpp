#include "allocator/heap.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <memory>

#if WITS_NAVMESH
#include <DetourAlloc.h>
#include <RecastAlloc.h>
#endif

namespace wits::allocator {
namespace {

/// Lies just before each block.
struct Header {
    /// The size that was asked of the allocator.
    std::uint64_t size;
    /// The distance from the start of that memory to the block.
    std::uint32_t offset;
    Subsystem subsystem;
    /// Whether the memory came from the game's allocator, and not from `malloc`.
    bool fromGame;
};
static_assert(sizeof(Header) == 16);

constinit Allocator game;
constinit std::atomic<std::size_t> blocksFromGame = 0;
constinit std::array<std::atomic<std::size_t>, static_cast<std::size_t>(Subsystem::symbols) + 1> bytes{};

#if WITS_NAVMESH
bool hookRecast() noexcept {
    const auto forNavigation = [](std::size_t size, auto /*hint*/) {
        return allocate(size, alignof(std::max_align_t), Subsystem::navigation);
    };
    rcAllocSetCustom(forNavigation, deallocate);
    dtAllocSetCustom(forNavigation, deallocate);
    return true;
}

/// The hooks are set before `main`, because a block must be freed by the functions that allocated it.
[[maybe_unused]] const bool hooksRecast = hookRecast();
#endif

} // namespace

void* allocate(std::size_t size, std::size_t alignment, Subsystem subsystem) noexcept {
    std::size_t space = size + alignment - std::min(alignment, alignof(std::max_align_t));
    const std::size_t total = sizeof(Header) + space;
    if (total < size) return nullptr;
    const bool fromGame = game.allocate != nullptr;
    auto* memory = static_cast<std::byte*>(fromGame ? game.allocate(game.user, total, subsystem) : std::malloc(total));
    if (memory == nullptr) return nullptr;
    void* block = memory + sizeof(Header);
    if (alignment > alignof(std::max_align_t)) std::align(alignment, size, block, space);
    const auto offset = static_cast<std::uint32_t>(static_cast<std::byte*>(block) - memory);
    std::construct_at(static_cast<Header*>(block) - 1, Header{total, offset, subsystem, fromGame});
    bytes[static_cast<std::size_t>(subsystem)].fetch_add(total, std::memory_order_relaxed);
    if (fromGame) blocksFromGame.fetch_add(1, std::memory_order_relaxed);
    return block;
}

void deallocate(void* block) noexcept {
    if (block == nullptr) return;
    const Header header = static_cast<const Header*>(block)[-1];
    const auto size = static_cast<std::size_t>(header.size);
    void* memory = static_cast<std::byte*>(block) - header.offset;
    bytes[static_cast<std::size_t>(header.subsystem)].fetch_sub(size, std::memory_order_relaxed);
    if (header.fromGame) {
        game.deallocate(game.user, memory, size, header.subsystem);
        blocksFromGame.fetch_sub(1, std::memory_order_relaxed);
    } else {
        std::free(memory);
    }
}

} // namespace wits::allocator

namespace wits {

bool setAllocator(const Allocator& allocator) {
    if ((allocator.allocate == nullptr) != (allocator.deallocate == nullptr) || allocator::blocksFromGame > 0)
        return false;
    allocator::game = allocator;
    return true;
}

std::size_t bytesInUse(Subsystem subsystem) {
    const auto index = static_cast<std::size_t>(subsystem);
    return index < allocator::bytes.size() ? allocator::bytes[index].load(std::memory_order_relaxed) : 0;
}

} // namespace wits
