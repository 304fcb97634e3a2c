// Checks a guest's commands. A guest may control its own player, send what the NPCs that it owns send, and send
// whatever the room's `Rights` allow.
#include "core/text.hpp"
#include "net/commands/reliable_commands.hpp"
#include "net/membership/membership.hpp"

#include <fmt/format.h>

namespace wits::net {
namespace {

struct Guest {
    SessionContext& context;
    PeerId id;
    /// If the guest is this peer, the player that it has asked for. That counts as owned before it is granted.
    Entity requestedPlayer;

    [[nodiscard]] bool owns(Entity entity) const {
        const NetEntity* entry = entity ? context.find(entity) : nullptr;
        return entry != nullptr && (entry->ownership.owner == id || entity == requestedPlayer);
    }

    [[nodiscard]] bool ownsPlayer(const EntityRef& ref) const {
        const Slot slot = context.world.resolve(ref);
        return slot != noSlot && owns(context.world.idOf(slot)) && context.world.isPlayer(context.world.idOf(slot));
    }

    [[nodiscard]] bool maySend(const Command& command, Entity from) const {
        if (context.rights.allows(command) || (owns(from) && !context.world.isPlayer(from))) return true;
        if (const auto* damage = std::get_if<Damage>(&command)) return ownsPlayer(damage->by);
        if (const auto* noise = std::get_if<Noise>(&command)) return !noise->by || ownsPlayer(noise->by);
        if (policyOf(command).forOwnPlayer) return ownsPlayer(*subjectOf(command));
        // A local command changes only the guest's own world.
        return routeOf(command) == CommandRoute::local;
    }
};

} // namespace

Rejection ReliableCommands::checkPermission(const ReliableCommand& command) const {
    if (command.origin == 0 || command.origin == peers_.host()) return {};
    const Rights& rights = context_.rights;
    const Guest guest{context_, command.origin,
                      command.origin == peers_.self() ? membership_.requestedPlayer() : Entity{}};
    if (const world::PendingCommand* pending = command.pending()) {
        if (!pending->problem.empty() || guest.maySend(pending->timed.command, command.from)) return {};
        return fmt::format(
            "the host does not let a guest send this {}: only its own player's pose, noises, speech and hits",
            inQuotes(nameOf(pending->timed.command)));
    }
    if (const auto* hit = std::get_if<combat::Hit>(&command.payload)) {
        const bool allowed = rights.allows(hit->amount < 0 ? Command(Heal{}) : Command(Damage{}));
        if (!allowed && !guest.owns(hit->by)) return "the hit is not by anyone that the guest runs";
    }
    if (const auto* sound = std::get_if<senses::Sound>(&command.payload)) {
        if (!rights.allows(Noise{}) && sound->by && !guest.owns(sound->by))
            return "the noise is not by anyone that the guest runs";
    }
    return {};
}

} // namespace wits::net
