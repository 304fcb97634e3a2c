#include "core/memory_scope.hpp"

namespace wits {

Subsystem currentSubsystem() noexcept {
    return MemoryScope::current;
}

} // namespace wits
