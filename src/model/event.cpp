#include "model/event_table.hpp"

#include "core/immortal.hpp"

namespace wits::inline model {

const EventDeclaration& declarationOf(EventType type) {
    static const EventDeclaration unknown{{}, "unknown", {}};
    const auto index = static_cast<std::size_t>(type);
    return index < eventDeclarations().size() ? eventDeclarations()[index] : unknown;
}

} // namespace wits::inline model

namespace wits {

std::string_view nameOf(EventType type) {
    return declarationOf(type).name;
}

const Json& Event::data() const {
    return details_.data ? *details_.data : sharedDefault<Json>();
}

} // namespace wits
