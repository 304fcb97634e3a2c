// What api/events.js declares about each event. Traces, tests, scripts and replication read this table.
#pragma once

#include "wits/events.hpp"

#include <algorithm>
#include <array>

namespace wits::inline model {

/// Help for a schema. The smallest build writes none, and so drops the text.
struct HelpText : std::string_view {
#ifdef WITS_SMALL
    consteval HelpText(const char* /*text*/) {}
#else
    consteval HelpText(const char* text) : std::string_view(text) {}
#endif
};

/// One value that an event carries.
struct EventKey {
    /// The accessor of `Event` that returns the value. Accessors that share storage are listed once.
    enum class Source : std::uint8_t {
        who,
        position,
        amount,
        flag,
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
    HelpText help;
    /// Whether a trace leaves the key out if its value is empty.
    bool optional = false;
};

struct EventDeclaration {
    EventType type;
    std::string_view name;
    std::span<const EventKey> keys;
    /// Whether the other peers of a multiplayer session get the event too.
    bool replicated = false;
};

/// Returns every event type, in the order of `EventType`.
std::span<const EventDeclaration> eventDeclarations();
/// Returns an event type's declaration. An unknown type is called "unknown", and has no keys.
const EventDeclaration& declarationOf(EventType type);

inline bool hasKey(EventType type, EventKey::Source source) {
    return std::ranges::count(declarationOf(type).keys, source, &EventKey::source) > 0;
}

/// Returns `visit(value)` for the value of the event that `source` names.
template <class Visit>
auto visitValue(const Event& event, EventKey::Source source, Visit visit) {
    switch (source) {
    case EventKey::Source::who: return visit(event.who());
    case EventKey::Source::position: return visit(event.position());
    case EventKey::Source::amount: return visit(event.amount());
    case EventKey::Source::flag: return visit(event.completed());
    case EventKey::Source::kind: return visit(event.kind());
    case EventKey::Source::from: return visit(event.from());
    case EventKey::Source::to: return visit(event.to());
    case EventKey::Source::ticket: return visit(event.ticket());
    case EventKey::Source::peer: return visit(event.peer());
    case EventKey::Source::payload: return visit(event.payload());
    case EventKey::Source::text: return visit(event.text());
    case EventKey::Source::message: return visit(event.message());
    case EventKey::Source::file: return visit(event.file());
    case EventKey::Source::line: break;
    }
    return visit(event.line());
}

} // namespace wits::inline model
