// The phases, objects and saved state of `SmartObjectSystem`.
#include "brain/smart_objects/smart_object_system.hpp"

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
    for (std::size_t row = users_.size(); row-- > 0;) settle(users_.row(row).slot);
    grantRequests();
    for (std::size_t row = alarmed_.size(); phase == Phase::plan && row-- > 0;) {
        if (alarmed_.row(row).until <= sim_.now()) alarmed_.remove(alarmed_.row(row).slot);
    }
}

void SmartObjectSystem::rebuild(EntitySpec& spec) {
    const auto* settings = spec.find<component::SmartObject>();
    if (settings == nullptr && !objects_.remove(spec.slot)) return;
    if (settings != nullptr) objects_.ensure(spec.slot).settings = settings;
    indexed_.invalidate();
}

void SmartObjectSystem::forEachObjectNear(Vec3 centre, float radius, FunctionRef<void(const Object&)> visit) const {
    if (objects_.empty()) return;
    indexed_.ensure([&] {
        index_.clear();
        for (const Object& object : objects_) index_.add(sim_.entities.position(object.slot), object.slot);
        index_.sort(8);
    });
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
    return user != nullptr && user->hasStarted() ? 1 : 0;
}

void SmartObjectSystem::listDebugValues(Slot slot, std::vector<DebugValue>& values) const {
    const auto describeSeat = [&](Seat seat) {
        const std::string_view name = sim_.entities.nameOf(seat.object);
        return fmt::format("{}, slot {}", name.empty() ? std::to_string(seat.object.id) : std::string(name),
                           seat.place + 1);
    };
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
    columns.add("position", &User::position);
    columns.add("treeStatus", &User::treeStatus, valid::upTo(Status::running));
}

void SmartObjectSystem::listAlarmedColumns(Columns<Alarmed>& columns) {
    columns.addTimestamp("until", &Alarmed::until);
}

} // namespace wits::brain
