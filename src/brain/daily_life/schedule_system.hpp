#pragma once

#include "brain/brain_system.hpp"

namespace wits::brain {

/// Takes NPCs through their presets' schedules.
///
/// An awake NPC follows its schedule from a node. A sleeping one, or any after a skip of the clock, is moved to where
/// the schedule says. Clock times are in seconds from the first midnight.
class ScheduleSystem final : public System {
public:
    ScheduleSystem(BrainServices& services, BrainSystem& brains, NeedSystem& needs);

    // For AI ticks. See the functions of `Mind`.
    Status follow(MindImpl& tick, float speed);
    [[nodiscard]] Symbol activityOf(Slot slot) const;
    /// Returns whether the NPC's schedule keeps it from its needs and from conversations.
    [[nodiscard]] bool isStrict(Slot slot) const;
    /// Stops what `owner` has started, if it follows the schedule.
    void leave(Slot slot, motion::RequestOwner owner) {
        if (Follower* row = rows_.find(slot); row != nullptr && row->owner == owner) stop(*row);
    }

    [[nodiscard]] bool hasAny() const { return !rows_.empty(); }

    void run(Phase phase) override;
    void rebuild(EntitySpec& spec) override;
    void onDefinitionsChanged() override;
    void onClockSet(bool skipped) override;
    void onActivity(Slot slot, Activity activity) override;
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;

private:
    static constexpr std::int64_t notStarted = -(std::int64_t{1} << 60);

    struct Follower {
        Slot slot = noSlot;
        /// The node that follows the schedule.
        motion::RequestOwner owner = motion::noOwner;
        /// The clock time at which the entry that the NPC follows began.
        std::int64_t since = notStarted;
        /// A cache of that entry and of the time at which the next begins. It is not saved, and may be null.
        const ScheduleEntry* entry = nullptr;
        std::int64_t until = 0;
        /// When the NPC turns to the entry that has just become due.
        Duration leavesAt = never;
        /// When it looks for an object again, after finding none.
        Duration retryAt = distantPast;
        /// Until when the entry's tree keeps running without another tick of `owner`.
        Duration treeUntil = distantPast;
        bool asleep = false;
        /// Whether the sleeping NPC has been moved to the place of its entry.
        bool placed = false;
        /// The world time since which the sleeping NPC could have been walking.
        Duration stoppedAt;
        /// The clock time up to which its needs account for its schedule.
        double caughtUpTo = 0;
        PatrolState route;

        void takeUp(std::int64_t start) {
            since = start;
            entry = nullptr;
            leavesAt = never;
            retryAt = distantPast;
        }
    };

    /// An entry on one particular day.
    struct Occurrence {
        const ScheduleEntry* entry;
        std::int64_t since;
    };

    static void listColumns(Columns<Follower>& columns);
    [[nodiscard]] std::int64_t clockNow() const { return sim_.dayClock.wholeSecondsAt(sim_.now()); }
    [[nodiscard]] std::span<const ScheduleEntry> scheduleOf(Slot slot) const;
    /// These need a schedule with an entry. They return the last to begin at or before `time`, and the first after it.
    [[nodiscard]] Occurrence occurrenceAt(Slot slot, std::int64_t time) const;
    [[nodiscard]] Occurrence occurrenceAfter(Slot slot, std::int64_t time) const;
    [[nodiscard]] Symbol labelOf(const ScheduleEntry& entry) const;

    // Following: schedule_system.cpp
    void advance(MindImpl& tick, Follower& row);
    [[nodiscard]] Duration delayFor(Slot slot, Occurrence due) const;
    Status useObject(MindImpl& tick, Follower& row, const ScheduleEntry& entry, float speed);
    void walkRoute(MindImpl& tick, Follower& row, const Route& route, float speed);
    void stop(Follower& row) const;
    void runTrees();

    // Keeping time while asleep: catch_up.cpp
    struct Destination {
        Vec3 position;
        float yaw = 0;
    };
    [[nodiscard]] bool canBeMoved(Slot slot) const;
    std::optional<Destination> destinationOf(Follower& row, Occurrence due, bool reserves);
    void moveTo(Follower& row, Occurrence due, std::optional<Destination> destination);
    void catchUpNeeds(Follower& row);
    void wake(Follower& row);
    void visitSleepers();

    BrainServices& services_;
    SimContext& sim_;
    BrainSystem& brains_;
    NeedSystem& needs_;
    ComponentPool<Follower> rows_{*this, {.tag = "schedules", .dormant = Dormant::whileAsleep}, listColumns};
    /// The NPCs whose entry's tree is to be ticked in this step.
    std::vector<Slot> dueTrees_;
    JobOutput<Slot> dueTreeOutput_{sim_.jobs, dueTrees_};
    Symbol bedTag_ = "bed";
    Symbol routeLabel_ = "route";
    Symbol treeLabel_ = "tree";
};

} // namespace wits::brain
