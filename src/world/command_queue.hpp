#pragma once

#include "model/sim_context.hpp"

namespace wits::world {

struct PendingCommand {
    TimedCommand timed;
    Ticket ticket;
    /// Why it is malformed. It is then rejected when its time comes, and its content is not kept.
    std::string problem;
    /// Its JSON, from when it was first saved or hashed.
    std::string text;
    /// It has left the queue, and this is the gap.
    bool taken = false;
};

/// The commands that have been sent and not yet applied.
class CommandQueue {
public:
    explicit CommandQueue(SimContext& sim) : sim_(sim) {}

    /// Checks a command and gives it its ticket, without queueing it.
    PendingCommand admit(TimedCommand timed);
    void push(PendingCommand pending);

    /// Those that are due, in the order that they were sent. More may be pushed while these are applied.
    std::span<PendingCommand> takeDue(Duration now);

    void serialize(Archive& archive);

private:
    /// When one is due, and its index in `waiting_`.
    using Deferred = std::pair<Duration, std::size_t>;

    void takeDeferred(Duration now);
    void closeGaps();

    SimContext& sim_;
    /// In the order that they were sent.
    std::vector<PendingCommand> waiting_;
    /// Of the first `looked_` of those, the ones that are left: a heap, so that a long timeline costs a step nothing.
    std::vector<Deferred> deferred_;
    std::size_t looked_ = 0;
    std::vector<PendingCommand> due_;
    std::uint64_t lastTicket_ = 0;
};

} // namespace wits::world
