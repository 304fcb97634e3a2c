#pragma once

#include "motion/walker.hpp"
#include "nav/ways.hpp"

namespace wits {

/// The queue of bodies that want a route, served first come, first served under a budget of work for each step.
class Routing {
public:
    Routing(Stage& stage, Ways* ways, Table<Walker>& walkers);

    void request(Walker& walker);
    /// Takes a body that is about to be removed out of the queue.
    void withdraw(Slot slot);
    /// Ends a move as unreachable.
    void giveUp(Walker& walker);
    /// Fires `unreachable`, unless it already has for this goal.
    void reportUnreachable(Walker& walker, Vec3 goal);
    /// Routes a body again if a change to the level has cut its way, or may have shortened it.
    void reconsider(Walker& walker, const Extent& changed);
    [[nodiscard]] bool isCut(const Walker& walker) const;

    /// The route phase. Answers with how many routes it searched for.
    std::size_t serve();
    [[nodiscard]] std::size_t waiting() const { return queue_.size(); }

    void visit(Archive& archive, Scope scope);

private:
    void search(Walker& walker);
    void adopt(Walker& walker);

    Stage& stage_;
    Ways* ways_;
    Table<Walker>& walkers_;
    std::vector<Slot> queue_;
    /// Work done beyond the budget, which the next steps pay off.
    std::int64_t debt_ = 0;
    FoundRoute found_;
};

} // namespace wits
