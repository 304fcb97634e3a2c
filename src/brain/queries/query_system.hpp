#pragma once

#include "brain/brain_system.hpp"
#include "brain/queries/point_claims.hpp"
#include "brain/queries/point_search.hpp"

namespace wits::brain {

/// Runs the NPCs' position queries under a shared budget.
///
/// Brains tick in parallel, so a tick only asks a query and reads its own answers. After the ticks, the system searches
/// for one query at a time, oldest first, and so each search sees the claims of those before it.
class QuerySystem final : public System {
public:
    /// A query that has been answered. The debug view shows it for a while.
    struct Answered {
        Slot slot = noSlot;
        Duration time;
        QueryPlan plan;
        bool found = false;
        Vec3 point;
    };

    QuerySystem(BrainServices& services, BrainSystem& brains, PointClaims& claims);

    /// See `Mind::query`.
    QueryResult ask(const MindImpl& tick, const PositionQuery& query, bool claim);
    /// Drops the queries of a node that has finished or been aborted.
    void cancel(Slot slot, motion::RequestOwner owner) {
        if (askers_.has(slot)) cancelJobs(*askers_.find(slot), owner);
    }
    /// See `World::runQuery`.
    std::vector<QueryPoint> runNow(Slot slot, const PositionQuery& query, bool all);
    /// Tests all the points of an NPC's last query again.
    std::vector<QueryPoint> explainLast(Slot slot);

    [[nodiscard]] const Answered* lastOf(Slot slot) const { return answered_.find(slot); }
    [[nodiscard]] const PointClaims& claims() const { return claims_; }
    /// Returns the current job's storage for a search that is done in one call.
    PointSearch& scratchSearch() { return scratch_[JobScheduler::current()]; }

    void run(Phase phase) override;
    void onDeath(Slot slot) override { forget(slot); }
    void onSleepChanged(Slot slot) override { forget(slot); }
    void serialize(Archive& archive, SerializeScope scope) override;

private:
    struct Job {
        motion::RequestOwner owner = motion::noOwner;
        std::uint64_t key = 0;
        Duration askedAt;
        /// The job is dropped at this time, unless it is asked again.
        Duration until;
        bool claims = false;
        Status status = Status::running;
        Vec3 point;
        /// Whether `search_` holds its points.
        bool started = false;
        QueryPlan plan;
    };
    friend void serialize(Columns<Job>& columns);

    struct Asker {
        Slot slot = noSlot;
        std::vector<Job> jobs;
    };

    /// A job that waits for its turn.
    struct Waiting {
        Duration askedAt;
        Entity entity;
        std::size_t index = 0;

        friend auto operator<=>(const Waiting&, const Waiting&) = default;
    };

    static void cancelJobs(Asker& asker, motion::RequestOwner owner);
    static void listAnsweredColumns(Columns<Answered>& columns);
    void forget(Slot slot);
    /// Returns the context of an NPC that has a `Character`.
    MindImpl contextOf(Slot slot);
    void admitRequests();
    /// Drops what has lapsed, and fills `queue_`.
    void listWaitingJobs();
    /// Works on a job, and returns the work that it has done.
    std::int64_t work(Slot slot, Job& job, std::int64_t budget);

    BrainServices& services_;
    SimContext& sim_;
    BrainSystem& brains_;
    PointClaims& claims_;
    ComponentPool<Asker> askers_{
        *this, {"queries"}, [](Columns<Asker>& columns) { columns.add("jobs", &Asker::jobs); }};
    ComponentPool<Answered> answered_{*this, {"answeredQueries"}, listAnsweredColumns};

    /// The search that has been suspended, and its NPC. That is null if there is none.
    PointSearch search_;
    Entity searchingFor_;

    std::vector<std::pair<Entity, Job>> requests_;
    JobOutput<std::pair<Entity, Job>> requestOutput_{sim_.jobs, requests_};
    std::vector<Waiting> queue_;
    PerJob<PointSearch> scratch_;
};

} // namespace wits::brain
