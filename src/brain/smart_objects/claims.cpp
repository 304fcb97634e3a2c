// How `SmartObjectSystem` finds, grants and takes back slots.
#include "brain/passes_close.hpp"
#include "brain/smart_objects/smart_object_system.hpp"
#include "core/sort.hpp"

namespace wits::brain {
namespace {

/// A claim compares the paths to this many of the nearest free slots.
constexpr std::size_t maxComparedSeats = 8;

/// Returns whether the straight way to a slot leads past a threat. A slot that is close is always worth the risk.
bool leadsPast(Vec3 threat, Vec3 from, Vec3 to) {
    constexpr float margin = 4;
    return groundDistance(from, to) >= margin && passesClose(from, to, threat, margin);
}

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
                   find(isAlarm(other.used) ? other.used.object : other.reserved.object)->settings->alarmRadius;
    });
}

bool SmartObjectSystem::mayUse(Slot slot, const Object& object, const Wanted& wanted) const {
    const std::vector<Symbol>& usableBy = object.settings->usableBy;
    return object.slot != slot && (wanted.object || object.hasTag(wanted.tag)) &&
           (usableBy.empty() || services_.senses.isAnyOf(slot, usableBy)) &&
           (!object.hasTag(alarmTag_) || mayRaiseAlarm(slot));
}

std::optional<Vec3> SmartObjectSystem::freePosition(Slot slot, const Object& object, std::uint32_t place,
                                                    const Wanted& wanted) const {
    const Slot holder = holderOf(object, place);
    if (holder != noSlot && holder != slot) return std::nullopt;
    const Entity owner = object.hasTag(bedTag_) ? ownerOf({sim_.entities.id(object.slot), place}) : Entity{};
    const Vec3 position = placementOf(object, place).position;
    const senses::Sensor* sensor = services_.senses.sensors.find(slot);
    const bool isFree = (!owner || owner == sim_.entities.id(slot)) &&
                        (sensor == nullptr || sensor->territory.contains(position)) &&
                        !(wanted.threat && leadsPast(*wanted.threat, sim_.entities.position(slot), position));
    return isFree ? std::optional(position) : std::nullopt;
}

SmartObjectSystem::Seat SmartObjectSystem::freeUsualSeat(Slot slot, const Wanted& wanted) const {
    const Seat seat = wanted.object ? Seat{} : usualSeat(slot, wanted.tag);
    const Object* object = find(seat.object);
    if (object == nullptr || !mayUse(slot, *object, wanted)) return {};
    const std::optional<Vec3> position = freePosition(slot, *object, seat.place, wanted);
    const bool isNear =
        position && (wanted.adopts || length(*position - sim_.entities.position(slot)) <= wanted.within);
    return isNear && services_.motion.canReach(slot, *position) ? seat : Seat{};
}

std::int64_t SmartObjectSystem::searchOutward(Slot slot, const Wanted& wanted, Vec3 centre,
                                              FunctionRef<void(const Object&)> visit,
                                              FunctionRef<bool()> isDone) const {
    constexpr float firstRadius = 16;
    if (wanted.object) {
        if (const Object* object = find(wanted.object); object != nullptr && mayUse(slot, *object, wanted))
            visit(*object);
        return 1;
    }
    std::int64_t seen = 0;
    for (float inner = -1; inner < wanted.within && !isDone();) {
        const float outer = std::min(std::max(2 * inner, firstRadius), wanted.within);
        forEachObjectNear(centre, outer, [&](const Object& object) {
            ++seen;
            if (length(object.indexedAt - centre) > inner && mayUse(slot, object, wanted)) visit(object);
        });
        inner = outer;
    }
    return seen;
}

bool SmartObjectSystem::isAvailable(Slot slot, const Wanted& wanted) const {
    bool found = static_cast<bool>(freeUsualSeat(slot, wanted).object);
    const auto test = [&](const Object& object) {
        for (std::uint32_t place = 0; place < object.slotCount() && !found; ++place) {
            const std::optional<Vec3> position = freePosition(slot, object, place, wanted);
            found = position && services_.motion.canReach(slot, *position);
        }
    };
    searchOutward(slot, wanted, sim_.entities.position(slot), test, [&] { return found; });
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
    Wanted bounded = wanted;
    bounded.within = std::min(wanted.within, worldExtent);
    if (const Spot* threat = tick.mind.threat(); threat != nullptr && !wanted.object) bounded.threat = threat->position;
    if (!isAvailable(tick.slot, bounded)) return Status::failure;
    requestOutput_.push({tick.mind.self(), bounded, tick.leaseEnd()});
    return Status::running;
}

SmartObjectSystem::Seat SmartObjectSystem::chooseSeat(Slot slot, const Wanted& wanted, std::int64_t& budget) {
    if (wanted.adopts) adoptSeat(slot, wanted, budget);
    if (const Seat usual = freeUsualSeat(slot, wanted); usual.object) return usual;
    const auto ifFree = [&](const Object& object, std::uint32_t place) {
        return freePosition(slot, object, place, wanted);
    };
    return findNearestSeat(slot, wanted, sim_.entities.position(slot), budget, ifFree);
}

SmartObjectSystem::Seat
SmartObjectSystem::findNearestSeat(Slot slot, const Wanted& wanted, Vec3 from, std::int64_t& budget,
                                   FunctionRef<std::optional<Vec3>(const Object&, std::uint32_t)> positionOf) {
    struct Candidate {
        float distance;
        Seat seat;
        Vec3 position;
    };
    const auto isNearer = [](const Candidate& a, const Candidate& b) {
        return std::pair(a.distance, a.seat.resource()) < std::pair(b.distance, b.seat.resource());
    };
    FixedVector<Candidate, maxComparedSeats> nearest;
    const auto consider = [&](const Object& object) {
        for (std::uint32_t place = 0; place < object.slotCount(); ++place) {
            const std::optional<Vec3> position = positionOf(object, place);
            if (!position) continue;
            const Candidate candidate{length(*position - from), {sim_.entities.id(object.slot), place}, *position};
            if ((!nearest.full() || isNearer(candidate, nearest.back())) && services_.motion.canReach(slot, *position))
                nearest.insertSorted(candidate, isNearer);
        }
    };
    budget -= searchOutward(slot, wanted, from, consider, [&] { return nearest.full(); });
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
        if (const Seat seat = chooseSeat(slot, wanted, budget); seat.object) reserve(slot, seat, until);
    }
    requests_.clear();
}

void SmartObjectSystem::reserve(Slot slot, Seat seat, Duration until) {
    User& user = users_.ensure(slot);
    if (user.reserved.object && user.reserved != user.used) reservations_.release(slot, user.reserved.resource());
    user.reserved = seat;
    user.reservedAt = sim_.now();
    user.reservedUntil = until;
    reservations_.join(slot, seat.resource());
}

std::optional<SmartObjectSystem::Placement> SmartObjectSystem::findPlace(Slot slot, const Wanted& wanted,
                                                                         bool reserves) {
    std::int64_t unused = 0;
    const Seat seat = chooseSeat(slot, wanted, unused);
    if (!seat.object) return std::nullopt;
    if (reserves) reserve(slot, seat, sim_.now() + Duration::seconds(2));
    Placement placement = placementOf(*find(seat.object), seat.place);
    placement.yaw = facingAt(*find(seat.object), seat.place, placement.position);
    return placement;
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
        brains_.stopSideTree(slot, Controller::object);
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
