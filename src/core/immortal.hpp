#pragma once

#include <array>
#include <cstddef>
#include <new>

namespace wits::inline core {

/// Returns the process's one `T`. It is never destroyed, so it can be used while a game's own globals are torn down,
/// and it is not on the heap, so it is not a leak.
template <class T>
T& immortal() {
    alignas(T) static std::array<std::byte, sizeof(T)> storage;
    static T* const instance = new (storage.data()) T;
    return *instance;
}

/// Returns a default `T`. Unlike a static local, it adds nothing to the C library's list of exit handlers.
template <class T>
const T& sharedDefault() {
    struct Holder {
        T value{};
    };
    return immortal<Holder>().value;
}

} // namespace wits::inline core
