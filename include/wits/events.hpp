// The events that a simulation step reports through `World::events`.
#pragma once

#include "wits/json.hpp"
#include "wits/types.hpp"

#include <memory>

namespace wits {

/// The type of an `Event`. The numeric values are stable. Later releases may add values.
enum class EventType : std::uint8_t {
    /// The NPC has become fully aware of an entity that it sees.
    spotted = 0,
    /// The NPC has lost sight of an entity that it had spotted.
    lost = 1,
    /// One of the NPC's perception records has expired or been removed.
    forgot = 2,
    /// The NPC has heard a noise.
    heard = 3,
    /// The NPC's state machine has changed state, or the label of its behaviour tree's active node has changed.
    stateChanged = 4,
    /// The entity has reached its goal, or is as close as those that arrived earlier allow.
    arrived = 5,
    /// No path leads to the entity's goal.
    unreachable = 6,
    /// Neither the entity nor any that it is queueing behind has made progress for 5 s.
    stuck = 7,
    /// A behaviour tree or a script has emitted a custom event.
    emitted = 8,
    /// A command could not be applied, or a changed file has errors.
    rejected = 9,
    /// The entity has performed an action, such as an attack, a shot or a shout.
    acted = 10,
    /// The entity has lost health.
    damaged = 11,
    /// The entity has been healed.
    healed = 12,
    /// The entity's health has reached zero.
    died = 13,
    /// The entity has returned to life at its home position.
    respawned = 14,
    /// The entity has spoken.
    said = 15,
    /// The NPC asks the game to carry out an action. Reply with a `FinishAction` command.
    actionRequested = 16,
    /// A requested action has been aborted or has timed out.
    actionCancelled = 17,
    /// A hit or a heal has reached an entity whose health the game manages: see `Health::keptBy`.
    hit = 18,
    /// A Lua hook has failed, or one of the game's nodes or brains has thrown an exception.
    scriptFailed = 19,
    /// A document, preset or script has been replaced by a new version.
    reloaded = 20,
    /// The entity's owner in a multiplayer session has changed.
    ownerChanged = 21,
};

/// Returns the name of `type` as written in traces, such as "stateChanged", or "unknown". The string is static.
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

/// Something that happened during a step. An event can be copied and kept. The references and string views that it
/// returns are valid for as long as it exists.
///
/// Each accessor lists the event types that it is for. Accessors share storage, so check `type` first: for other types,
/// the result is empty or belongs to a different accessor.
class Event {
public:
    Event(EventType what, Entity subject, detail::EventDetails details)
        : type(what), entity(subject), details_(std::move(details)) {}

    EventType type;
    /// The entity that the event happened to. Null if there is none, as for `reloaded`.
    Entity entity;

    /// For `spotted`, `lost`, `forgot` and `heard`: the perceived entity, or null if it is unknown.
    [[nodiscard]] Entity who() const { return details_.other; }
    /// For `spotted`, `lost`, `forgot` and `heard`: the perceived position. Also set for `arrived`, `unreachable` and
    /// `stuck`. For `acted` and `actionRequested`: where the action is aimed.
    [[nodiscard]] Vec3 position() const { return details_.position; }

    /// For `heard`: the noise type, such as `footstep`.
    [[nodiscard]] Symbol kind() const { return details_.name; }
    /// For `heard`: the loudness at the listener, from 0 to 1.
    [[nodiscard]] float strength() const { return details_.amount; }

    /// For `stateChanged`: the previous state.
    [[nodiscard]] Symbol from() const { return details_.from; }
    /// For `stateChanged`: the new state.
    [[nodiscard]] Symbol to() const { return details_.to; }
    /// For `stateChanged`: the reason that the transition or the `SetState` command gives, if any. For
    /// `unreachable`: `start` or `goal` if that end of the move is not on walkable ground, and otherwise `noPath`.
    [[nodiscard]] Symbol reason() const { return details_.name; }

    /// For `emitted`: the name of the custom event.
    [[nodiscard]] Symbol event() const { return details_.name; }
    /// For `emitted`: the data sent with the event, or a JSON null.
    [[nodiscard]] const Json& payload() const;

    /// For `acted`, `actionRequested` and `actionCancelled`: the name of the action, such as `attack`.
    [[nodiscard]] Symbol action() const { return details_.name; }
    /// For `acted`, `actionRequested` and `actionCancelled`: the target of the action, if any.
    [[nodiscard]] Entity target() const { return details_.other; }

    /// For `damaged`, `healed`, `died` and `hit`: the attacker or healer, if any.
    [[nodiscard]] Entity by() const { return details_.other; }
    /// For `damaged`, `healed`, `died` and `hit`: the amount of health. For `hit`, a negative amount is a heal.
    [[nodiscard]] float amount() const { return details_.amount; }
    /// For `damaged`, `healed`, `died` and `hit`: the damage type.
    [[nodiscard]] Symbol damageType() const { return details_.name; }

    /// For `said`: the spoken text.
    [[nodiscard]] std::string_view text() const { return payload().text(); }
    /// For `said`: the `Say::speechType`, or `broadcast` for a script's broadcast.
    [[nodiscard]] Symbol speechType() const { return details_.name; }

    /// For `rejected`: the command's `Ticket::number`. For `actionRequested` and `actionCancelled`: the id of the
    /// action, for `FinishAction::ticket`.
    [[nodiscard]] std::uint64_t ticket() const { return details_.ticket; }
    /// For `rejected` and `scriptFailed`: the error message. For `reloaded`: the name of what was replaced.
    [[nodiscard]] std::string_view message() const { return payload()["message"].text(); }
    /// For `rejected`, `scriptFailed` and `reloaded`: the source file, or empty if it is unknown.
    [[nodiscard]] std::string_view file() const { return payload()["file"].text(); }
    /// For `rejected`, `scriptFailed` and `reloaded`: the line in `file`, counted from 1, or 0 if it is unknown.
    [[nodiscard]] int line() const { return static_cast<int>(payload()["line"].integer()); }

    /// For `ownerChanged`: the new owner, or 0 for none.
    [[nodiscard]] int peer() const { return static_cast<int>(details_.ticket); }

private:
    detail::EventDetails details_;
};

} // namespace wits
