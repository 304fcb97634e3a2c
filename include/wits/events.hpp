// The events that a simulation step reports through `World::events`.
#pragma once

#include "wits/json.hpp"
#include "wits/types.hpp"

#include <memory>

namespace wits {

/// The type of an `Event`. The numeric values are stable. Later releases may add values.
enum class EventType : std::uint8_t {
    // BEGIN GENERATED types, from api/events.js. Do not edit.
    /// The NPC becomes fully aware of an entity that it sees.
    spotted = 0,
    /// The NPC loses sight of an entity that it had spotted.
    lost = 1,
    /// A perception record expires or is removed.
    forgot = 2,
    /// The NPC hears a noise.
    heard = 3,
    /// The NPC's state machine changes state, or the label of its behaviour tree changes.
    stateChanged = 4,
    /// The entity reaches its goal, or gets as close as earlier arrivals allow.
    arrived = 5,
    /// No path leads to the goal, and the entity stands still. If its behaviour keeps requesting the move, it starts
    /// when a path opens.
    unreachable = 6,
    /// Neither the entity nor any that it is queued behind has made progress for 5 s.
    stuck = 7,
    /// A behaviour tree or a script emits a custom event.
    emitted = 8,
    /// A command cannot be applied, or a changed file is invalid.
    rejected = 9,
    /// The entity attacks, shoots, heals, slams, shouts, throws, explodes, extinguishes a hazard or performs a custom
    /// action.
    acted = 10,
    /// The entity loses health.
    damaged = 11,
    /// The entity is healed.
    healed = 12,
    /// The entity's health reaches zero.
    died = 13,
    /// The entity returns to life at its home position.
    respawned = 14,
    /// The entity speaks.
    said = 15,
    /// The NPC asks the game to carry out an action, which the game completes with `finishAction`.
    actionRequested = 16,
    /// A requested action is aborted or times out.
    actionCancelled = 17,
    /// Damage, or a heal with a negative amount, reaches an entity whose health the game manages.
    hit = 18,
    /// A Lua hook fails, or the game's own code throws.
    scriptFailed = 19,
    /// A document, preset or script is replaced by a new version.
    reloaded = 20,
    /// The entity is transferred to another peer.
    ownerChanged = 21,
    /// The NPC has reached a smart object, and starts to use it.
    useStarted = 22,
    /// The NPC stops using a smart object.
    useEnded = 23,
    /// The door opens or closes.
    doorChanged = 24,
    /// The light is switched on or off.
    lightChanged = 25,
    /// The NPC finds a clue.
    noticed = 26,
    /// The entity begins to wind up an ability or a stock attack.
    abilityStarted = 27,
    /// A wind-up is cancelled.
    abilityInterrupted = 28,
    /// The NPC chooses another target.
    targetChanged = 29,
    /// The NPC gives up a fight, and sets off for home.
    evaded = 30,
    // END GENERATED types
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

    // BEGIN GENERATED accessors, from api/events.js. Do not edit.
    /// For `spotted`, `lost`, `forgot`, `heard` and `noticed`: the perceived entity, if the NPC knows it. For
    /// `targetChanged`: the new target, if there is one.
    [[nodiscard]] Entity who() const { return details_.other; }
    /// For `spotted`, `lost`, `forgot`, `heard` and `noticed`: the perceived position. For `arrived` and `unreachable`:
    /// the goal. For `stuck`: where the entity is. For `acted`, `actionRequested` and `abilityStarted`: where the
    /// action is aimed.
    [[nodiscard]] Vec3 position() const { return details_.position; }
    /// For `heard`: the noise type, such as `footstep`.
    [[nodiscard]] Symbol kind() const { return details_.name; }
    /// For `heard`: the loudness at the listener, from 0 to 1.
    [[nodiscard]] float strength() const { return details_.amount; }
    /// For `stateChanged`: the previous state.
    [[nodiscard]] Symbol from() const { return details_.from; }
    /// For `stateChanged`: the new state.
    [[nodiscard]] Symbol to() const { return details_.to; }
    /// For `stateChanged`: the reason that the transition or the `setState` command gives, if any. For `unreachable`:
    /// `start` or `goal` if that end of the move is not on walkable ground, and otherwise `noPath`.
    [[nodiscard]] Symbol reason() const { return details_.name; }
    /// For `emitted`: the name of the custom event.
    [[nodiscard]] Symbol event() const { return details_.name; }
    /// For `emitted`: the data that was sent with it, or null.
    [[nodiscard]] const Json& payload() const { return data(); }
    /// For `rejected`: the number of the command's ticket. For `actionRequested` and `actionCancelled`: the id of the
    /// action, for `finishAction`.
    [[nodiscard]] std::uint64_t ticket() const { return details_.ticket; }
    /// For `rejected`, `scriptFailed` and `reloaded`: the source file, if it is known.
    [[nodiscard]] std::string_view file() const { return data()["file"].text(); }
    /// For `rejected`, `scriptFailed` and `reloaded`: the line in that file, counted from 1, or 0.
    [[nodiscard]] int line() const { return static_cast<int>(data()["line"].integer()); }
    /// For `rejected` and `scriptFailed`: what went wrong. For `reloaded`: the name of what was replaced.
    [[nodiscard]] std::string_view message() const { return data()["message"].text(); }
    /// For `acted`, `actionRequested`, `actionCancelled`, `abilityStarted` and `abilityInterrupted`: the name of the
    /// action, such as `attack`.
    [[nodiscard]] Symbol action() const { return details_.name; }
    /// For `acted`, `actionRequested`, `actionCancelled`, `abilityStarted` and `abilityInterrupted`: the target of the
    /// action, if any. For `useStarted` and `useEnded`: the smart object.
    [[nodiscard]] Entity target() const { return details_.other; }
    /// For `damaged`, `healed`, `died`, `respawned` and `hit`: the attacker or healer, if any. For `doorChanged` and
    /// `lightChanged`: who did it, if the command says.
    [[nodiscard]] Entity by() const { return details_.other; }
    /// For `damaged`, `healed`, `died`, `respawned` and `hit`: the amount of health.
    [[nodiscard]] float amount() const { return details_.amount; }
    /// For `damaged`, `healed`, `died`, `respawned` and `hit`: the damage type.
    [[nodiscard]] Symbol damageType() const { return details_.name; }
    /// For `said`: the spoken text.
    [[nodiscard]] std::string_view text() const { return data().text(); }
    /// For `said`: the category of the speech, or `broadcast` for a script's broadcast.
    [[nodiscard]] Symbol speechType() const { return details_.name; }
    /// For `said`: the `id` of the bark's line, if it has one.
    [[nodiscard]] Symbol lineId() const { return details_.from; }
    /// For `ownerChanged`: the new owner, or 0 for none.
    [[nodiscard]] int peer() const { return static_cast<int>(details_.ticket); }
    /// For `useEnded`: whether the use took effect, and was not interrupted.
    [[nodiscard]] bool completed() const { return details_.amount != 0; }
    /// For `doorChanged`: whether the door is now open.
    [[nodiscard]] bool open() const { return details_.amount != 0; }
    /// For `lightChanged`: whether the light is now on.
    [[nodiscard]] bool on() const { return details_.amount != 0; }
    /// For `noticed`: the kind of clue: `body`, `door`, `light` or `object`.
    [[nodiscard]] Symbol tag() const { return details_.name; }
    // END GENERATED accessors

private:
    [[nodiscard]] const Json& data() const;

    detail::EventDetails details_;
};

} // namespace wits
