// Replaces `operator new` to count allocations and live bytes. Each block's size is stored just before it.
#include "measure.hpp"

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

constexpr std::size_t headerSize = alignof(std::max_align_t);
wits::bench::HeapUse counted;

} // namespace

wits::bench::HeapUse wits::bench::heapUse() {
    return counted;
}

void* operator new(std::size_t size) {
    auto* block = static_cast<std::byte*>(std::malloc(size + headerSize));
    if (block == nullptr) throw std::bad_alloc();
    std::memcpy(block, &size, sizeof size);
    ++counted.allocations;
    counted.bytes += size;
    return block + headerSize;
}

void operator delete(void* memory) noexcept {
    if (memory == nullptr) return;
    std::byte* block = static_cast<std::byte*>(memory) - headerSize;
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    counted.bytes -= size;
    std::free(block);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
