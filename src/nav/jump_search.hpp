#pragma once

#include "nav/frontier.hpp"
#include "nav/jump_scan.hpp"

namespace wits::nav {

/// Jump point search (Harabor and Grastien) over bit rows: optimal 8-way routes that cut no corner. Only corners are
/// queued; the turn from a diagonal onto a straight line is worked out again when the route is read back.
///
/// As in Sturtevant and Rabin's bounded JPS, a diagonal that leads far from the goal is queued instead of being
/// followed to its end, so a short path across open ground does not scan all of that ground.
///
/// The search's progress is all in the `Frontier`, so a later object can continue it.
class JumpSearch {
public:
    /// Prepares `frontier` for a new search. Both nodes must be open.
    static void start(Frontier& frontier, level::Cell from, level::Cell goal);

    JumpSearch(const JumpGrid& grid, Frontier& frontier, level::Cell goal)
        : grid_(grid), frontier_(frontier), goal_(goal) {}

    /// Expands nodes until the search ends or `work` reaches `budget`.
    SearchStatus run(std::int64_t budget);
    /// After a success, fills `turns` from the start to the goal.
    void readPath(std::vector<level::Cell>& turns) const;

    /// Returns the work of this object's scans, in the units of `routeBudget`.
    [[nodiscard]] std::int64_t work() const { return work_; }

private:
    void expand(std::uint32_t index);

    const JumpGrid& grid_;
    Frontier& frontier_;
    level::Cell goal_;
    std::int64_t work_ = 0;
};

} // namespace wits::nav
