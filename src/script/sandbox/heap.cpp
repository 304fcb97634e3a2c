#include "script/sandbox/heap.hpp"

#include "script/sandbox/lua_api.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace wits::lua {
namespace {

/// Stands in front of each block. Lua needs no alignment beyond its size.
struct BlockMark {
    std::uint64_t serial : 40;
    std::uint64_t owner : 24;
};

/// What Lua keeps with a string's characters.
constexpr std::size_t stringOverhead = 25;
/// Above the 40 characters up to which Lua shares equal strings.
constexpr std::size_t shortestMetered = 128;
constexpr std::size_t mostSparesOfASize = 1024;

/// With its mark.
std::size_t wordsFor(std::size_t size) {
    return 1 + (size + sizeof(BlockMark) - 1) / sizeof(BlockMark);
}

} // namespace

void* Heap::resize(void* block, std::size_t oldSize, std::size_t newSize) {
    const bool fresh = block == nullptr;
    if (fresh && newSize == 0) return nullptr;
    const bool isString = fresh && oldSize == LUA_TSTRING; // For a new block, Lua passes its type in place of a size.
    if (fresh) oldSize = 0;
    if (meter.on && newSize > oldSize && !admit(isString, newSize - oldSize)) return nullptr;

    BlockMark* mark = fresh ? nullptr : static_cast<BlockMark*>(block) - 1;
    const Owner owner = fresh ? owner_ : static_cast<Owner>(mark->owner);
    BlockMark* moved = newSize > 0 ? static_cast<BlockMark*>(obtain(newSize)) : nullptr;
    if (newSize > 0 && moved == nullptr) {
        meter.exhausted = true;
        return nullptr;
    }
    if (fresh) {
        *moved = {++serial_ & 0xFF'FFFF'FFFFU, owner & 0xFF'FFFFU};
    } else {
        if (moved != nullptr) std::memcpy(moved, mark, sizeof(BlockMark) + std::min(oldSize, newSize));
        release(mark, oldSize);
    }
    bytes_ += newSize - oldSize;
    owned_[owner] += newSize - oldSize;
    return moved != nullptr ? moved + 1 : nullptr;
}

void* Heap::obtain(std::size_t size) {
    const std::size_t words = wordsFor(size);
    if (words >= spares_.size() || spares_[words].empty()) return std::malloc(words * sizeof(BlockMark));
    void* spare = spares_[words].back();
    spares_[words].pop_back();
    return spare;
}

void Heap::release(void* memory, std::size_t size) {
    const std::size_t words = wordsFor(size);
    if (words >= spares_.size() || spares_[words].size() >= mostSparesOfASize) {
        std::free(memory);
        return;
    }
    try {
        spares_[words].push_back(memory);
    } catch (const std::bad_alloc&) { // Lua requires that freeing never fails.
        std::free(memory);
    }
}

Heap::~Heap() {
    for (const std::vector<void*>& list : spares_) {
        for (void* spare : list) std::free(spare);
    }
}

bool Heap::admit(bool isString, std::size_t growth) {
    if (isString && growth > longestString + stringOverhead) {
        meter.rejection = Refusal::longString;
        return false;
    }
    if (growth > meter.bytesLeft) {
        meter.rejection = Refusal::tooMuch;
        return false;
    }
    meter.bytesLeft -= growth;
    if (isString && growth >= shortestMetered) meter.textBytes += growth;
    return true;
}

std::uint64_t Heap::serialOf(const void* block) {
    return (static_cast<const BlockMark*>(block) - 1)->serial;
}

void Heap::billTo(Owner owner) {
    if (owner >= owned_.size()) owned_.resize(owner + 1);
    owner_ = owner;
}

} // namespace wits::lua
