// The field tables of health, combat, traits and engagement rules.
#include "model/component_fields.hpp"

namespace wits::inline model {
namespace {

enum class Difficulty : std::uint8_t { easy, normal, hard, nightmare };

void describe(Fields& f, Difficulty& difficulty) {
    describeChoice(f, difficulty, {"easy", "normal", "hard", "nightmare"});
}

Traits traitsOf(Difficulty difficulty) {
    switch (difficulty) {
    case Difficulty::easy: return {Duration::seconds(1.1), 0.35F, 0.15F, 180, 0.3F, 0.7F, 0.5F, 0.2F};
    case Difficulty::hard: return {Duration::seconds(0.18), 0.85F, 0.75F, 720, 0.7F, 0.4F, 0.5F, 0.2F};
    case Difficulty::nightmare: return {Duration::seconds(0.08), 0.95F, 0.95F, 1'080, 0.9F, 0.25F, 0.8F, 0.2F};
    default: return {};
    }
}

} // namespace

void describe(Fields& f, Traits& traits) {
    std::optional<Difficulty> base;
    const bool named = f.input() != nullptr && f.input()->is(Json::Type::text);
    if (named) {
        describe(f, base);
    } else {
        f.add("base", base, "The difficulty level that the other keys override");
    }
    if (base) traits = traitsOf(*base);
    if (named) return;
    f.add("reactionTime", traits.reactionTime, "The delay between acquiring a target and attacking it", timeBounds);
    f.add("aimAccuracy", traits.aimAccuracy,
          "Shots spread in a cone whose half-angle is 12 degrees times (1 - aimAccuracy)", fractionBounds);
    f.add("aimSkill", traits.aimSkill, "The fraction of the correct lead applied when aiming at a moving target",
          fractionBounds);
    f.add("viewTurnRate", traits.viewTurnRate, "The turn rate when facing a target", above(0, "degrees a second"));
    f.add("aggression", traits.aggression, "Higher values make the NPC attack more often and from closer",
          fractionBounds);
    f.add("selfPreservation", traits.selfPreservation, "Higher values make the NPC retreat earlier when damaged",
          fractionBounds);
    f.add("vengefulness", traits.vengefulness, "How strongly the NPC prefers its attacker as a target", fractionBounds);
    f.add("camping", traits.camping, "How long the NPC holds its position, waiting for a hidden target",
          fractionBounds);
}

void describe(Fields& f, Health::Death& death) {
    describeChoice(f, death, {"stay", "remove", "respawn"});
}

void describe(Fields& f, Health& health) {
    Entries<float> resistances;
    for (const Resistance& each : health.resistances) resistances.emplace_back(each.damageType.text(), each.multiplier);
    f.add("max", health.most, "The maximum health", above(0, {}, amountBounds.most));
    f.add("resistances", resistances, "Multipliers for incoming damage, by damage type", between(0, 1e6));
    f.add("regen", health.regen, "The health regenerated per second", amountBounds);
    f.add("death", health.death, "What happens to the entity when it dies");
    f.add("respawnAfter", health.respawnAfter, "The delay before respawning", timeBounds);
    f.add("keptBy", health.keptBy, "Whether Wits or the game (host) applies hits to the entity's health");
    if (f.input() == nullptr) return;
    health.resistances.clear();
    for (const auto& [type, multiplier] : resistances) health.resistances.push_back({type, multiplier});
}

void describe(Fields& f, Preset::Combat& combat) {
    f.add("health", combat.health, "The NPC's health settings");
    f.add("damage", combat.damage, "The damage of one melee attack or shot", amountBounds);
    f.add("damageType", combat.damageType, "The type of the damage dealt");
    f.add("reach", combat.reach, "The melee range, from centre to centre; always at least 0.5 m from body to body",
          distanceBounds);
    f.add("interval", combat.interval, "The time between two attacks, at an aggression of 0.5", timeBounds);
    f.add("windUp", combat.windUp, "How long a melee attack or a shot is telegraphed", timeBounds);
    f.add("range", combat.range, "The range of shots and heals", distanceBounds);
    f.add("keepAway", combat.keepAway, "The preferred distance from an enemy, at an aggression of 0.5", distanceBounds);
    f.add("shotSpeed", combat.shotSpeed, "The projectile speed; 0 for hitscan", between(0, 10'000, "m/s"));
    f.add("heal", combat.heal, "The health that one heal restores", amountBounds);
    f.add("burst", combat.burst, "The number of shots in a burst; the mean time between two shots stays at `interval`",
          between(1, 100));
}

void describe(Fields& f, component::Hazard& hazard) {
    f.add("radius", hazard.radius, "The radius of the damaged area", distanceBounds);
    f.add("halfExtents", hazard.halfExtents, "Half the size of a box to damage, instead of a sphere", atLeast(0, "m"));
    f.add("owner", hazard.owner, "The entity whose side the hazard spares");
    f.add("damagePerSecond", hazard.damagePerSecond, "The damage per second to entities inside the hazard",
          amountBounds);
    f.add("damageType", hazard.damageType, "The type of the damage dealt");
    f.add("tags", hazard.tags, "Tags that NPCs perceive, and that their engagement rules can match");
    if (f.input() != nullptr && (*f.input())["light"].is(Json::Type::boolean)) {
        bool shines = false;
        f.add("light", shines, "Whether the hazard emits light");
        hazard.light = shines ? 1 : 0;
    } else {
        f.add("light", hazard.light, "The intensity of the light that the hazard emits", between(0, 1e6));
    }
    f.add("lifetime", hazard.lifetime, "The time until the hazard is despawned; by default it is permanent",
          timeBounds);
}

void describe(Fields& f, Stance& stance) {
    describeChoice(f, stance, {"attack", "flee", "ignore", "approach"});
}

void describe(Fields& f, Engagement::Answer& answer) {
    describeChoice(f, answer, {"fight", "flee", "ignore"});
}

void describe(Fields& f, Engagement::When& when) {
    f.add("tag", when.tag, "A tag that the perceived entity must have");
    f.add("team", when.team, "The team that the perceived entity must be on", naming(Names::team));
    f.add("relation", when.relation, "The relation that the NPC must have toward the perceived entity");
    f.add("moving", when.moving, "Whether the perceived entity must be moving (true) or still (false)");
}

void describe(Fields& f, Engagement::Rule& rule) {
    f.add("when", rule.when, "The condition of the rule; by default it matches any entity");
    f.need("do", rule.stance, "The NPC's attitude toward a matching entity");
}

void describe(Fields& f, Engagement& engagement) {
    f.add("rules", engagement.rules,
          "The first matching rule applies; if none matches, the NPC attacks hostile entities");
    f.add("whenAttacked", engagement.whenAttacked, "The response to an attacker, which overrides the rules");
}

} // namespace wits::inline model
