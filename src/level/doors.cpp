// The doors of `Level`.
#include "level/level.hpp"

namespace wits::level {

Rejection Level::setDoor(const SetDoor& command, const CommandCall& call) {
    const Obstacle* door = obstacles_.find(call.slot);
    if (door == nullptr || !door->isDoor) return "it is not a door";
    if (Rejection rejection = call.requireExists(command.by)) return rejection;
    if (command.locked) doorRules_.ensure(call.slot).locked = *command.locked;
    if (door->open == command.open) return {};
    place(Obstacle{call.slot, door->box, door->blocks, true, command.open});
    const Entity by = call.entityOf(command.by);
    sim_.report(EventType::doorChanged, call.slot, {.other = by, .amount = command.open ? 1.F : 0.F});
    sim_.systems.switched(call.slot, by);
    return {};
}

void Level::updateDoorLink(Slot slot) {
    constexpr float standOff = 0.6F;
    constexpr float secondsToPass = 0.7F;
    if (links_.has(slot) && !links_.find(slot)->isDoor) return;
    if (links_.has(slot)) markRegionsDirty(slot);
    links_.remove(slot);
    const Obstacle* door = obstacles_.find(slot);
    const DoorRules* rules = doorRules_.find(slot);
    if (rules == nullptr || rules->opensFor.empty() || door == nullptr || !door->isDoor ||
        !door->blocksPassage(Passage::walk))
        return;
    const Obb& box = door->box;
    const Vec3 threshold = raised(flat(box.centre), box.bounds().low.y);
    const Vec3 reach = passageAxisOf(box) * (std::min(box.half.x, box.half.z) + standOff);
    links_.ensure(slot) = {slot,
                           threshold - reach,
                           threshold + reach,
                           true,
                           "door",
                           toSeconds(rules->openTime) + secondsToPass,
                           std::max(box.half.x, box.half.z),
                           true};
    markRegionsDirty(slot);
}

void serialize(Columns<DoorRules>& columns) {
    columns.add("opensFor", &DoorRules::opensFor);
    columns.add("openTime", &DoorRules::openTime, ValidRange{0, 600.0 * Duration::flicksPerSecond});
    columns.add("closeBehind", &DoorRules::closeBehind);
    columns.add("locked", &DoorRules::locked);
}

} // namespace wits::level
