// The field table of the `waiver` component.
#include "model/component_fields.hpp"

namespace wits::inline model {

void describe(Fields& f, BlunderKind& kind) {
    describeChoice(f, kind,
                   {"freeKill", "ignoredDamage", "insideGeometry", "stuck", "unreachableWaypoint", "futileAttack",
                    "friendlyFire", "targetThrash", "jitter", "stateFlicker"});
}

void describe(Fields& f, component::Waiver& waiver) {
    f.need("blunders", waiver.blunders, "The kinds of blunder that are intended");
    f.add("radius", waiver.radius, "Covers any NPC that is within this distance of the node, or is attacked from there",
          distanceBounds);
    f.add("reason", waiver.reason, "Why the behaviour is intended, for readers of the scene");
}

} // namespace wits::inline model
