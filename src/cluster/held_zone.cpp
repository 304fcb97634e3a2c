#include "cluster/held_zone.hpp"

namespace wits::cluster {
namespace {

using Lane = JobLanes::Lane;

constexpr Duration checkpointInterval = Duration::seconds(4);
/// A server that runs alone takes checkpoints only to unload zones and to trim its transfers.
constexpr Duration loneCheckpointInterval = Duration::seconds(60);
/// A zone waits for its checkpoint rather than run further ahead of it, which bounds what a crash can lose.
constexpr Duration maxUnsaved = Duration::seconds(5);
constexpr Duration unloadDelay = Duration::seconds(10);
constexpr Duration trimInterval = Duration::seconds(10);

} // namespace

HeldZone::HeldZone(ServerContext& server, ZoneId id)
    : server_(server), id_(id),
      store_(std::make_shared<ZoneStore>(server.broker, server.project.layout(), id, server.options.name)) {}

template <class Work, class Done>
void HeldZone::run(Lane lane, const Work& work, const Done& done) {
    server_.jobs.add(lane,
                     [self = weak_from_this(), store = store_, work = work, done = done]() -> JobLanes::Completion {
                         if (self.expired()) return {};
                         std::shared_ptr<decltype(work(*store))> result;
                         try {
                             result = std::make_shared<decltype(work(*store))>(work(*store));
                         } catch (const LeaseLost&) {
                             result = nullptr;
                         }
                         return [self, result, done] {
                             const std::shared_ptr<HeldZone> held = self.lock();
                             if (!held || held->ended_) return;
                             if (result) done(std::move(*result));
                             if (!result) held->onLeaseLost();
                         };
                     });
}

void HeldZone::log(const char* level, const char* event, Json details) const {
    details.set("zone", server_.project.layout()[id_].name);
    details.set("token", lease_.token);
    server_.log(level, event, details);
}

void HeldZone::onLeaseLost() {
    ended_ = true;
    if (lease_.token == 0) return; // Another server's claim came first.
    ++server_.counters.leasesLost;
    log("warning", "leaseLost");
}

/// The zone stays claimed and untouched, so that its data can be rescued and no other server fails on it too.
void HeldZone::fail(const Diagnostics& problems) {
    failed_ = true;
    running_.reset();
    log("error", "zoneFailed",
        Json::object({{"message", problems.begin()->message +
                                      "; the stored zone is left as it is, and a new --cluster starts a new world"}}));
}

void HeldZone::claim() {
    confirmedAt_ = server_.lapses;
    run(
        Lane::loading, [](ZoneStore& store) { return store.claim(); },
        [this](ZoneStore::Claim claim) { onClaimed(std::move(claim)); });
}

void HeldZone::onClaimed(ZoneStore::Claim claim) {
    lease_ = std::move(claim.lease);
    applied_ = lease_.cursors;
    fetchedUpTo_ = applied_.arrivals;
    for (StoredTransfer& transfer : claim.backlog) {
        if (transfer.to == id_) fetchedUpTo_ = transfer.sequence;
        if (transfer.from == id_) untrimmed_[transfer.to] = transfer.sequence;
        backlog_.push_back(std::move(transfer));
    }
    mustLoad_ |= lease_.report.state != ZoneReport::State::asleep || lease_.report.players > 0 ||
                 !server_.project.layout().settings().sleeps || server_.options.viewedZone == id_;
    log("info", "claimed");
}

void HeldZone::confirm() {
    if (!server_.isAlive() || std::exchange(confirming_, true)) return;
    const auto work = [lapses = server_.lapses](ZoneStore& store) {
        store.confirm();
        return lapses;
    };
    run(Lane::transfers, work, [this](std::uint64_t lapses) {
        confirming_ = false;
        confirmedAt_ = lapses;
        nextFetch_ = {};
    });
}

void HeldZone::receive(ZoneMessage message) {
    constexpr std::size_t maxWaiting = 10'000;
    if (!message.isPublic && message.kind == kind::transfer) {
        nextFetch_ = {};
        return;
    }
    const bool needsZone = message.isPublic || message.kind != kind::border;
    if (leaving_ || failed_ || inbox_.size() >= maxWaiting) {
        const char* reason = failed_ ? "the zone has failed" : "the zone is busy or moving; try again";
        if (server_.isAlive()) server_.reply(message.message, Json::object({{"error", reason}}));
    } else if (needsZone || running_) {
        if (needsZone) activeAt_ = server_.now();
        mustLoad_ |= !running_;
        inbox_.push_back(std::move(message));
    }
}

void HeldZone::update() {
    if (lease_.token == 0 || ended_) return;
    if (leaving_) {
        continueLeaving();
    } else if (confirmedAt_ != server_.lapses) {
        confirm();
    } else if (server_.isAlive() && !failed_) {
        if (server_.now() >= nextFetch_ && !fetching_) fetchArrivals();
        applyBacklog();
        if (running_) step();
        if (!running_ && !failed_ && (mustLoad_ || !backlog_.empty()) && !loading_) load();
    }
}

void HeldZone::load() {
    loading_ = true;
    const std::uint64_t tenure = hashCombine(lease_.token, ++loads_);
    const auto work = [&server = server_, id = id_, lease = lease_,
                       tenure](ZoneStore& store) -> zones::Project::ZoneResult {
        const auto lostTenures =
            static_cast<std::uint64_t>(lease.token - std::max<std::int64_t>(1, lease.report.token));
        if (lease.checkpoint.empty()) return server.project.build(id, tenure, lostTenures);
        if (const std::optional<Bytes> file = server.broker.getObject(lease.checkpoint))
            return server.project.restore(id, *file, tenure, lostTenures);
        store.confirm(); // A later holder may have replaced the checkpoint.
        return makeError("its checkpoint " + inQuotes(lease.checkpoint) + " is missing or damaged");
    };
    run(Lane::loading, work, [this](zones::Project::ZoneResult zone) {
        loading_ = mustLoad_ = false;
        changed_ = lease_.checkpoint.empty();
        if (changed_) server_.builtAt = server_.now();
        if (!zone && changed_) throw std::runtime_error(zone.diagnostics().text()); // The scene itself is wrong.
        if (!zone) fail(zone.diagnostics());
        if (!zone || leaving_) return;
        const double idle = server_.wallTime() - (changed_ ? server_.createdAt : lease_.savedAt);
        (*zone)->addIdleTime(Duration::seconds(std::clamp(idle, 0.0, 1e8)));
        running_ = std::make_unique<RunningZone>(server_, id_, lease_.token, *std::move(zone));
        log("info", "loaded", Json::object({{"t", running_->zone().world().now().inSeconds()}}));
    });
}

void HeldZone::fetchArrivals() {
    // The sender says when there is a transfer. Asking anyway makes up for a message that was lost.
    nextFetch_ = server_.now() + Duration::seconds(running_ ? 1 : 5);
    fetching_ = true;
    const auto work = [after = fetchedUpTo_](const ZoneStore& store) { return store.arrivalsAfter(after); };
    run(Lane::transfers, work, [this](std::vector<StoredTransfer> arrivals) {
        fetching_ = false;
        if (!arrivals.empty()) fetchedUpTo_ = arrivals.back().sequence;
        std::ranges::move(arrivals, std::back_inserter(backlog_));
    });
}

void HeldZone::applyBacklog() {
    for (; !backlog_.empty() && (running_ || backlog_.front().characters.empty()); backlog_.pop_front()) {
        const auto& [sequence, from, to, characters] = backlog_.front();
        if (!characters.empty()) {
            zones::Zone& zone = running_->zone();
            const Result<> result =
                to == id_ ? zone.arrive(from, asBytes(characters)) : zone.repeatDeparture(to, asBytes(characters));
            if (!result) {
                fail(result.diagnostics());
                return;
            }
            server_.counters.transfersReceived += to == id_ ? 1 : 0;
            changed_ = true;
            activeAt_ = server_.now();
        }
        (to == id_ ? applied_.arrivals : applied_.departures) = sequence;
    }
}

void HeldZone::step() {
    const bool isSaveDue = changed_ && !saving_ && server_.now() >= nextCheckpoint_;
    const bool isSending = transfersConfirmed_ != transfersStarted_;
    if (isSaveDue && !isSending && running_->hasStepped()) checkpoint();
    if (server_.broker.isShared() && unsaved_ + server_.options.step > maxUnsaved) return;

    for (const ZoneMessage& message : std::exchange(inbox_, {})) changed_ |= running_->handle(message);
    running_->step(!(isSaveDue && isSending));
    sendTransfers();
    if (running_->zone().isAwake() || running_->isViewed()) {
        unsaved_ += server_.options.step;
        changed_ = true;
        activeAt_ = server_.now();
    } else if (!changed_ && !saving_ && server_.now() >= activeAt_ + unloadDelay) {
        running_.reset();
        log("info", "unloaded");
    }
}

void HeldZone::sendTransfers() {
    for (zones::Parcel& parcel : running_->zone().takeTransfers()) {
        changed_ = true;
        const ZoneId to = parcel.to;
        const auto work = [to, number = ++transfersStarted_, bytes = std::move(parcel.bytes)](ZoneStore& store) {
            return store.send(to, number, asText(bytes));
        };
        run(Lane::transfers, work, [this, to](std::int64_t sequence) {
            ++transfersConfirmed_;
            ++server_.counters.transfersSent;
            applied_.departures = untrimmed_[to] = sequence;
            server_.outbox.emplace_back(to, peerMessage(server_, kind::transfer, id_, lease_.token, to));
        });
    }
}

void HeldZone::checkpoint() {
    saving_ = true;
    changed_ = false;
    nextCheckpoint_ = server_.now() + (server_.broker.isShared() ? checkpointInterval : loneCheckpointInterval);
    Lease next = lease_;
    next.savedAt = server_.wallTime();
    next.cursors = applied_;
    next.report = report();
    const auto saved = std::make_shared<zones::Checkpoint>(running_->zone().save());
    ++server_.counters.checkpoints;
    server_.counters.checkpointBytes += saved->back().size();
    const auto work = [next, saved](ZoneStore& store) { return store.commit(next, *saved); };
    run(Lane::checkpoints, work, [this, covered = unsaved_, sent = untrimmed_](Lease stored) {
        saving_ = false;
        lease_ = std::move(stored);
        unsaved_ = unsaved_ - covered;
        if (!sent.empty() && server_.now() >= nextTrim_ && !leaving_) trim(sent);
    });
}

void HeldZone::trim(const ZoneStore::Sent& checkpointed) {
    nextTrim_ = server_.now() + trimInterval;
    const auto work = [checkpointed](ZoneStore& store) { return store.trim(checkpointed); };
    run(Lane::checkpoints, work, [this, checkpointed](const ZoneStore::Sent& behind) {
        for (const auto& [to, sequence] : checkpointed) {
            if (!behind.contains(to) && untrimmed_[to] == sequence) untrimmed_.erase(to);
        }
    });
}

void HeldZone::continueLeaving() {
    if (saving_ || transfersConfirmed_ != transfersStarted_) return;
    if (running_ && changed_ && running_->hasStepped()) {
        checkpoint();
        return;
    }
    saving_ = true;
    const auto work = [](ZoneStore& store) {
        store.release();
        return Done{};
    };
    run(Lane::checkpoints, work, [this](Done /*released*/) {
        ended_ = true;
        log("info", "released");
    });
}

ZoneReport HeldZone::report() const {
    ZoneReport report = lease_.report;
    report.zone = static_cast<int>(id_);
    report.token = lease_.token;
    report.load = 0;
    if (running_) {
        running_->describe(report);
    } else if (failed_ || mustLoad_ || loading_) {
        report.state = failed_ ? ZoneReport::State::failed : ZoneReport::State::loading;
    }
    return report;
}

} // namespace wits::cluster
