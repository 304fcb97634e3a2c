// The receiving side: executes a command on the authority of its target.
#include "net/authority/authority.hpp"
#include "net/commands/reliable_commands.hpp"
#include "net/replication/replication.hpp"

#include <fmt/format.h>

namespace wits::net {
namespace {

/// Returns whether replicas have to load a checkpoint to show what a command does.
bool needsNewRevision(const Command& command, bool hasAgent) {
    if (isOneOf<SetPose, Teleport>(command)) return !hasAgent;
    return !policyOf(command).keepsRevision;
}

void capDamage(Command& command, float max) {
    if (auto* damage = std::get_if<Damage>(&command)) damage->amount = std::min(damage->amount, max);
    if (auto* heal = std::get_if<Heal>(&command)) heal->amount = std::min(heal->amount, max);
    if (auto* shoot = std::get_if<Shoot>(&command)) shoot->damage = std::min(shoot->damage, max);
}

/// Returns the reason if a command would turn a plain player into something else.
Rejection checkKeepsPlainPlayer(const Command& command) {
    const auto* removal = std::get_if<RemoveComponent>(&command);
    if (!setsOneOf<component::Brain, component::BehaviorTree, component::StateMachine>(command) &&
        !(removal != nullptr && std::holds_alternative<component::Player>(componentNamed(removal->component).kind)))
        return {};
    return "a guest's player must stay a player with no brain, tree or machine; give it to the host first";
}

Rejection checkIdRange(Entity entity, PeerId origin) {
    if (entity && creatorOf(entity) == origin) return {};
    return "it was sent before its peer was let into the room";
}

/// Returns whether more commands like this one are likely to follow, so that one checkpoint can acknowledge them all.
bool allowsDelayedAck(const ReliableCommand& command) {
    const world::PendingCommand* pending = command.pending();
    return pending != nullptr ? isOneOf<SetPose>(pending->timed.command)
                              : std::holds_alternative<senses::Sound>(command.payload);
}

} // namespace

void ReliableCommands::receiveCommand(MessageContext& message) {
    const PeerId origin = message.sender.id;
    const bool forced = message.in.flag();
    const std::uint64_t previous = message.in.varint();
    const std::uint64_t globalAck = message.in.varint();
    const ReliableCommand command = readCommand(message.in, origin);
    NetEntity* target = context_.find(command.to);
    if (message.in.failed() || target == nullptr || !target->local) return;
    if (command.to && context_.slotOf(*target) == noSlot) return;
    // A command that arrives before something that it depends on is ignored, and its origin will resend it.
    if (command.instigator() && context_.find(command.instigator()) == nullptr && !forced) return;
    const std::uint64_t ack = target->ackFor(origin);
    if (command.sequence > ack && previous <= ack && globalAck <= context_.globalEntry().ackFor(origin))
        execute(*target, command);
}

void ReliableCommands::execute(NetEntity& target, const ReliableCommand& command) {
    target.acks[command.origin] = command.sequence;
    Duration& due = target.local->checkpointDue;
    due = allowsDelayedAck(command) ? std::min(due, world_.now() + Duration::seconds(1.5)) : Duration{};
    Rejection rejection = checkPermission(command);
    const auto applyPayload = [&](const auto& payload) { return apply(target, command.origin, payload); };
    if (!rejection) rejection = std::visit(applyPayload, command.payload);
    Peer* origin = peers_.find(command.origin);
    if (rejection && origin != nullptr) {
        peers_.send(*origin, MessageType::commandRejected,
                    WireWriter().entity(command.to).varint(command.sequence).text(*rejection));
    } else if (rejection) {
        onRejected(command, *rejection);
    }
    authority_.reconcile(target);
}

Rejection ReliableCommands::apply(NetEntity& target, PeerId origin, world::PendingCommand pending) {
    Command& command = pending.timed.command;
    if (!pending.problem.empty()) return pending.problem;
    if (routeOf(command) != (target.entity ? CommandRoute::authority : CommandRoute::global))
        return "it cannot be sent to a peer";
    if (!target.entity) return applyToGlobalState(target, origin, pending);
    const Slot slot = context_.slotOf(target);
    if (world_.resolve(*subjectOf(command)) != slot) return "another entity has taken that name";
    if (context_.mustStayPlainPlayer(peers_.self(), slot)) {
        if (Rejection rejection = checkKeepsPlainPlayer(command)) return rejection;
    }
    capDamage(command, maxDamageFrom(origin));
    const bool revises = needsNewRevision(command, world_.hasAgent(slot));
    const Vec3 before = world_.pose(slot).position;
    if (Rejection rejection = world_.tryApply(pending)) return rejection;
    if (revises) replication_.startRevision(target);
    if (isOneOf<Teleport>(command) && world_.pose(slot).position != before) ++target.local->teleports;
    return {};
}

Rejection ReliableCommands::applyToGlobalState(NetEntity& target, PeerId origin, const world::PendingCommand& pending) {
    const Command& command = pending.timed.command;
    if (isOneOf<Spawn>(command)) {
        if (wasSpawned(pending.ticket.entity)) return {};
        if (Rejection rejection = checkIdRange(pending.ticket.entity, origin)) return rejection;
    }
    const std::size_t firstEvent = world_.events().size();
    if (Rejection rejection = world_.globalState().validate(command)) return rejection;
    if (Rejection rejection = world_.tryApply(pending)) return rejection;
    world_.globalState().onApplied(command);
    if (world::changesDefinitions(command)) replication_.onDefinitionsChanged(firstEvent);
    replication_.startRevision(target);
    return {};
}

Rejection ReliableCommands::apply(NetEntity& target, PeerId origin, combat::Hit hit) {
    hit.amount = std::clamp(hit.amount, -maxDamageFrom(origin), maxDamageFrom(origin));
    if (const Slot slot = context_.slotOf(target); slot != noSlot) world_.applyHit(slot, hit);
    return {};
}

Rejection ReliableCommands::apply(NetEntity& target, PeerId /*origin*/, const senses::Sound& sound) {
    world_.deliverSound(context_.slotOf(target), sound);
    return {};
}

Rejection ReliableCommands::apply(NetEntity& target, PeerId origin, const PlayerRequest& request) {
    if (request.spawnAt && !target.entity)
        return wasSpawned(request.player) ? Rejection() : spawnPlayer(origin, request);
    if (!world_.isPlayer(target.entity)) return "it is not a player";
    const PeerId owner = target.ownership.owner;
    if (owner != origin && peers_.present(owner)) return fmt::format("peer {} has it", owner);
    authority_.transfer(target, origin);
    return {};
}

Rejection ReliableCommands::spawnPlayer(PeerId origin, const PlayerRequest& request) {
    if (Rejection rejection = checkIdRange(request.player, origin)) return rejection;
    // Names are unique, so the name also limits each peer to one spawned player.
    if (Rejection rejection = world_.spawnPlayer(request.player, fmt::format("Player {}", origin), *request.spawnAt))
        return rejection;
    NetEntity& player = authority_.track(world_.find(request.player));
    authority_.transfer(player, origin);
    authority_.reconcile(player);
    return {};
}

float ReliableCommands::maxDamageFrom(PeerId origin) const {
    return origin == 0 || origin == peers_.self() ? INFINITY : world_.maxRemoteDamage();
}

/// The other side of a network partition may have executed a spawn already.
bool ReliableCommands::wasSpawned(Entity entity) const {
    return entity && (context_.find(entity) != nullptr || world_.find(entity) != noSlot);
}

} // namespace wits::net
