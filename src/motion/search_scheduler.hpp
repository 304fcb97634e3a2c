#pragma once

#include "motion/nav_agent.hpp"
#include "nav/nav_provider.hpp"

namespace wits::motion {

/// Shares a budget of pathfinding work between agents, with a two-level feedback queue.
///
/// A new request gets one time slice, in the order of arrival. A search that needs more joins the long searches, which
/// take slices in turn. New requests and long searches get equal shares of the budget while both are waiting, so a few
/// expensive searches cannot delay everyone else. Only a few searches are suspended at once, to bound their memory; the
/// other long ones wait, and then start again.
class SearchScheduler {
public:
    /// A search, and the request that it started with. The agent may have moved since, and so may its goal.
    struct Search {
        Slot slot = noSlot;
        Vec3 from;
        Vec3 to;
        float radius = 0;
        /// Whether the level has changed since the search started, so that its result may be out of date.
        bool levelChanged = false;
        /// How often the search has started again. This is limited, so that constant change cannot starve it.
        std::uint8_t restarts = 0;
        /// The work that it has had in this step. It is not saved.
        std::int64_t workThisStep = 0;
        std::unique_ptr<nav::PathSearch> state;
    };

    /// The source of requests and the receiver of results.
    class Client {
    public:
        Client() = default;
        Client(const Client&) = delete;
        Client& operator=(const Client&) = delete;
        virtual ~Client() = default;

        /// Removes the oldest new request from the queue and returns its agent, or returns null.
        virtual NavAgent* takeRequest() = 0;
        /// Returns the agent if it still wants a path, or else null.
        virtual NavAgent* waitingAgent(Slot slot) = 0;
        /// Returns where the agent's path must start.
        [[nodiscard]] virtual Vec3 startOf(const NavAgent& agent) const = 0;
        /// Takes a finished search's result, and returns the work that this took.
        virtual std::int64_t deliver(NavAgent& agent, const Search& search, nav::PathResult& path) = 0;
    };

    SearchScheduler(Client& client, nav::NavProvider& nav);

    /// Returns the work that a search gets at a time.
    static std::int64_t sliceOf(std::int64_t perSearch) { return std::max<std::int64_t>(1, perSearch / 8); }

    /// Spends up to `total` units of work, of which one search gets at most `perSearch`. Returns how many searches
    /// finished.
    std::size_t run(std::int64_t total, std::int64_t perSearch);

    /// Returns how many agents wait for a long search.
    [[nodiscard]] std::size_t waiting() const { return suspended_.size() + deferred_.size(); }
    /// Returns whether earlier steps have left neither a search nor a debt of work.
    [[nodiscard]] bool isIdle() const { return waiting() == 0 && debt_ == 0; }
    template <class Visit>
    void forEachWaiting(Visit visit) const {
        for (const Search& search : suspended_) visit(search.slot);
        for (const Slot slot : deferred_) visit(slot);
    }
    /// Drops the long searches of the agents for which `shouldDrop(slot)` is true.
    template <class ShouldDrop>
    void dropIf(ShouldDrop shouldDrop) {
        for (Search& search : suspended_) {
            if (shouldDrop(search.slot)) recycle(search);
        }
        std::erase_if(suspended_, [](const Search& search) { return !search.state; });
        std::erase_if(deferred_, shouldDrop);
    }
    void noteLevelChanged();

    /// `debtTag` names the column of work that has been spent beyond the budget.
    void serialize(Archive& archive, std::string_view tag, std::string_view debtTag);

private:
    Search makeSearch(const NavAgent& agent);
    std::unique_ptr<nav::PathSearch> makeState();
    void restart(Search& search, const NavAgent& agent);
    void recycle(Search& search) { spare_.push_back(std::move(search.state)); }
    /// Fills the free places among the suspended searches from those that are deferred.
    void promoteDeferred();
    /// Gives the first suspended search a slice, and returns the work that it took.
    std::int64_t resumeNext(std::int64_t slice);
    /// Gives a search a slice, and then delivers, suspends or defers it. Returns the work that this took.
    std::int64_t runSlice(Search search, NavAgent& agent, std::int64_t slice);

    Client& client_;
    nav::NavProvider& nav_;
    /// In the order of their next slices.
    std::vector<Search> suspended_;
    std::vector<Slot> deferred_;
    /// Work that the last slice of a step did beyond the budget. The next steps pay it off.
    std::int64_t debt_ = 0;

    std::size_t finished_ = 0;
    nav::PathResult path_;
    std::vector<std::unique_ptr<nav::PathSearch>> spare_;
};

void serialize(Columns<SearchScheduler::Search>& columns);

} // namespace wits::motion
