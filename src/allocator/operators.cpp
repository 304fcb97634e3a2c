// Replaces the global `operator new` and `operator delete`.
#include "allocator/heap.hpp"
#include "core/exceptions.hpp"

using wits::allocator::deallocate;

namespace {

constexpr std::align_val_t defaultAlignment{__STDCPP_DEFAULT_NEW_ALIGNMENT__};

void* allocateOrNull(std::size_t size, std::align_val_t alignment = defaultAlignment) noexcept {
    return wits::allocator::allocate(size, static_cast<std::size_t>(alignment), wits::currentSubsystem());
}

void* allocateOrThrow(std::size_t size, std::align_val_t alignment = defaultAlignment) {
    void* block = allocateOrNull(size, alignment);
    if (block == nullptr) wits::throwOutOfMemory();
    return block;
}

} // namespace

void* operator new(std::size_t size) {
    return allocateOrThrow(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocateOrThrow(size, alignment);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return allocateOrNull(size);
}
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
    return allocateOrNull(size, alignment);
}
void* operator new[](std::size_t size) {
    return allocateOrThrow(size);
}
void* operator new[](std::size_t size, std::align_val_t alignment) {
    return allocateOrThrow(size, alignment);
}
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return allocateOrNull(size);
}
void* operator new[](std::size_t size, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
    return allocateOrNull(size, alignment);
}

void operator delete(void* block) noexcept {
    deallocate(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    deallocate(block);
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    deallocate(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    deallocate(block);
}
void operator delete[](void* block) noexcept {
    deallocate(block);
}
void operator delete[](void* block, std::size_t /*size*/) noexcept {
    deallocate(block);
}
void operator delete[](void* block, std::align_val_t /*alignment*/) noexcept {
    deallocate(block);
}
void operator delete[](void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    deallocate(block);
}
