// The heap behind `operator new`, Recast and Detour in a program that links `wits::allocator`.
#pragma once

#include "wits/memory.hpp"

namespace wits::allocator {

/// Returns null if memory has run out. `alignment` is a power of two.
void* allocate(std::size_t size, std::size_t alignment, Subsystem subsystem) noexcept;
/// Frees a block from `allocate`. It may be null.
void deallocate(void* block) noexcept;

} // namespace wits::allocator
