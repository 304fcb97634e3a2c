// The functions of the C API that control memory.
#include "wits/memory.hpp"
#include "capi/common.hpp"

using namespace wits;
using namespace wits::capi;

static_assert(WITS_SUBSYSTEM_SYMBOLS == static_cast<int>(Subsystem::symbols));

#ifdef WITS_WITH_ALLOCATOR

WitsStatus wits_set_allocator(const WitsAllocator* allocator) {
    static WitsAllocator current;
    const Allocator adapter{[](void* /*user*/, std::size_t size, Subsystem subsystem) {
                                return current.allocate(current.user, size, static_cast<std::int32_t>(subsystem));
                            },
                            [](void* /*user*/, void* block, std::size_t size, Subsystem subsystem) {
                                current.deallocate(current.user, block, size, static_cast<std::int32_t>(subsystem));
                            }};
    return guard([&] {
        const WitsAllocator given = allocator != nullptr ? readSized(allocator) : WitsAllocator{};
        if (allocator != nullptr && (given.allocate == nullptr || given.deallocate == nullptr))
            return reportNull("allocate or deallocate");
        report(WITS_OK); // This frees the last message.
        if (!setAllocator(allocator != nullptr ? adapter : Allocator{}))
            return report(WITS_BUSY, "blocks from the previous allocator are still in use");
        current = given;
        return report(WITS_OK);
    });
}

WitsStatus wits_bytes_in_use(int32_t subsystem, size_t* bytes) {
    if (bytes == nullptr) return reportNull("the place for the bytes");
    if (subsystem < 0 || subsystem > WITS_SUBSYSTEM_SYMBOLS)
        return report(WITS_BAD_ARGUMENT, "there is no such subsystem");
    *bytes = bytesInUse(static_cast<Subsystem>(subsystem));
    return report(WITS_OK);
}

#else

WitsStatus wits_set_allocator(const WitsAllocator* /*allocator*/) {
    return report(WITS_FAILED,
                  "this library shares its heap with system libraries; the manual lists the builds that do not");
}

WitsStatus wits_bytes_in_use(int32_t /*subsystem*/, size_t* /*bytes*/) {
    return wits_set_allocator(nullptr);
}

#endif

WitsStatus wits_shutdown() {
    if (hasWorlds()) return report(WITS_BUSY, "a world has not been destroyed");
    wits::shutdown();
    return report(WITS_OK);
}
