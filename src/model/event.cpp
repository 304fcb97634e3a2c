#include "wits/events.hpp"

#include <array>

namespace wits {

std::string_view nameOf(EventType type) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"spotted",     "lost",         "forgot",    "heard",       "stateChanged",    "arrived",
         "unreachable", "stuck",        "emitted",   "rejected",    "acted",           "damaged",
         "healed",      "died",         "respawned", "said",        "actionRequested", "actionCancelled",
         "hit",         "scriptFailed", "reloaded",  "ownerChanged"});
    const auto index = static_cast<std::size_t>(type);
    return index < names.size() ? names[index] : "unknown";
}

const Json& Event::payload() const {
    static const Json nothing;
    return details_.data ? *details_.data : nothing;
}

} // namespace wits
