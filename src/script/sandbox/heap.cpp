#include "script/sandbox/heap.hpp"

#include <lua.h>

#include <cstdlib>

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

} // namespace

void* Heap::resize(void* block, std::size_t oldSize, std::size_t newSize) {
    const bool fresh = block == nullptr;
    if (fresh && newSize == 0) return nullptr;
    const bool isString = fresh && oldSize == LUA_TSTRING; // For a new block, Lua passes its type in place of a size.
    if (fresh) oldSize = 0;
    if (meter.on && newSize > oldSize && !admit(isString, newSize - oldSize)) return nullptr;

    BlockMark* mark = fresh ? nullptr : static_cast<BlockMark*>(block) - 1;
    const Owner owner = fresh ? owner_ : static_cast<Owner>(mark->owner);
    if (newSize == 0) {
        std::free(mark);
    } else {
        const std::size_t size = sizeof(BlockMark) + newSize;
        mark = static_cast<BlockMark*>(fresh ? std::malloc(size) : std::realloc(mark, size));
        if (mark == nullptr) return nullptr;
        if (fresh) *mark = {++serial_ & 0xFF'FFFF'FFFFU, owner & 0xFF'FFFFU};
    }
    bytes_ += newSize - oldSize;
    owned_[owner] += newSize - oldSize;
    return newSize == 0 ? nullptr : mark + 1;
}

bool Heap::admit(bool isString, std::size_t growth) {
    if (isString && growth > longestString + stringOverhead) {
        meter.refusal = Refusal::longString;
        return false;
    }
    if (growth > meter.bytesLeft) {
        meter.refusal = Refusal::tooMuch;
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
