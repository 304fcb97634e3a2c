#pragma once

#include "cluster/running_zone.hpp"
#include "cluster/zone_store.hpp"

namespace wits::cluster {

/// A server's tenure of one zone, from its claim until it releases or loses the lease. It keeps the zone in memory only
/// while that is awake or has something to do.
class HeldZone : public std::enable_shared_from_this<HeldZone> {
public:
    HeldZone(ServerContext& server, ZoneId id);

    void claim();
    /// Stops the zone, saves it and gives up the lease.
    void leave() { leaving_ = true; }
    void receive(ZoneMessage message);
    /// Takes one step, if the zone may run.
    void update();

    [[nodiscard]] bool hasEnded() const { return ended_; }
    [[nodiscard]] bool hasReleased() const { return ended_ && leaving_; }
    [[nodiscard]] ZoneReport report() const;
    /// Returns how long the zone has run since the state of its last stored checkpoint.
    [[nodiscard]] Duration unsavedTime() const { return unsaved_; }
    /// Returns the zone if it is in memory, or else null.
    [[nodiscard]] zones::Zone* zone() const { return running_ ? &running_->zone() : nullptr; }

private:
    /// Runs `work` with the store in a lane, and then `done` with its result, unless the tenure has ended by then.
    template <class Work, class Done>
    void run(JobLanes::Lane lane, const Work& work, const Done& done);
    void onLeaseLost();
    void fail(const Diagnostics& problems);
    void log(const char* level, const char* event, Json details = Json::object()) const;

    void onClaimed(ZoneStore::Claim claim);
    void confirm();
    void load();
    void fetchArrivals();
    /// Applies the transfers that have been read. If the zone is not in memory, it only skips the marks.
    void applyBacklog();
    void sendTransfers();
    void step();
    void checkpoint();
    void trim(const ZoneStore::Sent& checkpointed);
    void continueLeaving();

    ServerContext& server_;
    ZoneId id_;
    std::shared_ptr<ZoneStore> store_;
    /// The lease as it was last stored. Its token is 0 until the claim has succeeded.
    Lease lease_;
    /// The `ServerContext::lapses` at which the lease was last known to be held.
    std::uint64_t confirmedAt_ = 0;
    std::unique_ptr<RunningZone> running_;
    std::vector<ZoneMessage> inbox_;

    std::deque<StoredTransfer> backlog_;
    Cursors applied_;
    std::int64_t fetchedUpTo_ = 0;
    ZoneStore::Sent untrimmed_;
    std::uint64_t transfersStarted_ = 0;
    std::uint64_t transfersConfirmed_ = 0;

    Duration unsaved_;
    Duration nextFetch_;
    Duration nextCheckpoint_;
    Duration nextTrim_;
    /// When the zone last ran or was asked for something.
    Duration activeAt_ = distantPast;
    std::uint64_t loads_ = 0;
    /// Whether the zone has changed since its last checkpoint was taken.
    bool changed_ = false;
    bool mustLoad_ = false;
    bool leaving_ = false;
    bool failed_ = false;
    bool ended_ = false;
    // Which jobs are under way.
    bool confirming_ = false;
    bool loading_ = false;
    bool fetching_ = false;
    bool saving_ = false;
};

} // namespace wits::cluster
