#include "logic/target_ref.hpp"

namespace wits::logic {

void describe(Fields& f, TargetRef::Known& known) {
    describeChoice(f, known, {"enemy", "target", "lead", "home", "threat", "attacker", "leader", "advice", "self"});
}

void describe(Fields& f, TargetRef& target) {
    if (f.input() != nullptr) target = {};
    f.add("key", target.key, "A blackboard key that holds an entity or a position", naming(Names::key));
    f.add("point", target.point, "A fixed position");
    f.add("known", target.known, "A target taken from the NPC's own knowledge");
    f.add("entity", target.entity, "The name of an entity, whose true position the NPC always knows",
          naming(Names::entity));
    const int given =
        (target.key ? 1 : 0) + (target.point ? 1 : 0) + (target.known ? 1 : 0) + (target.entity.empty() ? 0 : 1);
    f.require(given == 1 || f.failed(), {}, R"(needs exactly one of "key", "point", "entity" and "known")");
}

} // namespace wits::logic
