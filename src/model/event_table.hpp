// The declaration of each event type: its name, its help text and its keys. Traces, tests, scripts and the manual all
// read this table.
#pragma once

#include "wits/events.hpp"

namespace wits::inline model {

/// One value that an event carries.
struct EventKey {
    /// The accessor of `Event` that returns the value. Accessors that share storage are listed once.
    enum class Source : std::uint8_t {
        who,
        position,
        amount,
        kind,
        from,
        to,
        ticket,
        peer,
        payload,
        text,
        message,
        file,
        line
    };

    std::string_view name;
    Source source;
    std::string_view help;
    /// Whether a trace leaves the key out if its value is empty.
    bool optional = false;
};

struct EventDeclaration {
    EventType type;
    std::string_view name;
    /// When the event fires.
    std::string_view help;
    std::vector<EventKey> keys;
};

/// Returns every event type, in the order of `EventType`.
std::span<const EventDeclaration> eventDeclarations();
/// Returns the keys of an event type. An unknown type has none.
std::span<const EventKey> keysOf(EventType type);

} // namespace wits::inline model
