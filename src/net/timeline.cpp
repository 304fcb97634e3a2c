// A scene's timeline. Every peer has it, so none of it is sent: each command is a letter that the runner of its entity
// delivers to itself, by the room's clock.
#include "net/session.hpp"

namespace wits::net {
namespace {

/// A command that fell due while nobody ran its entity is still done, for this long.
constexpr Duration latestDelivery = Duration::seconds(10);

/// Answers whether it has been done, here or elsewhere.
bool tryDelivering(Session& session, Letter letter) {
    const Entities& entities = session.world.sim.entities;
    const world::PendingCommand& pending = *letter.pending();
    const Venue venue = venueOf(pending.timed.command);
    const EntityRef* subject = venue == Venue::runner ? subjectOf(pending.timed.command) : nullptr;
    const Slot slot = subject != nullptr ? entities.resolve(*subject) : noSlot;
    Record& record = slot != noSlot ? recordOf(session, slot) : session.commonsRecord();
    if (record.markOf(0) >= letter.number) return true;
    if (!record.running) return false;

    if (slot != noSlot || venue == Venue::commons) {
        letter.to = record.entity;
        deliver(session, record, letter);
    } else if (subject == nullptr || !entities.wasRemoved(subject->name)) {
        record.marks[0] = letter.number;
        record.running->checkpointDue = {};
        dispatch(session, pending, {});
    }
    return true;
}

} // namespace

void takeTimeline(Session& session) {
    const std::span<world::PendingCommand> waiting = session.world.queue.takeDue(never);
    std::vector<world::PendingCommand> all(waiting.begin(), waiting.end());
    std::ranges::stable_sort(all, {}, [](const world::PendingCommand& pending) { return pending.timed.at; });
    for (world::PendingCommand& pending : all) {
        const Command& command = pending.timed.command;
        if (!pending.problem.empty() || (isOneOf<Define>(command) && venueOf(command) == Venue::here)) {
            session.world.queue.push(std::move(pending));
        } else {
            session.timeline.push_back({.number = session.timeline.size() + 1, .content = std::move(pending)});
        }
    }
}

void runTimeline(Session& session) {
    const Duration roomTime = session.now() + session.timelineLead;
    for (auto next = session.timeline.begin(); next != session.timeline.end();) {
        const Duration at = next->pending()->timed.at;
        if (at > roomTime) return;
        const bool stale = roomTime > at + latestDelivery + session.stepLength + session.world.sim.clock.dt;
        next = stale || tryDelivering(session, *next) ? session.timeline.erase(next) : std::next(next);
    }
}

void giveBackTimeline(Session& session) {
    for (const Letter& letter : session.timeline) {
        world::PendingCommand pending = *letter.pending();
        pending.timed.at = pending.timed.at - session.timelineLead;
        pending.text.clear();
        if (pending.timed.at >= session.now() - session.stepLength) {
            pending.timed.at = std::max(pending.timed.at, Duration{});
            session.world.queue.push(std::move(pending));
        }
    }
}

} // namespace wits::net
