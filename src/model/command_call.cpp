#include "model/command_call.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace wits::inline model {

Rejection rejectionFrom(const Diagnostics& diagnostics) {
    const auto first = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
    return first != diagnostics.end() ? Rejection(first->message) : std::nullopt;
}

std::string noSuchEntity(const EntityRef& ref) {
    if (ref.entity) return fmt::format("entity {} does not exist", ref.entity.id);
    return ref.name.empty() ? "it names no entity" : fmt::format("there is no entity called {}", inQuotes(ref.name));
}

} // namespace wits::inline model
