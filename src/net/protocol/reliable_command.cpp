#include "net/protocol/reliable_command.hpp"

#include "brain/script_system.hpp"
#include "core/archive_fields.hpp"
#include "model/field_tables.hpp"

namespace wits::net {
namespace {

enum class PayloadType : std::uint8_t { command = 0, hit = 1, sound = 2, playerRequest = 3 };

WireWriter& writePayloadType(WireWriter& out, PayloadType type) {
    return out.byte(static_cast<std::uint8_t>(type));
}

world::PendingCommand readPending(WireReader& in) {
    world::PendingCommand pending{.ticket = {.entity = in.entity()}};
    const Result<Json> json = Json::parse(in.text());
    in.require(static_cast<bool>(json));
    Diagnostics problems;
    if (json && !readStoredFields(*json, pending.timed.command, problems)) pending.problem = *rejectionFrom(problems);
    return pending;
}

void writeEffects(WireWriter& out, const combat::Hit& hit) {
    out.flag(hit.effects.any());
    if (!hit.effects.any()) return;
    out.vec3(hit.from);
    for (const auto member : combat::effectMembers) out.amount(hit.effects.*member);
}

combat::Hit readHit(WireReader& in, Entity target) {
    combat::Hit hit{in.entity(), target, in.float32(maxAmount), in.symbol()};
    if (!in.flag()) return hit;
    hit.from = in.vec3();
    for (const auto member : combat::effectMembers) hit.effects.*member = in.float32(maxAmount);
    return hit;
}

} // namespace

CommandRoute routeOf(const Command& command) {
    const auto* define = std::get_if<Define>(&command);
    if ((define != nullptr && brain::isScript(define->name)) || policyOf(command).local) return CommandRoute::local;
    const bool isGlobal = setsOneOf<component::Settings, component::Factions, component::Spawner>(command);
    return isGlobal || subjectOf(command) == nullptr ? CommandRoute::global : CommandRoute::authority;
}

Entity ReliableCommand::instigator() const {
    if (const auto* hit = std::get_if<combat::Hit>(&payload)) return hit->by;
    const auto* damage = pending() != nullptr ? std::get_if<Damage>(&pending()->timed.command) : nullptr;
    return damage != nullptr ? damage->by.entity : Entity{};
}

bool ReliableCommand::isTransient() const {
    if (pending() == nullptr) return std::holds_alternative<senses::Sound>(payload);
    const Command& command = pending()->timed.command;
    return from || policyOf(command).transient || setsOneOf<component::Spawner>(command);
}

void writeSound(WireWriter& out, const senses::Sound& sound) {
    out.vec3(sound.position).amount(sound.radius).symbol(sound.kind).entity(sound.by).symbol(sound.team);
    out.flag(sound.alarming);
}

senses::Sound readSound(WireReader& in) {
    return {.position = in.vec3(),
            .radius = std::min(std::abs(in.float32(maxAmount)), static_cast<float>(valid::distance.max)),
            .kind = in.symbol(),
            .by = in.entity(),
            .team = in.symbol(),
            .alarming = in.flag(),
            .relayed = true};
}

void writeCommand(WireWriter& out, const ReliableCommand& command) {
    out.varint(command.sequence).entity(command.to).entity(command.from);
    if (const world::PendingCommand* pending = command.pending()) {
        writePayloadType(out, PayloadType::command)
            .entity(pending->ticket.entity)
            .text(fieldsToText(pending->timed.command));
    } else if (const auto* hit = std::get_if<combat::Hit>(&command.payload)) {
        writePayloadType(out, PayloadType::hit).entity(hit->by).amount(hit->amount).symbol(hit->type);
        writeEffects(out, *hit);
    } else if (const auto* sound = std::get_if<senses::Sound>(&command.payload)) {
        writeSound(writePayloadType(out, PayloadType::sound), *sound);
    } else if (const auto* playerRequest = std::get_if<PlayerRequest>(&command.payload)) {
        writePayloadType(out, PayloadType::playerRequest)
            .entity(playerRequest->player)
            .flag(playerRequest->spawnAt.has_value());
        if (playerRequest->spawnAt) out.vec3(*playerRequest->spawnAt);
    }
}

ReliableCommand readCommand(WireReader& in, PeerId origin) {
    ReliableCommand command{origin, in.varint(), in.entity(), in.entity()};
    switch (static_cast<PayloadType>(in.byte())) {
    case PayloadType::command: command.payload = readPending(in); break;
    case PayloadType::hit: command.payload = readHit(in, command.to); break;
    case PayloadType::sound: command.payload = readSound(in); break;
    case PayloadType::playerRequest:
        command.payload = PlayerRequest{in.entity(), in.flag() ? std::optional(in.vec3()) : std::nullopt};
        break;
    default: in.require(false);
    }
    return command;
}

} // namespace wits::net
