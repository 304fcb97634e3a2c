// The field tables of health, fighting and temperament.
#include "model/component_fields.hpp"

namespace wits {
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
        f.add("base", base, "The named character that the rest changes");
    }
    if (base) traits = traitsOf(*base);
    if (named) return;
    f.add("reactionTime", traits.reactionTime, "From taking a target to attacking it", aTime);
    f.add("aimAccuracy", traits.aimAccuracy, "Shots scatter in a cone of half-angle 12 degrees times one less this",
          aShare);
    f.add("aimSkill", traits.aimSkill, "The share of the true lead given to a moving target", aShare);
    f.add("viewTurnRate", traits.viewTurnRate, "How fast it turns to face something", above(0, "degrees a second"));
    f.add("aggression", traits.aggression, "How closely and how often it presses", aShare);
    f.add("selfPreservation", traits.selfPreservation, "How early it retreats when hurt", aShare);
    f.add("vengefulness", traits.vengefulness, "How strongly it prefers whoever hurt it", aShare);
    f.add("camping", traits.camping, "How readily it holds a position", aShare);
}

void describe(Fields& f, Health::Death& death) {
    describeChoice(f, death, {"stay", "remove", "respawn"});
}

void describe(Fields& f, Health& health) {
    Entries<float> resistances;
    for (const Resistance& each : health.resistances) resistances.emplace_back(each.damageType.text(), each.multiplier);
    f.add("max", health.most, "Its full health", above(0, {}, anAmount.most));
    f.add("resistances", resistances, "For a type of damage, what it is multiplied by", between(0, 1e6));
    f.add("regen", health.regen, "What it regains each second", anAmount);
    f.add("death", health.death, "What becomes of it");
    f.add("respawnAfter", health.respawnAfter, "How long it lies dead first", aTime);
    f.add("keptBy", health.keptBy, "Who applies hits to it");
    if (f.input() == nullptr) return;
    health.resistances.clear();
    for (const auto& [type, multiplier] : resistances) health.resistances.push_back({type, multiplier});
}

void describe(Fields& f, Preset::Combat& combat) {
    f.add("health", combat.health, "What it can take");
    f.add("damage", combat.damage, "What a blow or a shot takes", anAmount);
    f.add("damageType", combat.damageType, "What kind that is");
    f.add("reach", combat.reach, "How far it strikes, from centre to centre; always at least 0.5 m from body to body",
          aDistance);
    f.add("interval", combat.interval, "The time between two attacks, at middling aggression", aTime);
    f.add("windUp", combat.windUp, "How long it shows a blow or its aim first", aTime);
    f.add("range", combat.range, "How far it shoots or heals", aDistance);
    f.add("keepAway", combat.keepAway, "The distance that it likes to keep, at middling aggression", aDistance);
    f.add("shotSpeed", combat.shotSpeed, "How fast its shots fly; 0 is instant", between(0, 10'000, "m/s"));
    f.add("heal", combat.heal, "What one heal gives", anAmount);
}

void describe(Fields& f, component::Hazard& hazard) {
    f.add("radius", hazard.radius, "How far it reaches", aDistance);
    f.add("damagePerSecond", hazard.damagePerSecond, "What it takes from those in it", anAmount);
    f.add("damageType", hazard.damageType, "What kind that is");
    f.add("tags", hazard.tags, "What others sense it as");
    if (f.input() != nullptr && (*f.input())["light"].is(Json::Type::boolean)) {
        bool shines = false;
        f.add("light", shines, "Whether it shines");
        hazard.light = shines ? 1 : 0;
    } else {
        f.add("light", hazard.light, "How brightly it shines", between(0, 1e6));
    }
    f.add("lifetime", hazard.lifetime, "How long it lasts; by default for ever", aTime);
}

void describe(Fields& f, Stance& stance) {
    describeChoice(f, stance, {"attack", "flee", "ignore", "approach"});
}

void describe(Fields& f, Engagement::Answer& answer) {
    describeChoice(f, answer, {"fight", "flee", "ignore"});
}

void describe(Fields& f, Engagement::When& when) {
    f.add("tag", when.tag, "They have this tag");
    f.add("team", when.team, "They are on this team", naming(Names::team));
    f.add("relation", when.relation, "It regards them so");
    f.add("moving", when.moving, "They are moving, or still");
}

void describe(Fields& f, Engagement::Rule& rule) {
    f.add("when", rule.when, "Whom it is for; by default anyone");
    f.need("do", rule.stance, "What to do about them");
}

void describe(Fields& f, Engagement& engagement) {
    f.add("rules", engagement.rules, "The first that matches wins; with none, it attacks what is hostile");
    f.add("whenAttacked", engagement.whenAttacked, "Overrules those toward whoever has hurt it");
}

} // namespace wits
