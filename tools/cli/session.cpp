#include "session.hpp"

#include "core/text.hpp"

namespace wits::cli {

Result<Registry> programRegistry(const std::string& memory) {
    if (!memory.empty()) return problem("--memory is for Lua brains, and this build has none");
    return Registry{};
}

} // namespace wits::cli
