// The commands and components that `Level` handles.
#include "level/level.hpp"

namespace wits::level {
namespace {

Passages passagesOf(const std::vector<Passage>& passages) {
    Passages all = 0;
    for (const Passage passage : passages) all |= passageBit(passage);
    return all;
}

} // namespace

void Level::apply(CommandCall& call) {
    call.dispatch([&](const SetDoor& command) { return setDoor(command, call); });
}

void Level::attach(const Attachment& attachment) {
    const Slot slot = attachment.slot;
    const AffineTransform& frame = attachment.frame;
    if (const auto* body = attachment.as<component::PhysicsBody>(); body != nullptr && body->shape.type == "box")
        place(Obstacle{slot, Obb::in(frame, body->shape.halfExtents), passagesOf(body->blocks)});
    if (const auto* door = attachment.as<component::Door>()) {
        doorRules_.remove(slot);
        if (!door->opensFor.empty() || door->locked)
            doorRules_.ensure(slot) = {slot, door->opensFor, door->openSeconds, door->closeBehind, door->locked};
        place(Obstacle{slot, Obb::in(frame, door->halfExtents), passagesOf(door->blocks), true, door->open});
    }
    if (const auto* link = attachment.as<component::Link>()) {
        markRegionsDirty(slot);
        links_.ensure(slot) = {slot,
                               frame.origin,
                               link->to,
                               link->twoWay,
                               link->tag ? link->tag : component::Link{}.tag,
                               link->seconds ? toSeconds(*link->seconds) : Link{}.seconds,
                               link->maxRadius.value_or(Link{}.maxRadius)};
        markRegionsDirty(slot);
    }
    if (const auto* area = attachment.as<component::Area>()) {
        const float radius = area->radius.value_or(0);
        place(Area{slot,
                   {area->tag},
                   Obb::in(frame, area->halfExtents.value_or(Vec3{radius, 0, radius})),
                   area->radius.has_value()});
    }
}

bool Level::detach(Slot slot, const Component& type) {
    if (isA<component::Area>(type)) return removeArea(slot);
    if (isA<component::Link>(type)) {
        if (!links_.has(slot) || links_.find(slot)->isDoor) return false;
        markRegionsDirty(slot);
        return links_.remove(slot);
    }
    const bool isDoor = obstacles_.has(slot) && obstacles_.find(slot)->isDoor;
    return (isDoor ? isA<component::Door>(type) : isA<component::PhysicsBody>(type)) && remove(slot);
}

void Level::rebuild(EntitySpec& spec) {
    // A box on a character is its own collision shape, and blocks nothing.
    if (obstacles_.has(spec.slot) && (spec.hasBody() || spec.isPerceivable() || spec.hasSenses())) remove(spec.slot);
}

} // namespace wits::level
