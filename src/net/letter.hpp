#pragma once

#include "combat/combat_system.hpp"
#include "model/field_tables.hpp"
#include "net/wire.hpp"
#include "senses/sensor.hpp"
#include "world/command_queue.hpp"

namespace wits::net {

/// A peer's request for a player: one that is there, or a new one under that id.
struct Seat {
    Entity player;
    std::optional<Vec3> spawnAt;
};

/// Something that is to be done to one entity exactly once, by whoever runs it.
struct Letter {
    /// 0 for the scene's timeline, which every peer has.
    PeerId origin = 0;
    /// Rises with each letter of its origin.
    std::uint64_t number = 0;
    /// No entity, for the commons.
    Entity to;
    /// The character whose brain gave the command, if one did.
    Entity from;
    std::variant<world::PendingCommand, combat::Hit, senses::Sound, Seat> content;
    /// By its origin's clock. It is not sent.
    Duration postedAt;

    [[nodiscard]] const world::PendingCommand* pending() const { return std::get_if<world::PendingCommand>(&content); }
    /// The entity that deals its blow, if it is one and names that by id.
    [[nodiscard]] Entity author() const;
    /// Whether it is of the moment, and so is not done again if the state that it changed is lost.
    [[nodiscard]] bool fleeting() const;
};

void writeLetter(WireWriter& out, const Letter& letter);
/// A command that is JSON but cannot be read comes back with its `problem`.
Letter readLetter(WireReader& in, PeerId origin);

void writeSound(WireWriter& out, const senses::Sound& sound);
senses::Sound readSound(WireReader& in);

/// Where a command is applied.
enum class Venue : std::uint8_t {
    /// By the runner of its `entity`.
    runner,
    /// By the host, since it changes what belongs to no entity, or makes new ones.
    commons,
    /// Where it was sent. Others learn of it, if at all, by what follows from it.
    here,
};

Venue venueOf(const Command& command);

template <class... Kinds>
bool isOneOf(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

template <class... Kinds>
bool setsOneOf(const Command& command) {
    const auto* set = std::get_if<SetComponent>(&command);
    return set != nullptr && (std::holds_alternative<Kinds>(set->component.kind) || ...);
}

} // namespace wits::net
