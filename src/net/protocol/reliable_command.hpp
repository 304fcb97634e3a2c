#pragma once

#include "combat/combat_system.hpp"
#include "model/command_table.hpp"
#include "model/field_tables.hpp"
#include "net/protocol/wire.hpp"
#include "senses/sensor.hpp"
#include "world/command_queue.hpp"

namespace wits::net {

/// A peer's request to own the existing `player` or, with `spawnAt`, to have a new one spawned with that id.
struct PlayerRequest {
    Entity player;
    std::optional<Vec3> spawnAt;
};

/// A command, hit, sound or player request that the authority of one entity must apply exactly once.
struct ReliableCommand {
    /// The peer that sent it, or 0 for the scene's timeline.
    PeerId origin = 0;
    /// Increases with each command from the same origin, whatever its target.
    std::uint64_t sequence = 0;
    /// The target, or no entity for the global state.
    Entity to;
    /// The NPC whose brain issued the command, if any.
    Entity from;
    std::variant<world::PendingCommand, combat::Hit, senses::Sound, PlayerRequest> payload;
    /// By the origin's clock. It is not sent.
    Duration queuedAt;

    [[nodiscard]] const world::PendingCommand* pending() const { return std::get_if<world::PendingCommand>(&payload); }
    /// Returns the attacker, if this is a hit or a `Damage` that names one by id.
    [[nodiscard]] Entity instigator() const;
    /// Returns whether the command matters only at the moment, and so is not repeated if the state that applied it is
    /// lost.
    [[nodiscard]] bool isTransient() const;
};

void writeCommand(WireWriter& out, const ReliableCommand& command);
/// A command that is valid JSON but has invalid fields is returned with its `problem` set.
ReliableCommand readCommand(WireReader& in, PeerId origin);

void writeSound(WireWriter& out, const senses::Sound& sound);
senses::Sound readSound(WireReader& in);

/// Where a command is applied.
enum class CommandRoute : std::uint8_t {
    /// On the authority of the command's `entity`.
    authority,
    /// On the host, because the command changes the global state or spawns entities.
    global,
    /// On the peer that issued it. Other peers see only its consequences, if any.
    local,
};

CommandRoute routeOf(const Command& command);

template <class... Types>
bool isOneOf(const Command& command) {
    return (std::holds_alternative<Types>(command) || ...);
}

/// Returns whether a command is a `SetComponent` of one of the component `Types`.
template <class... Types>
bool setsOneOf(const Command& command) {
    const auto* set = std::get_if<SetComponent>(&command);
    return set != nullptr && (std::holds_alternative<Types>(set->component.kind) || ...);
}

} // namespace wits::net
