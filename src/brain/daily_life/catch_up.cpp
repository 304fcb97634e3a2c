// How NPCs keep to their schedules while they sleep, and across a skip of the clock.
#include "brain/daily_life/need_system.hpp"
#include "brain/daily_life/schedule_system.hpp"
#include "brain/dormancy_system.hpp"
#include "brain/smart_objects/smart_object_system.hpp"

namespace wits::brain {
namespace {

/// Each step looks at this many sleeping NPCs, however many there are.
constexpr std::size_t sleepersPerStep = 16;

} // namespace

bool ScheduleSystem::canBeMoved(Slot slot) const {
    const motion::AgentParams body = services_.motion.paramsOf(slot);
    return !scheduleOf(slot).empty() && brains_.brains.find(slot)->active && !body.dead &&
           body.movedBy == Agency::wits && !sim_.entities.identity(slot).remote &&
           !services_.dormancy->isStranded(slot);
}

std::optional<ScheduleSystem::Destination> ScheduleSystem::destinationOf(Follower& row, Occurrence due, bool reserves) {
    const ScheduleEntry& entry = *due.entry;
    if (entry.use) {
        const auto place = services_.objects->findPlace(
            row.slot, {.tag = entry.use, .within = entry.within, .adopts = true}, reserves);
        if (place) return Destination{place->position, place->yaw};
    }
    const Character& character = brains_.character(row.slot);
    Destination destination{character.home, character.homeYaw};
    if (const PatrolState route(entry.route.value_or(Route{})); !route.waypoints.empty()) {
        const std::uint64_t pick = hashCombine(sim_.seedOf(row.slot), static_cast<std::uint64_t>(due.since));
        destination.position = route.waypoints[static_cast<std::size_t>(pick % route.waypoints.size())].position;
    }
    return services_.motion.canReach(row.slot, destination.position) ? std::optional(destination) : std::nullopt;
}

void ScheduleSystem::moveTo(Follower& row, Occurrence due, std::optional<Destination> destination) {
    row.takeUp(due.since);
    row.route = {};
    row.placed = true;
    if (!destination) return;
    services_.motion.teleport(row.slot, destination->position);
    services_.motion.snapToGround(row.slot);
    services_.motion.liftAboveTerrain(row.slot);
    sim_.entities.pose(row.slot).yaw = wrapAngle(destination->yaw);
    services_.combat.invalidateIndex();
}

/// The NPC counts as having used the objects of the entries that it has missed, up to a day back.
void ScheduleSystem::catchUpNeeds(Follower& row) {
    const std::int64_t now = clockNow();
    const auto from = static_cast<std::int64_t>(std::exchange(row.caughtUpTo, static_cast<double>(now)));
    for (std::int64_t time = std::max(from, now - secondsPerDay); time < now;) {
        const ScheduleEntry& entry = *occurrenceAt(row.slot, time).entry;
        time = occurrenceAfter(row.slot, time).since;
        if (!entry.use || time > now) continue;
        if (services_.objects->usualObject(row.slot, entry.use) == nullptr)
            services_.objects->findPlace(row.slot, {.tag = entry.use, .within = entry.within, .adopts = true}, false);
        if (const SmartObjectSystem::Object* object = services_.objects->usualObject(row.slot, entry.use))
            needs_.satisfy(row.slot, *object->settings, static_cast<double>(time));
    }
}

/// An NPC that has slept too briefly to have walked to its place stays where it is.
void ScheduleSystem::wake(Follower& row) {
    catchUpNeeds(row);
    const Occurrence due = occurrenceAt(row.slot, clockNow());
    const double reach = (sim_.now().inSeconds() - row.stoppedAt.inSeconds()) *
                         brains_.brains.find(row.slot)->resolved->preset.move.walk;
    if (reach < 1) return;
    const std::optional<Destination> destination = destinationOf(row, due, true);
    if (destination && length(destination->position - sim_.entities.position(row.slot)) <= reach)
        moveTo(row, due, destination);
}

void ScheduleSystem::onActivity(Slot slot, Activity activity) {
    Follower* row = rows_.find(slot);
    if (row == nullptr || activity.remote || std::exchange(row->asleep, activity.asleep) == activity.asleep) return;
    if (activity.asleep) {
        row->placed = false;
        row->stoppedAt = sim_.now();
        row->caughtUpTo = sim_.dayClock.secondsAt(sim_.now());
    } else if (canBeMoved(slot)) {
        wake(*row);
    }
}

/// Keeps each sleeping NPC at the place of its entry, so that a player who goes there finds it. One whose place is near
/// a player is woken to walk there instead, so that it does not appear from nowhere.
void ScheduleSystem::visitSleepers() {
    const std::span<const Follower> sleepers = rows_.dormant();
    for (std::size_t visit = 0; visit < std::min(sleepersPerStep, sleepers.size()); ++visit) {
        const auto index = static_cast<std::size_t>((sim_.clock.steps * sleepersPerStep + visit) % sleepers.size());
        Follower& row = *rows_.find(sleepers[index].slot);
        const Occurrence due = occurrenceAt(row.slot, clockNow());
        if ((row.placed && row.since == due.since) || !canBeMoved(row.slot)) continue;
        const std::optional<Destination> destination = destinationOf(row, due, false);
        if (destination && services_.dormancy->isAwakeAt(destination->position)) {
            row.stoppedAt = sim_.now();
            services_.dormancy->wake(row.slot);
        } else {
            moveTo(row, due, destination);
            services_.dormancy->recheck(row.slot);
        }
    }
}

void ScheduleSystem::onClockSet(bool skipped) {
    if (!skipped) return;
    // Every NPC gives up its slot before any takes a new one.
    for (Follower& row : rows_) {
        if (!canBeMoved(row.slot)) continue;
        if (!row.asleep) row.caughtUpTo = std::max(row.caughtUpTo, static_cast<double>(row.since));
        brains_.suspend(row.slot, sim_.now());
        services_.objects->abandon(row.slot);
    }
    for (Follower& row : rows_) {
        if (!canBeMoved(row.slot)) continue;
        catchUpNeeds(row);
        const Occurrence due = occurrenceAt(row.slot, clockNow());
        moveTo(row, due, destinationOf(row, due, !row.asleep));
        row.stoppedAt = distantPast;
        services_.dormancy->recheck(row.slot);
    }
}

} // namespace wits::brain
