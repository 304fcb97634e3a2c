// The slots that NPCs keep returning to. An NPC prefers its own, and no other NPC takes its bed.
#include "brain/smart_objects/smart_object_system.hpp"

namespace wits::brain {

Entity SmartObjectSystem::ownerOf(Seat seat) const {
    const auto first = owners_.lower_bound({seat.resource(), {}});
    return first != owners_.end() && first->first == seat.resource() ? first->second : Entity{};
}

SmartObjectSystem::Seat SmartObjectSystem::usualSeat(Slot slot, Symbol tag) const {
    const Regular* regular = regulars_.find(slot);
    if (regular == nullptr) return {};
    const auto usual = std::ranges::find(regular->seats, tag, &UsualSeat::tag);
    const bool isValid = usual != regular->seats.end() && matches(usual->seat, {tag}) &&
                         usual->seat.place < find(usual->seat.object)->slotCount() &&
                         ownerOf(usual->seat) == sim_.entities.id(slot);
    return isValid ? usual->seat : Seat{};
}

/// The NPC takes the slot with the shortest path from its home, of those that belong to nobody else.
void SmartObjectSystem::adoptSeat(Slot slot, const Wanted& wanted, std::int64_t& budget) {
    if (usualSeat(slot, wanted.tag).object) return;
    const Entity self = sim_.entities.id(slot);
    const senses::Sensor* sensor = services_.senses.sensors.find(slot);
    const auto ifUnowned = [&](const Object& object, std::uint32_t place) -> std::optional<Vec3> {
        const Entity owner = ownerOf({sim_.entities.id(object.slot), place});
        if (owner && owner != self) return std::nullopt;
        const Vec3 position = placementOf(object, place).position;
        return sensor == nullptr || sensor->territory.contains(position) ? std::optional(position) : std::nullopt;
    };
    const Seat best = findNearestSeat(slot, wanted, brains_.character(slot).home, budget, ifUnowned);
    if (!best.object) return;
    forgetSeats(slot);
    std::vector<UsualSeat>& seats = regulars_.ensure(slot).seats;
    std::erase_if(seats, [&](const UsualSeat& each) { return each.tag == wanted.tag; });
    seats.push_back({wanted.tag, best});
    for (const UsualSeat& each : seats) owners_.emplace(each.seat.resource(), self);
}

void SmartObjectSystem::forgetSeats(Slot slot) {
    if (!regulars_.has(slot)) return;
    for (const UsualSeat& each : regulars_.find(slot)->seats)
        owners_.erase({each.seat.resource(), sim_.entities.id(slot)});
}

void SmartObjectSystem::serialize(Archive& archive, SerializeScope scope) {
    if (!archive.loading()) return;
    const auto index = [&](const Regular& regular) {
        for (const UsualSeat& each : regular.seats)
            owners_.emplace(each.seat.resource(), sim_.entities.id(regular.slot));
    };
    if (scope.whole()) std::ranges::for_each(regulars_, index);
    if (regulars_.has(scope.only)) index(*regulars_.find(scope.only));
}

} // namespace wits::brain
