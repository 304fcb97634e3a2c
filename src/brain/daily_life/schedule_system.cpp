// How an awake NPC follows its schedule.
#include "brain/daily_life/schedule_system.hpp"

#include "brain/smart_objects/smart_object_system.hpp"
#include "core/sort.hpp"
#include "logic/program.hpp"

#include <fmt/format.h>

namespace wits::brain {
namespace {

/// An NPC sets off up to this many clock seconds late.
constexpr std::int64_t maxLateness = 900;
/// The longest delay in world time, for a clock that is slow or stopped.
constexpr double maxDelaySeconds = 15;
constexpr Duration retryInterval = Duration::seconds(3);

} // namespace

ScheduleSystem::ScheduleSystem(BrainServices& services, BrainSystem& brains, NeedSystem& needs)
    : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), brains_(brains),
      needs_(needs) {
    services.schedules = this;
}

std::span<const ScheduleEntry> ScheduleSystem::scheduleOf(Slot slot) const {
    const Brain* brain = rows_.has(slot) ? brains_.brains.find(slot) : nullptr;
    return brain != nullptr ? brain->resolved->preset.schedule : std::span<const ScheduleEntry>();
}

ScheduleSystem::Occurrence ScheduleSystem::occurrenceAt(Slot slot, std::int64_t time) const {
    Occurrence latest{nullptr, INT64_MIN};
    for (const ScheduleEntry& entry : scheduleOf(slot)) {
        const std::int64_t since = time - secondOfDay(time - secondsOfHours(entry.at));
        if (since > latest.since) latest = {&entry, since};
    }
    return latest;
}

ScheduleSystem::Occurrence ScheduleSystem::occurrenceAfter(Slot slot, std::int64_t time) const {
    Occurrence next{nullptr, INT64_MAX};
    for (const ScheduleEntry& entry : scheduleOf(slot)) {
        const std::int64_t since = time + 1 + secondOfDay(secondsOfHours(entry.at) - time - 1);
        if (since < next.since) next = {&entry, since};
    }
    return next;
}

Symbol ScheduleSystem::labelOf(const ScheduleEntry& entry) const {
    if (entry.label || entry.use) return entry.label ? entry.label : entry.use;
    return entry.route ? routeLabel_ : (entry.tree.empty() ? Symbol() : treeLabel_);
}

Symbol ScheduleSystem::activityOf(Slot slot) const {
    const Follower* row = rows_.find(slot);
    if (row != nullptr && row->entry != nullptr) return labelOf(*row->entry);
    if (row == nullptr || scheduleOf(slot).empty()) return {};
    return labelOf(*occurrenceAt(slot, row->since != notStarted ? row->since : clockNow()).entry);
}

bool ScheduleSystem::isStrict(Slot slot) const {
    if (scheduleOf(slot).empty()) return false;
    const auto isStrictAt = [&](std::int64_t time) {
        const ScheduleEntry& entry = *occurrenceAt(slot, time).entry;
        return entry.strict.value_or(entry.use == bedTag_);
    };
    const Follower& row = *rows_.find(slot);
    return isStrictAt(clockNow()) || (row.owner != motion::noOwner && isStrictAt(row.since));
}

Duration ScheduleSystem::delayFor(Slot slot, Occurrence due) const {
    const std::int64_t window = std::min(maxLateness, (occurrenceAfter(slot, due.since).since - due.since) / 4);
    const double fraction = hashToUnit(hashCombine(sim_.seedOf(slot), static_cast<std::uint64_t>(due.since)));
    const double dayLength = sim_.dayClock.dayLength.inSeconds();
    const double seconds = dayLength > 0 ? static_cast<double>(window) * dayLength / secondsPerDay : maxDelaySeconds;
    return clockNow() - due.since >= window ? Duration{}
                                            : Duration::seconds(fraction * std::min(seconds, maxDelaySeconds));
}

void ScheduleSystem::advance(MindImpl& tick, Follower& row) {
    const std::int64_t now = clockNow();
    const bool isCurrent = row.entry != nullptr && now >= row.since && now < row.until;
    const Occurrence due = isCurrent ? Occurrence{row.entry, row.since} : occurrenceAt(row.slot, now);
    // A game that owns the clock may turn it back a little, which must not bring the last entry back.
    if (due.since <= row.since && static_cast<double>(row.since - now) < DayClock::minSkip) {
        row.leavesAt = never;
        return;
    }
    if (row.leavesAt == never) row.leavesAt = sim_.now() + delayFor(row.slot, due);
    // A clock that the game moves in jumps may pass the whole window at once.
    if (sim_.now() < row.leavesAt && now - due.since < maxLateness) return;
    services_.objects->finishHolding(tick);
    row.takeUp(due.since);
}

Status ScheduleSystem::follow(MindImpl& tick, float speed) {
    // A tree that the schedule or its object runs must not follow the schedule in turn.
    if (!rows_.has(tick.slot) || tick.controller == Controller::schedule || tick.controller == Controller::object)
        return Status::failure;
    Follower& row = *rows_.find(tick.slot);
    advance(tick, row);
    if (row.since == notStarted) return Status::running;
    if (row.entry == nullptr) {
        row.entry = occurrenceAt(row.slot, row.since).entry;
        row.until = occurrenceAfter(row.slot, row.since).since;
    }
    const ScheduleEntry& entry = *row.entry;
    Status status = Status::running;
    if (!entry.use) tick.mind.stopUsing();
    if (entry.use) {
        status = useObject(tick, row, entry, speed);
    } else if (entry.route) {
        walkRoute(tick, row, *entry.route, speed);
    } else if (!entry.tree.empty()) {
        row.treeUntil = tick.leaseEnd();
        dueTreeOutput_.push(row.slot);
    } else {
        status = Status::failure;
    }
    row.owner = status == Status::running ? tick.requestOwner() : motion::noOwner;
    return status;
}

Status ScheduleSystem::useObject(MindImpl& tick, Follower& row, const ScheduleEntry& entry, float speed) {
    if (sim_.now() < row.retryAt) return Status::failure;
    SmartObjectSystem& objects = *services_.objects;
    const SmartObjectSystem::Wanted wanted{.tag = entry.use, .within = entry.within, .holds = true, .adopts = true};
    // Another node's use ends once this node has reported that it runs.
    const bool waits = objects.isBusy(row.slot) && !objects.isUsing(row.slot, tick.requestOwner());
    if ((waits ? objects.claim(tick, wanted) : objects.use(tick, wanted, speed)) != Status::failure)
        return Status::running;
    row.retryAt = sim_.now() + retryInterval;
    return Status::failure;
}

void ScheduleSystem::walkRoute(MindImpl& tick, Follower& row, const Route& route, float speed) {
    if (row.route.waypoints.empty()) {
        row.route = PatrolState(route);
        row.route.rejoin(services_.motion, row.slot, tick.mind.position());
    }
    tick.mind.faceAhead();
    if (speed > 0)
        row.route.walk(services_.motion, row.slot, sim_.now(), tick.mind.preset().patrol.wait,
                       {.speed = speed, .arriveRadius = 0.3F}, tick.requestOwner());
}

void ScheduleSystem::stop(Follower& row) const {
    row.owner = motion::noOwner;
    row.route = {};
    row.treeUntil = distantPast;
    services_.objects->interruptAll(row.slot, Controller::schedule);
}

void ScheduleSystem::runTrees() {
    const SparseSet<BehaviorSlot>& trees = brains_.scheduleTrees();
    const auto treeOf = [&](Slot slot) -> const std::string& {
        return occurrenceAt(slot, rows_.find(slot)->since).entry->tree;
    };
    for (std::size_t index = trees.size(); index-- > 0;) {
        const BehaviorSlot& tree = trees.row(index);
        if (sim_.entities.identity(tree.slot).remote) continue;
        if (scheduleOf(tree.slot).empty() || rows_.find(tree.slot)->treeUntil <= sim_.now() ||
            treeOf(tree.slot) != tree.runner.behavior()->name)
            brains_.stopSideTree(tree.slot, Controller::schedule);
    }
    stableSortBy(dueTrees_, [&](Slot slot) { return sim_.entities.id(slot); });
    for (const Slot slot : dueTrees_) {
        if (scheduleOf(slot).empty() || rows_.find(slot)->treeUntil <= sim_.now()) continue;
        if (!trees.has(slot)) brains_.startSideTree(slot, Controller::schedule, treeOf(slot));
        brains_.tickSideTree(slot, Controller::schedule);
    }
    dueTrees_.clear();
}

void ScheduleSystem::run(Phase phase) {
    if (phase == Phase::plan) visitSleepers();
    if (phase == Phase::think || (phase == Phase::endOfStep && !dueTrees_.empty())) runTrees();
}

void ScheduleSystem::rebuild(EntitySpec& spec) {
    if (!spec.brain || spec.brain->preset->schedule.empty()) {
        rows_.remove(spec.slot);
    } else {
        rows_.ensure(spec.slot).entry = nullptr;
    }
}

void ScheduleSystem::onDefinitionsChanged() {
    for (Follower& row : rows_) row.route = {};
}

void ScheduleSystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    if (scheduleOf(slot).empty()) return;
    const auto add = [&](const char* key, Occurrence occurrence, std::string_view note) {
        const Symbol label = labelOf(*occurrence.entry);
        values.push_back(
            {key,
             fmt::format("{} {}{}", formatTimeOfDay(occurrence.entry->at), label ? label.text() : "free time", note),
             "Schedule"});
    };
    add("now", occurrenceAt(slot, clockNow()), sim_.now() < rows_.find(slot)->retryAt ? ", but no object is free" : "");
    add("next", occurrenceAfter(slot, clockNow()), "");
}

void ScheduleSystem::listColumns(Columns<Follower>& columns) {
    columns.add("owner", &Follower::owner);
    columns.add("since", &Follower::since, ValidRange{static_cast<double>(notStarted), DayClock::validSeconds.max});
    columns.addTimestamp("leavesAt", &Follower::leavesAt);
    columns.addTimestamp("retryAt", &Follower::retryAt);
    columns.addTimestamp("treeUntil", &Follower::treeUntil);
    columns.add("asleep", &Follower::asleep);
    columns.add("placed", &Follower::placed);
    columns.addTimestamp("stoppedAt", &Follower::stoppedAt);
    columns.add("caughtUpTo", &Follower::caughtUpTo, DayClock::validSeconds);
    columns.add("route", &Follower::route);
}

} // namespace wits::brain
