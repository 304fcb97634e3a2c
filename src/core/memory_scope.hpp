#pragma once

#include "wits/memory.hpp"

#include <utility>

namespace wits::inline core {

/// While it exists, this thread's allocations count toward a subsystem. Scopes nest.
class MemoryScope {
public:
    explicit MemoryScope(Subsystem subsystem) : outer_(std::exchange(current, subsystem)) {}
    MemoryScope(const MemoryScope&) = delete;
    MemoryScope& operator=(const MemoryScope&) = delete;
    ~MemoryScope() { current = outer_; }

private:
    friend Subsystem wits::currentSubsystem() noexcept;

    static inline thread_local Subsystem current = Subsystem::other;

    Subsystem outer_;
};

/// Returns `work()`, whose allocations count toward `subsystem`.
template <class Work>
decltype(auto) chargedTo(Subsystem subsystem, Work work) {
    const MemoryScope scope(subsystem);
    return work();
}

} // namespace wits::inline core
