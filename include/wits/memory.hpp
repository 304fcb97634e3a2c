// Control over memory.
//
// Wits' containers and its Lua allocate with `operator new`, so an engine that replaces that operator already serves
// them, and can tag each block with `currentSubsystem`. Any other program can link the target `wits::allocator`, which
// replaces the operator for the whole program, takes over Recast's and Detour's allocations, and defines `setAllocator`
// and `bytesInUse`.
#pragma once

#include <cstddef>
#include <cstdint>

namespace wits {

/// What a block of memory is for.
enum class Subsystem : std::uint8_t {
    /// Anything outside a world, such as a scene, a snapshot or the game's own data.
    other = 0,
    /// Entities, commands and events.
    world = 1,
    level = 2,
    navigation = 3,
    perception = 4,
    /// Brains, squads, and the definitions that they use.
    decisions = 5,
    movement = 6,
    combat = 7,
    scripts = 8,
    network = 9,
    recording = 10,
    /// The table of `Symbol`s.
    symbols = 11,
};

/// Returns the subsystem that is running on this thread. It neither allocates nor locks.
Subsystem currentSubsystem() noexcept;

/// A game's allocator. Both functions must be thread-safe if Wits is used on several threads.
struct Allocator {
    /// Returns `size` bytes that are aligned as `malloc` would align them, or null if memory has run out.
    void* (*allocate)(void* user, std::size_t size, Subsystem subsystem) = nullptr;
    /// Frees a block. `size` and `subsystem` are those that it was allocated with.
    void (*deallocate)(void* user, void* block, std::size_t size, Subsystem subsystem) = nullptr;
    void* user = nullptr;
};

/// Sends all later allocations to `allocator`, or to `malloc` if it is empty. Earlier blocks are still freed correctly.
/// Returns false, and changes nothing, if it has only one of its functions, or if blocks from the previous allocator
/// are still in use. No other thread may allocate during the call.
bool setAllocator(const Allocator& allocator);

/// Returns the bytes that a subsystem holds now, in all worlds. It includes a header of 16 bytes for each block.
std::size_t bytesInUse(Subsystem subsystem);

/// Frees the symbol table, which is all that Wits holds once its last object has been destroyed. It is optional, and
/// final: every `Symbol` becomes invalid, and `World::create` fails from then on.
void shutdown();

} // namespace wits
