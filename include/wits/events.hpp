// What a step reports.
#pragma once

#include "wits/json.hpp"
#include "wits/types.hpp"

#include <memory>

namespace wits {

/// The numbers are fixed, and more will be added.
enum class EventType : std::uint8_t {
    spotted = 0,
    lost = 1,
    forgot = 2,
    heard = 3,
    stateChanged = 4,
    arrived = 5,
    unreachable = 6,
    stuck = 7,
    emitted = 8,
    rejected = 9,
    acted = 10,
    damaged = 11,
    healed = 12,
    died = 13,
    respawned = 14,
    said = 15,
    actionRequested = 16,
    actionCancelled = 17,
    hit = 18,
    scriptFailed = 19,
    reloaded = 20,
    ownerChanged = 21,
};

/// As a trace spells it.
std::string_view nameOf(EventType type);

namespace detail {
struct EventDetails {
    Entity other;
    Vec3 position;
    float amount = 0;
    Symbol name;
    Symbol from;
    Symbol to;
    std::uint64_t ticket = 0;
    std::shared_ptr<const Json> data;
};
} // namespace detail

/// An accessor that does not apply to the event's type gives zero or nothing.
class Event {
public:
    Event(EventType what, Entity subject, detail::EventDetails details)
        : type(what), entity(subject), details_(std::move(details)) {}

    EventType type;
    /// Whom it happened to.
    Entity entity;

    /// `spotted`, `lost`, `forgot`, `heard`: the other party, if known.
    [[nodiscard]] Entity who() const { return details_.other; }
    /// Those four, and `arrived`, `unreachable`, `stuck`.
    [[nodiscard]] Vec3 position() const { return details_.position; }

    /// `heard`.
    [[nodiscard]] Symbol kind() const { return details_.name; }
    [[nodiscard]] float strength() const { return details_.amount; }

    /// `stateChanged`.
    [[nodiscard]] Symbol from() const { return details_.from; }
    [[nodiscard]] Symbol to() const { return details_.to; }
    [[nodiscard]] Symbol reason() const { return details_.name; }

    /// `emitted`.
    [[nodiscard]] Symbol event() const { return details_.name; }
    [[nodiscard]] const Json& payload() const;

    /// `acted`, `actionRequested`, `actionCancelled`. Their `position` is where the action is aimed.
    [[nodiscard]] Symbol action() const { return details_.name; }
    [[nodiscard]] Entity target() const { return details_.other; }

    /// `damaged`, `healed`, `died`; and `hit`, where a negative amount is a heal.
    [[nodiscard]] Entity by() const { return details_.other; }
    [[nodiscard]] float amount() const { return details_.amount; }
    [[nodiscard]] Symbol damageType() const { return details_.name; }

    /// `said`.
    [[nodiscard]] std::string_view text() const { return payload().text(); }
    [[nodiscard]] Symbol speechType() const { return details_.name; }

    /// `rejected`; the ticket also of `actionRequested` and `actionCancelled`.
    [[nodiscard]] std::uint64_t ticket() const { return details_.ticket; }
    /// `rejected`, `scriptFailed`, `reloaded`.
    [[nodiscard]] std::string_view message() const { return payload()["message"].text(); }
    [[nodiscard]] std::string_view file() const { return payload()["file"].text(); }
    [[nodiscard]] int line() const { return static_cast<int>(payload()["line"].integer()); }

    /// `ownerChanged`; 0 for no owner.
    [[nodiscard]] int peer() const { return static_cast<int>(details_.ticket); }

private:
    detail::EventDetails details_;
};

} // namespace wits
