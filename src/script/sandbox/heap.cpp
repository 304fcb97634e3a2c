#include "script/sandbox/heap.hpp"

#include "core/memory_scope.hpp"
#include "script/sandbox/lua_api.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace wits::lua {
namespace {

/// Precedes each block. Its 8 bytes keep all the alignment that Lua needs.
struct BlockHeader {
    std::uint64_t serial : 40;
    std::uint64_t owner : 24;
};

/// The bytes that Lua stores with a string's characters.
constexpr std::size_t stringOverhead = 25;
/// Safely above 40 characters, the length up to which Lua interns strings.
constexpr std::size_t minMeteredLength = 128;
/// The free lists may hold this many bytes more than are in use. A collection frees about as much as it keeps.
constexpr std::size_t spareFreeBytes = std::size_t{256} << 10U;

/// Returns the size of a block in words, including its header.
std::size_t wordsFor(std::size_t size) {
    return 1 + (size + sizeof(BlockHeader) - 1) / sizeof(BlockHeader);
}

} // namespace

void* Heap::resize(void* block, std::size_t oldSize, std::size_t newSize) {
    const bool fresh = block == nullptr;
    if (fresh && newSize == 0) return nullptr;
    const bool isString = fresh && oldSize == LUA_TSTRING; // For a new block, Lua passes its type in place of a size.
    if (fresh) oldSize = 0;
    if (meter.on && newSize > oldSize && !admit(isString, newSize - oldSize)) return nullptr;

    BlockHeader* header = fresh ? nullptr : static_cast<BlockHeader*>(block) - 1;
    const Owner owner = fresh ? owner_ : static_cast<Owner>(header->owner);
    BlockHeader* moved = newSize > 0 ? static_cast<BlockHeader*>(acquire(newSize)) : nullptr;
    if (newSize > 0 && moved == nullptr) {
        meter.exhausted = true;
        return nullptr;
    }
    if (fresh) {
        *moved = {++serial_ & 0xFF'FFFF'FFFFU, owner & 0xFF'FFFFU};
    } else {
        if (moved != nullptr) std::memcpy(moved, header, sizeof(BlockHeader) + std::min(oldSize, newSize));
        release(header, oldSize);
    }
    bytes_ += newSize - oldSize;
    owned_[owner] += newSize - oldSize;
    return moved != nullptr ? moved + 1 : nullptr;
}

void* Heap::acquire(std::size_t size) {
    const std::size_t words = wordsFor(size);
    if (words >= freeLists_.size() || freeLists_[words] == nullptr)
        return chargedTo(Subsystem::scripts, [&] { return operator new(words * sizeof(BlockHeader), std::nothrow); });
    freeWords_ -= words;
    return std::exchange(freeLists_[words], freeLists_[words]->next);
}

void Heap::release(void* memory, std::size_t size) {
    const std::size_t words = wordsFor(size);
    if (words >= freeLists_.size() || freeWords_ * sizeof(BlockHeader) > bytes_ + spareFreeBytes) {
        operator delete(memory);
        return;
    }
    freeWords_ += words;
    freeLists_[words] = new (memory) FreeBlock{freeLists_[words]};
}

Heap::~Heap() {
    for (FreeBlock* block : freeLists_) {
        while (block != nullptr) operator delete(std::exchange(block, block->next));
    }
}

bool Heap::admit(bool isString, std::size_t growth) {
    if (isString && growth > maxStringLength + stringOverhead) {
        meter.rejection = Rejection::longString;
        return false;
    }
    if (growth > meter.bytesLeft) {
        meter.rejection = Rejection::overBudget;
        return false;
    }
    meter.bytesLeft -= growth;
    if (isString && growth >= minMeteredLength) meter.textBytes += growth;
    return true;
}

std::uint64_t Heap::serialOf(const void* block) {
    return (static_cast<const BlockHeader*>(block) - 1)->serial;
}

void Heap::setOwner(Owner owner) {
    if (owner >= owned_.size()) owned_.resize(owner + 1);
    owner_ = owner;
}

} // namespace wits::lua
