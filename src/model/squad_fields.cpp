// The field table of the `squad` component.
#include "core/limits.hpp"
#include "model/component_fields.hpp"

#include <fmt/format.h>

namespace wits::inline model {

void describe(Fields& f, component::Squad::Formation& formation) {
    if (f.input() != nullptr) formation = {};
    if (f.input() != nullptr ? f.input()->is(Json::Type::array) : !formation.offsets.empty()) {
        describe(f, formation.offsets);
    } else {
        describeChoice(f, formation.shape, {"none", "line", "column", "wedge"});
    }
    requireAtMost(f, {}, formation.offsets.size(), limits::formationOffsets, "offsets");
}

void describe(Fields& f, component::Squad& squad) {
    f.add("tactic", squad.tactic, "The squad tactic: encircle, fireteam, none or one that the game has registered",
          naming(Names::tactic));
    f.add("radius", squad.radius, "The radius of the ring around the target; 0 for within the members' reach",
          distanceBounds);
    f.add("maxAttackers", squad.maxAttackers,
          "The maximum number of members that attack one target at a time; 0 for no limit", atLeast(0));
    f.add("recruitRadius", squad.recruitRadius,
          "A friendly NPC with no squad joins when this close to a member; 0 disables recruiting", distanceBounds);
    f.add("mergeRadius", squad.mergeRadius,
          "The squad merges with a friendly squad that comes this close; 0 disables merging", distanceBounds);
    Entries<int> tokens;
    for (const component::Squad::Token& each : squad.tokens) tokens.emplace_back(each.name.text(), each.count);
    f.add("tokens", tokens, "How many members may run a branch under `ai.token` at a time, by the token's name",
          atLeast(0));
    f.add("formation", squad.formation, "A shape, or a list of offsets from the leader, in which +Z is ahead",
          between(-100, 100, "m"));
    f.add("formationLeader", squad.formationLeader, "The entity that leads the formation; by default the first member",
          naming(Names::entity));
    if (f.input() == nullptr) return;
    squad.tokens.clear();
    for (const auto& [name, count] : tokens) squad.tokens.push_back({name, count});
}

} // namespace wits::inline model
