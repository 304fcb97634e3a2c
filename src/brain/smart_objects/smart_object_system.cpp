// The phases, objects and saved state of `SmartObjectSystem`.
#include "brain/smart_objects/smart_object_system.hpp"

#include "brain/debug_name.hpp"
#include "core/sort.hpp"

#include <fmt/format.h>

namespace wits::brain {

SmartObjectSystem::SmartObjectSystem(BrainServices& services, BrainSystem& brains, Reservations& reservations)
    : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), brains_(brains),
      reservations_(reservations) {
    services.objects = this;
}

void SmartObjectSystem::run(Phase phase) {
    if (phase != Phase::plan && phase != Phase::think && phase != Phase::endOfStep) return;
    if (phase != Phase::think) indexed_.invalidate();
    for (std::size_t row = 0; phase == Phase::think && row < users_.size(); ++row) runTree(users_.row(row));
    stableSortBy(completed_, [&](const auto& each) { return sim_.entities.id(each.first); });
    for (const auto& [user, slot] : completed_) {
        const Object* object = objects_.find(slot);
        if (object != nullptr && object->hasTag(alarmTag_)) raiseAlarm(user, *object);
        if (object != nullptr && object->hasTag(hidingTag_)) revealHiders(user, *object);
    }
    completed_.clear();
    const bool settlesAll = std::exchange(mayHaveLostSeats_, false);
    for (std::size_t row = users_.size(); row-- > 0;) {
        const User& user = users_.row(row);
        if (settlesAll || user.reserved.object || !user.isBusy()) settle(user.slot);
    }
    grantRequests();
    for (std::size_t row = alarmed_.size(); phase == Phase::plan && row-- > 0;) {
        if (alarmed_.row(row).until <= sim_.now()) alarmed_.remove(alarmed_.row(row).slot);
    }
}

void SmartObjectSystem::rebuild(EntitySpec& spec) {
    mayHaveLostSeats_ = true;
    const auto* settings = spec.find<component::SmartObject>();
    if (settings == nullptr && !objects_.remove(spec.slot)) return;
    if (settings != nullptr) objects_.ensure(spec.slot).settings = settings;
    objectsChanged_ = true;
    indexed_.invalidate();
}

void SmartObjectSystem::beforeRowsRemoved(Slot slot) {
    forgetSeats(slot);
    mayHaveLostSeats_ = true;
    objectsChanged_ = objectsChanged_ || objects_.has(slot);
    indexed_.invalidate();
}

void SmartObjectSystem::updateIndex() const {
    const auto hasMoved = [&](const Object& each) { return each.indexedAt != sim_.entities.position(each.slot); };
    if (!objectsChanged_ && std::ranges::none_of(objects_, hasMoved)) return;
    index_.clear();
    for (const Object& object : objects_) {
        object.indexedAt = sim_.entities.position(object.slot);
        index_.add(object.indexedAt, object.slot);
    }
    index_.sort(8);
    objectsChanged_ = false;
}

void SmartObjectSystem::forEachObjectNear(Vec3 centre, float radius, FunctionRef<void(const Object&)> visit) const {
    if (objects_.empty()) return;
    indexed_.ensure([&] { updateIndex(); });
    index_.within(centre, radius, [&](const level::SpatialGrid::Point& point, float /*squaredDistance*/) {
        if (length(point.position - centre) <= radius) visit(*objects_.find(point.item));
    });
}

SmartObjectSystem::Placement SmartObjectSystem::placementOf(const Object& object, std::uint32_t place) const {
    const Pose& pose = sim_.entities.pose(object.slot);
    const component::SmartObject::Slots& slots = object.settings->slots;
    if (place < slots.places.size()) {
        const auto& [offset, yaw] = slots.places[place];
        return {AffineTransform::of(pose.position, {0, pose.yaw, 0}, {1, 1, 1}).point(offset),
                pose.yaw + yaw.value_or(0), !yaw};
    }
    if (slots.count <= 1) return {pose.position, pose.yaw};
    // The users stand in a ring, a metre apart and clear of the object's own box.
    const level::Obstacle* box = services_.combat.level().obstacles().find(object.slot);
    const auto count = static_cast<float>(slots.count);
    const float radius = std::max(count / (2 * pi), 0.7F + (box != nullptr ? length(flat(box->box.half)) : 0));
    return {pose.position + forward(pose.yaw + 2 * pi * static_cast<float>(place) / count) * radius};
}

Slot SmartObjectSystem::holderOf(const Object& object, std::uint32_t place) const {
    const std::span<const Slot> queue = reservations_.queueOf(Seat{sim_.entities.id(object.slot), place}.resource());
    return queue.empty() ? noSlot : queue.front();
}

std::uint64_t SmartObjectSystem::replicationKey(Slot slot) const {
    const User* user = users_.find(slot);
    const Regular* regular = regulars_.find(slot);
    return (user != nullptr && user->hasStarted() ? 1 : 0) + (regular != nullptr ? 2 * regular->seats.size() : 0);
}

void SmartObjectSystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    const auto describeSeat = [&](Seat seat) {
        return fmt::format("{}, slot {}", debugName(sim_.entities, seat.object), seat.place + 1);
    };
    for (const UsualSeat& each : regulars_.has(slot) ? regulars_.find(slot)->seats : std::span<const UsualSeat>())
        values.push_back({fmt::format("usual {}", each.tag.text()), describeSeat(each.seat), "Schedule"});
    const User* user = users_.find(slot);
    if (user == nullptr) return;
    if (user->isBusy()) values.push_back({user->hasStarted() ? "uses" : "walks to", describeSeat(user->used)});
    if (user->reserved.object) values.push_back({"has claimed", describeSeat(user->reserved)});
}

void SmartObjectSystem::listUserColumns(Columns<User>& columns) {
    columns.add("reserved", &User::reserved);
    columns.addTimestamp("reservedAt", &User::reservedAt);
    columns.addTimestamp("reservedUntil", &User::reservedUntil);
    columns.add("used", &User::used);
    columns.add("stage", &User::stage, valid::upTo(Stage::ended));
    columns.add("owner", &User::owner);
    columns.addTimestamp("since", &User::since);
    columns.add("position", &User::position, valid::position);
    columns.add("treeStatus", &User::treeStatus, valid::upTo(Status::running));
}

void SmartObjectSystem::listAlarmedColumns(Columns<Alarmed>& columns) {
    columns.addTimestamp("until", &Alarmed::until);
}

} // namespace wits::brain
