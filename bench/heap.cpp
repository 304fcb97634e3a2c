// Replaces `operator new` to count allocations and live bytes. Each block's size is stored in a header before it.
#include "measure.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

constexpr std::size_t usualHeaderSize = alignof(std::max_align_t);
wits::bench::HeapUse counted;

std::size_t headerSizeFor(std::align_val_t alignment) {
    return std::max(usualHeaderSize, static_cast<std::size_t>(alignment));
}

} // namespace

wits::bench::HeapUse wits::bench::heapUse() {
    return counted;
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    const std::size_t header = headerSizeFor(alignment);
    auto* block =
        static_cast<std::byte*>(header == usualHeaderSize ? std::malloc(size + header)
                                                          : std::aligned_alloc(header, (size / header + 2) * header));
    if (block == nullptr) throw std::bad_alloc();
    std::memcpy(block, &size, sizeof size);
    ++counted.allocations;
    counted.bytes += size;
    return block + header;
}

void operator delete(void* memory, std::align_val_t alignment) noexcept {
    if (memory == nullptr) return;
    std::byte* block = static_cast<std::byte*>(memory) - headerSizeFor(alignment);
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    counted.bytes -= size;
    std::free(block);
}

void* operator new(std::size_t size) {
    return operator new(size, std::align_val_t{usualHeaderSize});
}

void operator delete(void* memory) noexcept {
    operator delete(memory, std::align_val_t{usualHeaderSize});
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    operator delete(memory, alignment);
}
