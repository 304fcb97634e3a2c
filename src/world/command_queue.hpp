#pragma once

#include "model/sim_context.hpp"

namespace wits::world {

/// A command that has been validated and given a ticket.
struct PendingCommand {
    TimedCommand timed;
    Ticket ticket;
    /// Why the command is malformed, or empty. A malformed command loses its content, and is rejected in the next step.
    std::string problem;
    /// The command as JSON, cached when it is first saved or hashed.
    std::string text;
    /// The command has been moved out of the queue, and this entry is a tombstone.
    bool taken = false;
};

/// The commands that have been sent and not yet applied.
class CommandQueue {
public:
    explicit CommandQueue(SimContext& sim) : sim_(sim) {}

    /// Validates a command and gives it a ticket, without queueing it. A `Spawn` also reserves its entity's id.
    PendingCommand admit(TimedCommand timed);
    /// Uses up the tickets of `count` commands, of which `spawns` are `Spawn`s, and returns the last ticket and entity
    /// id before them.
    Ticket reserve(std::size_t count, std::size_t spawns);
    /// Like `admit`, with the reserved ticket that follows `last`, which it advances.
    PendingCommand admitReserved(TimedCommand timed, Ticket& last) const;
    void push(PendingCommand pending);

    /// Removes and returns the commands that are due, in the order that they were sent. The span is valid until the
    /// next call, even if more commands are pushed.
    std::span<PendingCommand> takeDue(Duration now);

    void serialize(Archive& archive);

private:
    /// A command's due time, and its index in `waiting_`.
    using Deferred = std::pair<Duration, std::size_t>;

    [[nodiscard]] PendingCommand validate(TimedCommand timed, std::uint64_t number) const;
    /// Moves the due commands of `deferred_` to `due_`, and leaves tombstones in `waiting_`.
    void takeDeferred(Duration now);
    /// Erases the tombstones. That shifts the indices, so the next `takeDue` rebuilds `deferred_`.
    void compact();

    SimContext& sim_;
    /// The queued commands and tombstones, in the order that they were sent.
    std::vector<PendingCommand> waiting_;
    /// A min-heap of the scanned commands that are not due yet, so that a long timeline adds no cost to a step.
    std::vector<Deferred> deferred_;
    /// The number of leading entries of `waiting_` that `takeDue` has already examined.
    std::size_t scanned_ = 0;
    std::vector<PendingCommand> due_;
    std::uint64_t lastTicket_ = 0;
};

} // namespace wits::world
