#include "net/letter.hpp"

#include "brain/script_system.hpp"
#include "core/archive_fields.hpp"
#include "model/field_tables.hpp"
#include "world/world_state.hpp"

namespace wits::net {
namespace {

enum class Content : std::uint8_t { command = 0, hit = 1, sound = 2, seat = 3 };

WireWriter& writeKind(WireWriter& out, Content kind) {
    return out.byte(static_cast<std::uint8_t>(kind));
}

world::PendingCommand readPending(WireReader& in) {
    world::PendingCommand pending{.ticket = {.entity = in.entity()}};
    const Result<Json> json = Json::parse(in.text());
    in.require(static_cast<bool>(json));
    Diagnostics problems;
    if (json && !readStoredFields(*json, pending.timed.command, problems)) pending.problem = *rejectionFrom(problems);
    return pending;
}

} // namespace

Venue venueOf(const Command& command) {
    const auto* define = std::get_if<Define>(&command);
    if ((define != nullptr && brain::isScript(define->name)) || isOneOf<Noise, FinishAction, MergeSquads>(command))
        return Venue::here;
    const bool worldWide = setsOneOf<component::Settings, component::Factions, component::Spawner>(command);
    return worldWide || subjectOf(command) == nullptr ? Venue::commons : Venue::runner;
}

Entity Letter::author() const {
    if (const auto* hit = std::get_if<combat::Hit>(&content)) return hit->by;
    const auto* damage = pending() != nullptr ? std::get_if<Damage>(&pending()->timed.command) : nullptr;
    return damage != nullptr ? damage->by.entity : Entity{};
}

bool Letter::fleeting() const {
    if (pending() == nullptr) return std::holds_alternative<senses::Sound>(content);
    const Command& command = pending()->timed.command;
    return from || isOneOf<SetPose, Shoot, Throw, Say>(command) || setsOneOf<component::Spawner>(command);
}

void writeSound(WireWriter& out, const senses::Sound& sound) {
    out.place(sound.position).amount(sound.radius).symbol(sound.kind).entity(sound.by).symbol(sound.team);
    out.flag(sound.alarming);
}

senses::Sound readSound(WireReader& in) {
    return {.position = in.place(),
            .radius = std::min(std::abs(in.real(largestAmount)), static_cast<float>(valid::distance.max)),
            .kind = in.symbol(),
            .by = in.entity(),
            .team = in.symbol(),
            .alarming = in.flag(),
            .relayed = true};
}

void writeLetter(WireWriter& out, const Letter& letter) {
    out.count(letter.number).entity(letter.to).entity(letter.from);
    if (const world::PendingCommand* pending = letter.pending()) {
        writeKind(out, Content::command).entity(pending->ticket.entity).text(fieldsToText(pending->timed.command));
    } else if (const auto* hit = std::get_if<combat::Hit>(&letter.content)) {
        writeKind(out, Content::hit).entity(hit->by).amount(hit->amount).symbol(hit->type);
    } else if (const auto* sound = std::get_if<senses::Sound>(&letter.content)) {
        writeSound(writeKind(out, Content::sound), *sound);
    } else if (const auto* seat = std::get_if<Seat>(&letter.content)) {
        writeKind(out, Content::seat).entity(seat->player).flag(seat->spawnAt.has_value());
        if (seat->spawnAt) out.place(*seat->spawnAt);
    }
}

Letter readLetter(WireReader& in, PeerId origin) {
    Letter letter{origin, in.count(), in.entity(), in.entity()};
    switch (static_cast<Content>(in.byte())) {
    case Content::command: letter.content = readPending(in); break;
    case Content::hit: letter.content = combat::Hit{in.entity(), letter.to, in.real(largestAmount), in.symbol()}; break;
    case Content::sound: letter.content = readSound(in); break;
    case Content::seat: letter.content = Seat{in.entity(), in.flag() ? std::optional(in.place()) : std::nullopt}; break;
    default: in.require(false);
    }
    return letter;
}

} // namespace wits::net
