// The field tables of presets.
#include "core/limits.hpp"
#include "model/field_tables.hpp"

namespace wits::inline model {

void addSightBasics(Fields& f, Sight& sight) {
    f.add("peripheralRange", sight.peripheralRange, "The range of peripheral vision", distanceBounds);
    f.add("peripheralAngle", sight.peripheralAngle, "The full angle of the peripheral view cone", angleBounds);
    f.add("eyeHeight", sight.eyeHeight, "The height of the eyes above the feet", distanceBounds);
    f.add("lineOfSight", sight.lineOfSight, "Whether sight requires a clear line of sight");
    f.add("noticeTime", sight.noticeTime, "The time to become fully aware of a target at maximum range", timeBounds);
    f.add("needsLight", sight.needsLight, "Whether targets in darkness are invisible");
    f.add("lightThreshold", sight.lightThreshold,
          "With needsLight, the minimum light level at which a target is visible", fractionBounds);
    f.add("darkRange", sight.darkRange, "With needsLight, the sight range in darkness", distanceBounds);
}

void describe(Fields& f, Sight& sight) {
    f.add("range", sight.range, "The sight range of the main view cone", distanceBounds);
    f.add("angle", sight.angle, "The field of view: the full angle of the main view cone", angleBounds);
    addSightBasics(f, sight);
}

void describe(Fields& f, Hearing& hearing) {
    f.add("sensitivity", hearing.sensitivity, "Multiplies the radius of each noise", between(0, 1'000));
    f.add("wallDamp", hearing.wallDamp, "The fraction of the hearing range that remains through a wall",
          fractionBounds);
    f.add("aroundCorners", hearing.aroundCorners, "Whether noise also propagates around corners, along walkable paths");
}

void describe(Fields& f, Touch& touch) {
    f.add("range", touch.range, "The distance within which an entity is sensed by touch", distanceBounds);
}

void describe(Fields& f, SenseSettings& senses) {
    addSwitchable(f, "sight", senses.sight, "Sight settings, or false for no sight");
    addSwitchable(f, "hearing", senses.hearing, "Hearing settings, or false for no hearing");
    addSwitchable(f, "touch", senses.touch, "Touch settings, or false for no sense of touch");
}

void describe(Fields& f, MemorySettings& memory) {
    f.add("forget", memory.forget, "How long the NPC remembers a sighting", timeBounds);
    f.add("forgetSound", memory.forgetSound, "How long the NPC remembers a noise", timeBounds);
    f.add("share", memory.share, "The distance within which the NPC shares sightings with allies; 0 for none",
          distanceBounds);
    f.add("spots", memory.spots, "The maximum number of perception records", between(1, limits::spots));
    f.add("forgetWariness", memory.forgetWariness,
          "How long the wariness that clues raise takes to fade; 0 for no wariness", between(0, 1e6, "s"));
}

void describe(Fields& f, Preset::Family& family) {
    describeChoice(f, family, {"behaviour", "perception", "training"});
}

void describe(Fields& f, Preset::Look& look) {
    f.add("color", look.color, "The NPC's colour, for a game or the viewer to draw");
    f.add("shape", look.shape, "The NPC's shape, for a game or the viewer to draw");
    f.add("height", look.height, "The height of the NPC's body", radiusBounds);
}

namespace {

struct Multiplier {
    float value = 1;
};

void describe(Fields& f, Multiplier& multiplier) {
    if (f.input() != nullptr && f.input()->is(Json::Type::boolean)) {
        multiplier.value = f.input()->boolean() ? 1 : INFINITY;
    } else if (f.input() != nullptr || !std::isinf(multiplier.value)) {
        describe(f, multiplier.value);
    } else if (f.output() != nullptr) {
        *f.output() = false;
    }
}

void addCosts(Fields& f, std::vector<AreaCost>& costs) {
    Entries<Multiplier> entries;
    for (const AreaCost& cost : costs) entries.emplace_back(cost.tag.text(), Multiplier{cost.multiplier});
    f.add("costs", entries,
          "Pathfinding cost multipliers, by the tag of an area or a link, or `door`; false makes an area impassable",
          between(0.01, 1'000));
    if (f.input() == nullptr) return;
    costs.clear();
    for (const auto& [tag, multiplier] : entries) costs.push_back({tag, multiplier.value});
}

} // namespace

void describe(Fields& f, Preset::Move& move) {
    f.add("walk", move.walk, "The walking speed; 0 for an NPC that never moves", between(0, speedBounds.most, "m/s"));
    f.add("run", move.run, "The running speed", between(0, speedBounds.most, "m/s"));
    f.add("radius", move.radius, "The radius of the NPC's body", radiusBounds);
    f.add("turnRate", move.turnRate, "The turn rate toward the direction of movement", above(0, "degrees a second"));
    f.add("fly", move.fly, "The height above the ground at which the NPC flies; 0 for one that walks",
          between(0, 12, "m"));
    f.add("acceleration", move.acceleration, "The maximum acceleration and braking; 0 for no limit",
          between(0, 1e6, "m/s²"));
    f.add("turnRadius", move.turnRadius, "The radius of the tightest turn while there is room; 0 for no limit",
          between(0, 100, "m"));
    addCosts(f, move.costs);
}

void describe(Fields& f, Preset::Patrol& patrol) {
    f.add("wait", patrol.wait, "The wait at each waypoint", timeBounds);
}

void describe(Fields& f, Preset::Chase& chase) {
    f.add("giveUp", chase.giveUp, "How long the NPC chases a target that it no longer sees", timeBounds);
}

void describe(Fields& f, Preset::Search& search) {
    f.add("time", search.time, "The maximum duration of a search", timeBounds);
    f.add("spots", search.spots,
          "The number of locations that a lone search visits; setting it turns off the squad's shared search",
          between(0, 1'000));
    f.add("radius", search.radius,
          "The maximum distance of those locations from where the target was lost; setting it does the same",
          distanceBounds);
}

void describe(Fields& f, Leash& leash) {
    const Json* input = f.input();
    if (input != nullptr) leash = {};
    if (input != nullptr && (input->is(Json::Type::null) || (input->is(Json::Type::boolean) && !input->boolean())))
        return;
    if (input != nullptr ? input->is(Json::Type::array) : !leash.polygon.empty()) {
        describe(f, leash.polygon);
        f.require(leash.polygon.size() >= 3, {}, "must be a radius, or a polygon of at least three corners");
    } else {
        describe(f, leash.radius);
        f.require(leash.radius >= 0, {}, "must not be negative");
    }
}

namespace {

/// A `Preset` does not hold the game's own blocks. `Presets` reads them from the merged JSON.
void checkCustomBlocks(Fields& f) {
    const FieldPass& pass = FieldPass::of(f);
    if (pass.defersCustomTypes) f.ignoreOtherKeys();
    if (pass.extensions == nullptr || f.input() == nullptr) return;
    for (const detail::CustomType& type : pass.extensions->presetBlocks) {
        CustomValue unused = CustomValue::defaultOf(type);
        if (&type == findCustomType(pass.extensions->presetBlocks, type.name)) f.add(type.name, unused, {});
    }
}

} // namespace

void describe(Fields& f, Preset& preset) {
    FieldPass& pass = FieldPass::of(f);
    const bool skipped = std::exchange(pass.skipsNullEntries, pass.schemaWriter() == nullptr);
    f.add("base", preset.base, "The preset that this one inherits from", naming(Names::preset));
    f.add("label", preset.label, "The display name in the catalogue");
    f.add("description", preset.description, "A summary of the NPC's behaviour as a player sees it");
    f.add("family", preset.family, "The preset's category in the catalogue");
    f.add("tags", preset.tags, "Tags for searching the catalogue");
    f.add("bodyTags", preset.bodyTags, "Tags that other NPCs perceive, such as flesh");
    f.add("look", preset.look, "The NPC's appearance");
    f.add("team", preset.team, "The team (faction) that the entity belongs to");
    f.add("brain", preset.brain,
          "A built-in or registered brain, or the path of a behaviour tree, a state machine or a Lua brain",
          naming(Names::logic));
    f.add("senses", preset.senses, "Perception settings: sight, hearing and touch");
    f.add("memory", preset.memory,
          "How many perception records are kept and for how long, and how far they are shared");
    f.add("move", preset.move, "Movement settings");
    f.add("patrol", preset.patrol, "Patrol settings");
    f.add("chase", preset.chase, "Chase settings");
    f.add("search", preset.search, "Settings of the search for a lost target");
    f.add("combat", preset.combat, "Combat settings");
    f.add("leash", preset.leash, "The NPC's territory: a radius around its home position, or a polygon");
    f.add("character", preset.character,
          "Difficulty and personality: easy, normal, hard or nightmare, or overrides of one");
    f.add("engagement", preset.engagement,
          "Rules of engagement: which entities the NPC attacks, flees from and ignores");
    f.add("barks", preset.barks, "The lines that the NPC says, by situation");
    requireAtMost(f, "barks", preset.barks.size(), limits::namedEntries, "situations");
    f.add("barkCooldown", preset.barkCooldown,
          "How long the NPC keeps quiet about a situation that it or an ally in earshot has spoken of",
          between(0, 1e6, "s"));
    addAbilities(f, preset.abilities);
    f.add("dodges", preset.dodges, "Whether the NPC gets out of the area of a hostile wind-up or lob that it sees");
    addSwitchable(f, "threat", preset.threat, "The rules of a threat table that chooses the NPC's target");
    addSwitchable(f, "evade", preset.evade, "When the NPC gives up a fight, goes home and resets");
    addDailyLife(f, preset);
    pass.skipsNullEntries = skipped;
    checkCustomBlocks(f);
}

namespace {

struct PresetChanges {
    Json& changes;
};

void describe(Fields& f, PresetChanges& part) {
    describe(f, part.changes);
    if (f.output() != nullptr || part.changes.is(Json::Type::null)) return;
    Preset scratch;
    if (f.input() == nullptr) {
        readFields(part.changes, scratch, FieldPass::of(f));
    } else {
        f.unknownKeysAre(Severity::error);
        describe(f, scratch);
    }
}

} // namespace

void addPresetChanges(Fields& f, std::string_view key, Json& changes, std::string_view help) {
    PresetChanges part{changes};
    f.add(key, part, help);
}

Diagnostics checkExtensions(const detail::Extensions& extensions) {
    Diagnostics diagnostics;
    customComponentFamily().checkRegistration(extensions, diagnostics);
    customCommandFamily().checkRegistration(extensions, diagnostics);
    if (extensions.presetBlocks.empty()) return diagnostics;
    const Json builtIn = writeFields(Preset{.base = "guard"}); // An empty `base` would not be written.
    for (const detail::CustomType& type : extensions.presetBlocks) {
        if (type.name.empty() || builtIn.find(type.name) != nullptr)
            diagnostics.error({}, {}, "a custom preset block cannot be called " + inQuotes(type.name));
    }
    return diagnostics;
}

} // namespace wits::inline model
