// The field tables of abilities, threat tables and evading.
#include "core/limits.hpp"
#include "model/field_tables.hpp"

#include <algorithm>

namespace wits::inline model {
namespace {

constexpr Bounds abilityTimeBounds = between(0, 1e6, "s");
constexpr Bounds effectTimeBounds = between(0, 3'600, "s");

/// A node that is kept as JSON, since a node's components can hold abilities in turn.
struct SpawnedNode {
    Json& json;
};

void describe(Fields& f, SpawnedNode& spawned) {
    if (f.input() != nullptr) spawned.json = *f.input();
    if (f.output() != nullptr) *f.output() = spawned.json;
    if (f.output() != nullptr || spawned.json.is(Json::Type::null)) return;
    FieldPass& pass = FieldPass::of(f);
    // The node is spawned many times, so it is not one of the scene's own.
    auto onName = std::exchange(pass.onName, {});
    auto onOtherTag = std::exchange(pass.onOtherTag, {});
    pass.onName = [&](Fields& fields, Names what, std::string& name) {
        if (onName && what != Names::newEntity) onName(fields, what, name);
    };
    Node node;
    if (f.input() != nullptr) {
        describe(f, node);
    } else {
        readFields(spawned.json, node, pass);
    }
    pass.onName = std::move(onName);
    pass.onOtherTag = std::move(onOtherTag);
}

struct OptionalAbility {
    std::optional<Ability> value;
};

void describe(Fields& f, OptionalAbility& ability) {
    Switchable<Ability> setting{ability.value};
    describe(f, setting);
}

} // namespace

void describe(Fields& f, Ability::Target& target) {
    describeChoice(f, target, {"enemy", "ally", "self", "nearest", "furthest", "random", "casting"});
}

void describe(Fields& f, Ability::Delivery& delivery) {
    describeChoice(f, delivery, {"instant", "projectile", "lob"});
}

void describe(Fields& f, Ability::Area& area) {
    f.add("circle", area.circle, "The radius of a circle around the target", above(0, "m", 1'000));
    f.add("cone", area.cone, "The full angle of a cone toward the target", above(0, "degrees", 360));
    f.add("line", area.line, "The width of a line toward the target", above(0, "m", 1'000));
    f.require((area.circle ? 1 : 0) + (area.cone ? 1 : 0) + (area.line ? 1 : 0) <= 1, {},
              R"(can have only one of "circle", "cone" and "line")");
}

void describe(Fields& f, Ability::Slow& slow) {
    if (f.input() != nullptr && f.input()->isNumeric()) {
        describe(f, slow.fraction);
        return;
    }
    f.add("fraction", slow.fraction, "The fraction of its speed that a victim loses", fractionBounds);
    f.add("seconds", slow.seconds, "How long the slow lasts", effectTimeBounds);
}

namespace {

void addTiming(Fields& f, Ability& ability) {
    f.add("windUp", ability.windUp, "How long the user stands and telegraphs the ability", abilityTimeBounds);
    f.add("recover", ability.recover, "How long the user stands afterwards", abilityTimeBounds);
    f.add("cooldown", ability.cooldown, "The time from its effect or interruption until it is ready again",
          abilityTimeBounds);
    f.add("charges", ability.charges, "The number of uses before a reload; 0 for no limit", between(0, 1e6));
    f.add("reload", ability.reload, "The time from the last charge until all are back; by default never",
          abilityTimeBounds);
    f.add("interruptible", ability.interruptible, "Whether the wind-up can be cancelled");
    f.add("pose", ability.pose, "The user's pose during the wind-up");
    f.require(!ability.reload || ability.charges > 0, "reload", R"(needs "charges")");
}

void addAiming(Fields& f, Ability& ability) {
    f.add("range", ability.range,
          "How far it reaches; by default combat.reach for an instant blow, and else combat.range",
          between(0, 1'000, "m"));
    f.add("minRange", ability.minRange, "How far away a target must be", between(0, 1'000, "m"));
    f.add("target", ability.target, "Whom an NPC uses it on");
    f.add("delivery", ability.delivery, "How it gets to its target");
    f.add("speed", ability.speed, "The speed of a projectile or a lob; 0 arrives at once", between(0, 10'000, "m/s"));
    f.add("fuse", ability.fuse, "The time from a lob's landing until it takes effect", effectTimeBounds);
    f.add("area", ability.area, "The area that it affects; by default only the target");
    const bool isInstant = ability.delivery == Ability::Delivery::instant;
    const bool isLob = ability.delivery == Ability::Delivery::lob;
    f.require(!ability.range || ability.minRange <= *ability.range, "minRange", R"(must not be more than "range")");
    f.require(isInstant || (!ability.area.cone && !ability.area.line), "area",
              "of a projectile or a lob must be a circle");
    f.require(isLob || ability.fuse == Duration{}, "fuse", R"(needs the "delivery" "lob")");
}

void addEffects(Fields& f, Ability& ability) {
    SpawnedNode spawn{ability.spawn};
    f.add("damage", ability.damage, "The damage to each victim", amountBounds);
    f.add("damageType", ability.damageType, "The type of that damage");
    f.add("heal", ability.heal, "The health that it restores", amountBounds);
    f.add("stun", ability.stun, "How long a victim can neither move nor act", effectTimeBounds);
    f.add("slow", ability.slow, "How a victim is slowed; a number is `by`", fractionBounds);
    f.add("knockback", ability.knockback, "How far a victim is pushed away", between(0, 100, "m"));
    f.add("threat", ability.threat, "The threat that it adds, besides that of its damage", amountBounds);
    f.add("taunt", ability.taunt, "How long a victim with a threat table must attack the user", effectTimeBounds);
    f.add("noise", ability.noise, "A built-in noise type that it makes");
    f.add("spawn", spawn, "A node to spawn where it takes effect, which belongs to the user");
    f.require(!ability.noise || findNoiseKind(ability.noise) != nullptr, "noise", "is not a built-in noise type");
}

} // namespace

void describe(Fields& f, Ability& ability) {
    addTiming(f, ability);
    addAiming(f, ability);
    addEffects(f, ability);
}

void addAbilities(Fields& f, std::vector<Ability>& abilities) {
    Entries<OptionalAbility> entries;
    for (const Ability& each : abilities) entries.emplace_back(each.name.text(), OptionalAbility{each});
    f.add("abilities", entries, "The abilities, by name; false leaves out an inherited one");
    f.require(std::ranges::none_of(entries, [](const auto& each) { return each.first.empty(); }), "abilities",
              "must each have a name");
    requireAtMost(f, "abilities", entries.size(), limits::namedEntries, "abilities");
    if (f.input() == nullptr) return;
    abilities.clear();
    for (auto& [name, ability] : entries) {
        if (ability.value) abilities.emplace_back(*std::move(ability.value)).name = name;
    }
}

void describe(Fields& f, ThreatSettings& threat) {
    f.add("damage", threat.damage, "The threat for each point of damage", between(0, 1e6));
    f.add("healing", threat.healing,
          "The threat for each point healed of someone on the table, shared among the tables", between(0, 1e6));
    f.add("switchAt", threat.switchAt, "The multiple of the target's threat at which an enemy in reach takes over",
          between(1, 1e6));
    f.add("switchAtRange", threat.switchAtRange, "The same for an enemy out of reach", between(1, 1e6));
    f.add("decay", threat.decay, "The fraction of its threat that each enemy loses in a second", fractionBounds);
}

void describe(Fields& f, EvadeSettings& evade) {
    f.add("after", evade.after, "How long the NPC puts up with being unable to reach any enemy", abilityTimeBounds);
}

} // namespace wits::inline model
