#pragma once

#include "level/nearby.hpp"
#include "motion/walker.hpp"
#include "nav/ways.hpp"

namespace wits {

/// The queue of bodies that want a route, served first come, first served under a budget of work for each step.
class Routing {
public:
    Routing(Stage& stage, Ways* ways, Table<Walker>& walkers);

    void request(Walker& walker);
    /// Orders those who have asked since the queue was that long, by slot.
    void sortFrom(std::size_t length) { std::ranges::sort(std::span(queue_).subspan(length)); }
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

    void serialize(Archive& archive, Scope scope);

private:
    std::size_t askHost();
    void serveCommanded();
    void dropServed();
    void search(Walker& walker);
    /// Acts on `found_`.
    void take(Walker& walker);
    [[nodiscard]] Vec3 startOf(const Walker& walker) const;
    /// Takes the route that was found last, from its point `first` on.
    void adopt(Walker& walker, std::size_t first);
    void surveyQueue();
    /// Gives the route that was just found to those who wait beside it with the same goal. Answers with its work.
    std::int64_t share(const Walker& leader);

    Stage& stage_;
    Ways* ways_;
    Table<Walker>& walkers_;
    std::vector<Slot> queue_;
    Inlet<Slot> requests_{stage_.jobs, queue_};
    /// Work done beyond the budget, which the next steps pay off.
    std::int64_t debt_ = 0;
    FoundRoute found_;
    std::vector<RouteRequest> forHost_;
    /// The queue, by where they stand.
    Nearby waiting_;
};

} // namespace wits
