// How `SmartObjectSystem` finds, grants and takes back slots.
#include "brain/smart_objects/smart_object_system.hpp"
#include "core/sort.hpp"

namespace wits::brain {
namespace {

/// A claim compares the paths to this many of the nearest free slots.
constexpr std::size_t maxComparedSeats = 8;

} // namespace

bool SmartObjectSystem::matches(Seat seat, const Wanted& wanted) const {
    const Object* object = find(seat.object);
    return object != nullptr && (wanted.object ? wanted.object == seat.object : object->hasTag(wanted.tag));
}

bool SmartObjectSystem::holds(Slot slot, Seat seat) const {
    const Object* object = find(seat.object);
    return object != nullptr && seat.place < object->slotCount() && holderOf(*object, seat.place) == slot;
}

bool SmartObjectSystem::mayRaiseAlarm(Slot slot) const {
    const auto isAlarm = [&](Seat seat) { return matches(seat, {alarmTag_}); };
    return !alarmed_.has(slot) && std::ranges::none_of(users_, [&](const User& other) {
        return other.slot != slot && (isAlarm(other.reserved) || isAlarm(other.used)) &&
               sim_.relation(slot, other.slot) == Relation::friendly &&
               groundDistance(sim_.entities.position(slot), sim_.entities.position(other.slot)) <
                   find(isAlarm(other.used) ? other.used.object : other.reserved.object)->settings->range;
    });
}

void SmartObjectSystem::forEachFreeSeat(Slot slot, const Wanted& wanted, FunctionRef<bool(Seat, Vec3)> visit) const {
    const senses::Sensor* sensor = services_.senses.sensors.find(slot);
    bool done = false;
    const auto visitSeats = [&](const Object& object) {
        const std::vector<Symbol>& usableBy = object.settings->usableBy;
        if (done || object.slot == slot || (!wanted.object && !object.hasTag(wanted.tag)) ||
            (!usableBy.empty() && !services_.senses.isAnyOf(slot, usableBy)) ||
            (object.hasTag(alarmTag_) && !mayRaiseAlarm(slot)))
            return;
        for (std::uint32_t place = 0; place < object.slotCount() && !done; ++place) {
            const Slot holder = holderOf(object, place);
            if (holder != noSlot && holder != slot) continue;
            const Vec3 position = placementOf(object, place).position;
            if (sensor == nullptr || sensor->territory.contains(position))
                done = visit({sim_.entities.id(object.slot), place}, position);
        }
    };
    if (!wanted.object) forEachObjectNear(sim_.entities.position(slot), wanted.within, visitSeats);
    if (const Object* object = wanted.object ? find(wanted.object) : nullptr) visitSeats(*object);
}

bool SmartObjectSystem::isAvailable(Slot slot, const Wanted& wanted) const {
    bool found = false;
    forEachFreeSeat(slot, wanted,
                    [&](Seat /*seat*/, Vec3 position) { return found = services_.motion.canReach(slot, position); });
    return found;
}

Status SmartObjectSystem::claim(MindImpl& tick, const Wanted& wanted) {
    if (objects_.empty() || !(wanted.within >= 0)) return Status::failure;
    User* user = users_.find(tick.slot);
    if (user != nullptr && user->isBusy() && matches(user->used, wanted)) return Status::success;
    if (user != nullptr && matches(user->reserved, wanted)) {
        user->reservedUntil = tick.leaseEnd();
        return Status::success;
    }
    const Wanted bounded{wanted.tag, std::min(wanted.within, worldExtent), wanted.object};
    if (!isAvailable(tick.slot, bounded)) return Status::failure;
    requestOutput_.push({tick.mind.self(), bounded, tick.leaseEnd()});
    return Status::running;
}

SmartObjectSystem::Seat SmartObjectSystem::findNearestSeat(Slot slot, const Wanted& wanted, std::int64_t& budget) {
    struct Candidate {
        float distance;
        Seat seat;
        Vec3 position;
    };
    const auto isNearer = [](const Candidate& a, const Candidate& b) {
        return std::pair(a.distance, a.seat.resource()) < std::pair(b.distance, b.seat.resource());
    };
    const Vec3 from = sim_.entities.position(slot);
    FixedVector<Candidate, maxComparedSeats> nearest;
    forEachFreeSeat(slot, wanted, [&](Seat seat, Vec3 position) {
        const Candidate candidate{length(position - from), seat, position};
        if ((!nearest.full() || isNearer(candidate, nearest.back())) && services_.motion.canReach(slot, position))
            nearest.insertSorted(candidate, isNearer);
        return false;
    });
    if (nearest.empty()) return {};
    Seat best = nearest[0].seat;
    float shortest = INFINITY;
    // No path is shorter than the straight line, so the comparison usually ends after the first.
    for (const Candidate& each : nearest) {
        if (each.distance >= shortest || nearest.size() == 1) break;
        services_.motion.nav().findPath({from, each.position, services_.motion.paramsOf(slot)}, path_,
                                        sim_.settings.routeBudget / 2);
        budget -= path_.work;
        if (path_.status == nav::PathStatus::unreachable) continue;
        float metres = groundDistance(path_.points.back(), each.position);
        for (std::size_t end = 1; end < path_.points.size(); ++end)
            metres += length(path_.points[end] - path_.points[end - 1]);
        if (metres < shortest) std::tie(best, shortest) = std::pair(each.seat, metres);
    }
    return best;
}

/// A request that the budget does not cover is dropped, and its NPC repeats it on its next tick.
void SmartObjectSystem::grantRequests() {
    constexpr std::int64_t workPerRequest = 100;
    stableSortBy(requests_, &Request::entity);
    std::int64_t budget = sim_.settings.routeBudget;
    Entity previous;
    for (const auto& [entity, wanted, until] : requests_) {
        const Slot slot = sim_.entities.find(entity);
        const User* known = users_.find(slot);
        const bool keepsAnother = known != nullptr && known->reserved.object && known->reservedUntil >= until;
        if (budget <= 0 || slot == noSlot || services_.combat.isDead(slot) || keepsAnother ||
            std::exchange(previous, entity) == entity)
            continue;
        budget -= workPerRequest;
        const Seat seat = findNearestSeat(slot, wanted, budget);
        if (!seat.object) continue;
        User& user = users_.ensure(slot);
        if (user.reserved.object && user.reserved != user.used) reservations_.release(slot, user.reserved.resource());
        user.reserved = seat;
        user.reservedAt = sim_.now();
        user.reservedUntil = until;
        reservations_.join(slot, seat.resource());
    }
    requests_.clear();
}

void SmartObjectSystem::settle(Slot slot) {
    if (sim_.entities.identity(slot).remote) return;
    User& user = *users_.find(slot);
    // A slot is lost if its object has gone, or if another peer's NPC claimed it first.
    if (user.isBusy() && !holds(slot, user.used)) end(user, false);
    const auto giveBack = [&](Seat& seat) {
        if (seat.object && user.reserved != user.used) reservations_.release(slot, seat.resource());
        seat = {};
    };
    if (user.reservedUntil <= sim_.now() || !holds(slot, user.reserved)) giveBack(user.reserved);
    if (user.stage == Stage::ended) {
        brains_.stopObjectTree(slot);
        giveBack(user.used);
        user.stage = Stage::none;
    }
    if (user.stage == Stage::none && !user.reserved.object) users_.remove(slot);
}

void SmartObjectSystem::abandon(Slot slot) {
    User* user = users_.find(slot);
    if (user == nullptr) return;
    if (user->isBusy()) end(*user, false);
    user->reservedUntil = distantPast;
    settle(slot);
}

} // namespace wits::brain
