// The sending side: routes local commands, and resends them until they are acknowledged.
#include "net/commands/reliable_commands.hpp"

#include "net/authority/authority.hpp"
#include "net/membership/membership.hpp"
#include "net/replication/replication.hpp"

namespace wits::net {
namespace {

/// Longer than a checkpoint takes to bring the acknowledgement back.
constexpr Duration retryInterval = Duration::seconds(3);
/// After this many retries, the authority is told to stop waiting for the command's instigator to be replicated to it.
constexpr int retriesBeforeForcing = 5;
/// Longer than a network partition can last and still heal.
constexpr Duration commandRetention = Duration::seconds(90);
constexpr Duration soundRetention = Duration::seconds(10);
/// The limit for each peer in each update. It keeps an honest sender under the receiver's rate limit.
constexpr std::size_t maxCommandBytesPerUpdate = 16'384;
constexpr std::size_t maxCommandBytes = std::size_t{1} << 18U;

std::deque<ReliableCommand>::iterator firstAfter(NetEntity& target, std::uint64_t sequence) {
    return std::ranges::upper_bound(target.outbox.commands, sequence, {}, &ReliableCommand::sequence);
}

} // namespace

bool ReliableCommands::submit(const world::PendingCommand& pending, Entity from) {
    // The game sets a pose on every step and it is soon stale, so one for a local agent bypasses the queue.
    if (const auto* pose = std::get_if<SetPose>(&pending.timed.command); pose != nullptr && peers_.ready) {
        const Slot slot = world_.resolve(pose->entity);
        if (world_.hasAgent(slot) && authority_.track(slot).local) return false;
    }
    held_.emplace_back(pending, from);
    if (peers_.ready) releaseHeld();
    return true;
}

void ReliableCommands::releaseHeld() {
    while (!held_.empty()) {
        const CommandRoute destination = routeOf(held_.front().first.timed.command);
        if (destination != CommandRoute::global && waitsForGlobalState(UINT64_MAX)) return;
        const auto [pending, from] = std::move(held_.front());
        held_.pop_front();
        route(pending, from);
    }
}

/// Returns whether a global command before `sequence` is unacknowledged. A later command has to wait for it, because it
/// may name a preset or an entity that the global one creates.
bool ReliableCommands::waitsForGlobalState(std::uint64_t sequence) {
    NetEntity& global = context_.globalEntry();
    const auto unacknowledged = firstAfter(global, global.ackFor(peers_.self()));
    return unacknowledged != global.outbox.commands.end() && unacknowledged->sequence < sequence;
}

void ReliableCommands::route(const world::PendingCommand& pending, Entity from) {
    const ReliableCommand command{.origin = peers_.self(), .from = from, .payload = pending};
    const CommandRoute destination = routeOf(pending.timed.command);
    if (destination == CommandRoute::local) {
        applyLocally(command);
    } else if (WireWriter out; writeCommand(out, command), out.size() > maxCommandBytes) {
        world_.reject(pending, {}, "it is past the limit of 256 KiB for a command in a room");
    } else if (destination == CommandRoute::global) {
        enqueue(context_.globalEntry(), command);
    } else if (const Slot slot = world_.resolve(*subjectOf(pending.timed.command)); slot != noSlot) {
        enqueue(authority_.track(slot), command);
    } else {
        world_.apply(pending); // The world rejects it, because there is no such entity.
    }
}

void ReliableCommands::applyLocally(const ReliableCommand& command) {
    const world::PendingCommand& pending = *command.pending();
    const std::size_t firstEvent = world_.events().size();
    if (const auto* merge = std::get_if<MergeSquads>(&pending.timed.command)) {
        mergeSquads(pending, *merge, command.from);
    } else if (const Rejection rejection = checkPermission(command)) {
        world_.reject(pending, {}, *rejection);
    } else {
        world_.apply(pending);
        if (isOneOf<Define>(pending.timed.command)) replication_.onDefinitionsChanged(firstEvent);
    }
}

/// Splits a merge into a `JoinSquad` for each member, since each may have a different authority.
void ReliableCommands::mergeSquads(const world::PendingCommand& pending, const MergeSquads& merge, Entity from) {
    const std::vector<Entity> members = world_.squadMembers(merge.squad);
    if (members.empty()) world_.apply(pending);
    for (const Entity member : members) {
        world::PendingCommand join = pending;
        join.timed.command = JoinSquad{member, merge.into};
        route(join, from);
    }
}

void ReliableCommands::enqueue(NetEntity& target, ReliableCommand command) {
    command.origin = peers_.self();
    command.sequence = ++lastSequence_;
    command.to = target.entity;
    command.queuedAt = world_.now();
    target.outbox.commands.push_back(std::move(command));
    targets_.insert(target.entity);
    executeOutbox(target);
}

void ReliableCommands::executeDue() {
    for (const Entity entity : std::vector(targets_.begin(), targets_.end())) {
        if (NetEntity* target = context_.find(entity)) executeOutbox(*target);
    }
    runTimeline();
    releaseHeld();
}

void ReliableCommands::executeOutbox(NetEntity& target) {
    while (target.local && (!target.entity || context_.slotOf(target) != noSlot)) {
        const auto next = firstAfter(target, target.ackFor(peers_.self()));
        if (next == target.outbox.commands.end() || waitsForGlobalState(next->sequence)) return;
        execute(target, ReliableCommand(*next));
    }
}

void ReliableCommands::sendPending() {
    std::erase_if(targets_, [&](Entity entity) {
        NetEntity* target = context_.find(entity);
        if (target == nullptr) return true;
        pruneOutbox(*target);
        if (!target->local) sendOutbox(*target);
        return target->outbox.commands.empty();
    });
}

/// Uses go-back-N: after a timeout or a change of authority, everything after the last acknowledgement is sent again.
void ReliableCommands::sendOutbox(NetEntity& target) {
    Outbox& outbox = target.outbox;
    // The authority is ready for commands once its own checkpoint has arrived, which makes it the source.
    Peer* receiver = target.source == peers_.authorityFor(target.ownership) ? peers_.find(target.source) : nullptr;
    if (receiver == nullptr || !receiver->subscribed) return;
    const std::uint64_t ack = target.ackFor(peers_.self());
    const bool restart = std::exchange(outbox.sentTo, receiver->id) != receiver->id || ack >= outbox.sentUpTo;
    if (restart || world_.now() >= outbox.retryAt) {
        outbox.retries = restart ? 0 : outbox.retries + 1;
        outbox.sentUpTo = ack;
        outbox.retryAt = world_.now() + retryInterval;
    }
    for (auto next = firstAfter(target, outbox.sentUpTo); next != outbox.commands.end(); ++next) {
        if (receiver->commandBytes > maxCommandBytesPerUpdate || (target.entity && waitsForGlobalState(next->sequence)))
            return;
        WireWriter out;
        out.flag(outbox.retries >= retriesBeforeForcing);
        out.varint(next == outbox.commands.begin() ? 0 : std::prev(next)->sequence);
        writeCommand(out.varint(target.entity ? context_.globalEntry().ackFor(peers_.self()) : 0), *next);
        peers_.send(*receiver, MessageType::command, out);
        receiver->commandBytes += out.size();
        outbox.sentUpTo = next->sequence;
    }
}

void ReliableCommands::pruneOutbox(NetEntity& target) {
    if (world_.now() < target.outbox.nextPrune) return;
    target.outbox.nextPrune = world_.now() + Duration::seconds(0.5);
    const std::uint64_t ack = target.ackFor(peers_.self());

    std::erase_if(target.outbox.commands, [&](const ReliableCommand& command) {
        const Duration age = world_.now() - command.queuedAt;
        if (command.sequence > ack)
            return std::holds_alternative<senses::Sound>(command.payload) && age > soundRetention;
        // Until another peer has connected, there is no other state that the local one could lose to.
        return !membership_.everConnected() || command.isTransient() || age > commandRetention;
    });
}

void ReliableCommands::acceptAcks(NetEntity& entry, const AckTable& acks) const {
    entry.acks = acks;
    // A checkpoint must not acknowledge commands that this peer has yet to send.
    if (entry.ackFor(peers_.self()) > lastSequence_) entry.acks[peers_.self()] = lastSequence_;
}

void ReliableCommands::rejectUnacknowledged(NetEntity& entry) {
    for (const ReliableCommand& command : std::exchange(entry.outbox.commands, {})) {
        if (command.sequence > entry.ackFor(peers_.self())) onRejected(command, "it has been despawned");
    }
}

void ReliableCommands::onRejected(const ReliableCommand& command, const std::string& reason) {
    if (const world::PendingCommand* pending = command.pending()) world_.reject(*pending, command.to, reason);
    if (std::holds_alternative<PlayerRequest>(command.payload)) membership_.onPlayerRefused(reason);
    if (NetEntity* target = context_.find(command.to); target != nullptr && command.origin != 0)
        std::erase_if(target->outbox.commands,
                      [&](const ReliableCommand& each) { return each.sequence == command.sequence; });
}

void ReliableCommands::receiveRejection(MessageContext& message) {
    NetEntity* target = context_.find(message.in.entity());
    const std::uint64_t sequence = message.in.varint();
    const std::string reason(message.in.text());
    if (message.in.failed() || target == nullptr) return;
    if (target->outbox.sentTo != message.sender.id && !context_.trusts(message.sender.id)) return;
    const auto command = firstAfter(*target, sequence - 1);
    if (command != target->outbox.commands.end() && command->sequence == sequence)
        onRejected(ReliableCommand(*command), reason);
}

} // namespace wits::net
