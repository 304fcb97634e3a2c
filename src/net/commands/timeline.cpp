// Runs the scene's timeline by the room's clock. Every peer has the timeline, so none of it is sent. The authority of
// each command's target executes it as a reliable command from origin 0, and the acknowledgement keeps it from being
// executed again by a later authority.
#include "core/archive_fields.hpp"
#include "net/authority/authority.hpp"
#include "net/commands/reliable_commands.hpp"

namespace wits::net {
namespace {

/// A command that fell due while no peer simulated its target is still executed up to this much later.
constexpr Duration maxTimelineDelay = Duration::seconds(10);

} // namespace

void ReliableCommands::takeTimeline() {
    std::vector<world::PendingCommand> queued = world_.takeQueuedCommands();
    std::ranges::stable_sort(queued, {}, [](const world::PendingCommand& pending) { return pending.timed.at; });
    for (world::PendingCommand& pending : queued) {
        const Command& command = pending.timed.command;
        if (!pending.problem.empty() || (isOneOf<Define>(command) && routeOf(command) == CommandRoute::local)) {
            world_.enqueue(std::move(pending));
        } else {
            timeline_.push_back({.sequence = timeline_.size() + 1, .payload = std::move(pending)});
        }
    }
}

std::vector<std::string> ReliableCommands::serializeTimeline() const {
    std::vector<std::string> texts;
    texts.reserve(timeline_.size());
    for (const ReliableCommand& command : timeline_) texts.push_back(fieldsToText(command.pending()->timed));
    return texts;
}

void ReliableCommands::runTimeline() {
    const Duration roomTime = context_.roomTime();
    for (auto next = timeline_.begin(); next != timeline_.end();) {
        const Duration at = next->pending()->timed.at;
        if (at > roomTime) return;
        const bool expired = roomTime > at + maxTimelineDelay + context_.stepLength + world_.clock().dt;
        next = expired || tryTimelineCommand(*next) ? timeline_.erase(next) : std::next(next);
    }
}

/// Executes a command if its target is simulated here. Returns whether it has been executed, here or by another peer.
bool ReliableCommands::tryTimelineCommand(ReliableCommand command) {
    const world::PendingCommand& pending = *command.pending();
    const CommandRoute destination = routeOf(pending.timed.command);
    const EntityRef* subject = destination == CommandRoute::authority ? subjectOf(pending.timed.command) : nullptr;
    const Slot slot = subject != nullptr ? world_.resolve(*subject) : noSlot;
    NetEntity& target = slot != noSlot ? authority_.track(slot) : context_.globalEntry();
    if (target.ackFor(0) >= command.sequence) return true;
    if (!target.local) return false;

    if (slot != noSlot || destination == CommandRoute::global) {
        command.to = target.entity;
        execute(target, command);
    } else if (subject == nullptr || !world_.wasDespawned(subject->name)) {
        target.acks[0] = command.sequence;
        target.local->checkpointDue = {};
        route(pending, {});
    }
    return true;
}

void ReliableCommands::returnToWorld() {
    for (const ReliableCommand& command : timeline_) {
        world::PendingCommand pending = *command.pending();
        pending.timed.at = pending.timed.at - context_.roomTimeOffset;
        pending.text.clear();
        if (pending.timed.at >= world_.now() - context_.stepLength) {
            pending.timed.at = std::max(pending.timed.at, Duration{});
            world_.enqueue(std::move(pending));
        }
    }
    for (auto& [pending, from] : held_) world_.enqueue(std::move(pending));
}

} // namespace wits::net
