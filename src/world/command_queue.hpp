#pragma once

#include "model/entities.hpp"
#include "wits/commands.hpp"

namespace wits {

struct Pending {
    TimedCommand timed;
    Ticket ticket;
    /// Why it is malformed. It is then rejected when its time comes, and its content is not kept.
    std::string problem;
    /// Its JSON, from when it was first saved or hashed.
    std::string text;
};

/// The commands that have been sent and not yet applied.
class CommandQueue {
public:
    /// Checks a command and gives it its ticket, without queueing it.
    Pending admit(TimedCommand timed, Entities& entities);
    void push(Pending pending);

    /// Those that are due, in the order that they were sent. More may be pushed while these are applied.
    std::span<Pending> takeDue(Duration now);

    void visit(Archive& archive);

private:
    std::vector<Pending> waiting_;
    std::vector<Pending> due_;
    Duration earliest_ = never;
    std::uint64_t lastTicket_ = 0;
};

} // namespace wits
