#include "playtest/detectors/npc.hpp"

#include "brain/mind_impl.hpp"
#include "core/immortal.hpp"
#include "inspect/display_name.hpp"

#include <fmt/format.h>

namespace wits::playtest {

const Preset& Npc::preset() const {
    return resolved ? resolved->preset : sharedDefault<Preset>();
}

std::string Npc::nameOf(Entity other) const {
    return inspect::displayName(*world, other);
}

const Event* Npc::find(EventType type) const {
    const auto found = std::ranges::find(events, type, &Event::type);
    return found != events.end() ? *found : nullptr;
}

bool Npc::headsFor(Vec3 point, float radius) const {
    const motion::NavAgent* body = agent();
    return body != nullptr && body->followsPath() && groundDistance(body->goal, point) <= radius;
}

combat::BodyShape shapeOf(const world::WorldInspector& inspector, Slot slot) {
    const motion::AgentParams params = inspector.agentParams(slot);
    return {params.radius, params.height};
}

bool hasLineOfFire(const world::WorldInspector& inspector, Slot shooter, Vec3 from, Slot target, Vec3 to) {
    const Vec3 muzzle = raised(from, shapeOf(inspector, shooter).chest());
    return combat::exposedHeight(inspector.level(), muzzle, to, shapeOf(inspector, target)).has_value();
}

std::string_view obstacleToAttack(const Npc& npc, const Event& action) {
    const world::WorldInspector inspector = npc.inspector();
    const bool isMelee = action.action().text() == "attack";
    const Slot target = inspector.entities().find(action.target());
    if ((!isMelee && action.action().text() != "shoot") || target == noSlot || npc.slot == noSlot) return {};

    const bool landed = std::ranges::count(npc.hitsDealt, action.target(), &Event::entity) > 0;
    if (landed) return {};
    if (npc.world->bearing(action.target()).dead) return "dead";
    if (!inspector.settings().friendlyFire && inspector.relation(npc.slot, target) == Relation::friendly)
        return "an ally, and friendly fire is off";
    const Vec3 feet = inspector.entities().position(target);
    const Preset::Combat& combat = npc.preset().combat;
    const float contact = shapeOf(inspector, npc.slot).radius + shapeOf(inspector, target).radius;
    if (isMelee && combat::meleeDistance(npc.position, feet) > std::max(combat.reach, contact + 0.5F) + 0.1F)
        return "out of reach";
    if (!isMelee && length(feet - npc.position) > brain::shotRangeFactor * combat.range + contact)
        return "out of range";
    return hasLineOfFire(inspector, npc.slot, npc.position, target, feet) ? "" : "behind an obstacle";
}

std::string formatPoint(Vec3 point) {
    // Adding zero turns -0 into 0.
    const auto rounded = [](float value) { return std::round(value * 10) / 10 + 0.F; };
    return fmt::format("({:.1f}, {:.1f}, {:.1f})", rounded(point.x), rounded(point.y), rounded(point.z));
}

} // namespace wits::playtest
