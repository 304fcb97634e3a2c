// Checks for abilities that an NPC has, but would not use.
#include "core/text.hpp"
#include "scene/mistakes/mistakes.hpp"

#include <fmt/format.h>

#include <set>

namespace wits::scene {
namespace {

/// The brain `fighter` comes no closer to its target than `combat.range`.
void checkFighterRange(MistakeContext& context, const PlacedComponent& npc) {
    const Preset& preset = npc.resolved->preset;
    for (const Ability& ability : preset.abilities) {
        if (ability.target != Ability::Target::enemy || !ability.range || *ability.range >= preset.combat.range)
            continue;
        context.warn(npc, fmt::format(R"(its ability {} has a range of {:g} m, but the brain "fighter" stops at its )"
                                      R"("combat.range" of {:g} m; lower that to make it close in)",
                                      inQuotes(ability.name.text()), *ability.range, preset.combat.range));
        return;
    }
}

} // namespace

void checkAbilities(MistakeContext& context) {
    std::set<const brain::ResolvedPreset*> checked;
    for (const PlacedComponent& each : context.components) {
        if (!each.resolved || each.resolved->preset.abilities.empty() || !checked.insert(each.resolved.get()).second)
            continue;
        if (each.resolved->preset.brain == "fighter") checkFighterRange(context, each);
        if (!each.mayRun("ai.ability"))
            context.warn(each, R"(its brain has no "ai.ability", so only the command "useAbility" uses its )"
                               R"(abilities; the brain "fighter" uses them all)");
    }
}

} // namespace wits::scene
