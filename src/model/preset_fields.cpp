#include "model/field_tables.hpp"

namespace wits {

void addSightBasics(Fields& f, Sight& sight) {
    f.add("peripheralRange", sight.peripheralRange, "How far it sees out of the corner of its eye", aDistance);
    f.add("peripheralAngle", sight.peripheralAngle, "The full width of that wider cone", anAngle);
    f.add("eyeHeight", sight.eyeHeight, "Where it looks from, above its feet", aDistance);
    f.add("lineOfSight", sight.lineOfSight, "Whether walls stop its sight");
    f.add("noticeTime", sight.noticeTime, "How long it takes to be sure of a target at full range", aTime);
    f.add("needsLight", sight.needsLight, "Whether it is blind to what stands in the dark");
    f.add("lightThreshold", sight.lightThreshold, "The light that it needs", aShare);
    f.add("darkRange", sight.darkRange, "How far it sees without", aDistance);
}

void describe(Fields& f, Sight& sight) {
    f.add("range", sight.range, "How far it sees straight ahead", aDistance);
    f.add("angle", sight.angle, "The full width of its cone of sight", anAngle);
    addSightBasics(f, sight);
}

void describe(Fields& f, Hearing& hearing) {
    f.add("sensitivity", hearing.sensitivity, "Multiplies how far each noise carries", between(0, 1'000));
    f.add("wallDamp", hearing.wallDamp, "The share of that reach left behind a wall", aShare);
    f.add("aroundCorners", hearing.aroundCorners, "Whether noise also reaches it along open ground");
}

void describe(Fields& f, Touch& touch) {
    f.add("range", touch.range, "How close someone must be to be felt", aDistance);
}

void describe(Fields& f, SenseSettings& senses) {
    addSwitchable(f, "sight", senses.sight, "Its eyes, or false for none");
    addSwitchable(f, "hearing", senses.hearing, "Its ears, or false for none");
    addSwitchable(f, "touch", senses.touch, "Its sense of touch, or false for none");
}

void describe(Fields& f, MemorySettings& memory) {
    f.add("forget", memory.forget, "How long it remembers what it saw", aTime);
    f.add("forgetSound", memory.forgetSound, "How long it remembers what it heard", aTime);
    f.add("share", memory.share, "How far it tells allies what it sees; 0 for not at all", aDistance);
}

void describe(Fields& f, Preset::Family& family) {
    describeChoice(f, family, {"behaviour", "perception", "training"});
}

void describe(Fields& f, Preset::Look& look) {
    f.add("color", look.color, "For a game or viewer to draw it with");
    f.add("shape", look.shape, "For a game or viewer to draw it as");
    f.add("height", look.height, "How tall it stands", aRadius);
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
    f.add("costs", entries, "For an area's tag, how much longer a metre there seems; false for never",
          between(0.01, 1'000));
    if (f.input() == nullptr) return;
    costs.clear();
    for (const auto& [tag, multiplier] : entries) costs.push_back({tag, multiplier.value});
}

} // namespace

void describe(Fields& f, Preset::Move& move) {
    f.add("walk", move.walk, "Its walking speed; 0 if it never moves", between(0, aSpeed.most, "m/s"));
    f.add("run", move.run, "Its running speed", between(0, aSpeed.most, "m/s"));
    f.add("radius", move.radius, "How wide its body is", aRadius);
    f.add("turnRate", move.turnRate, "How fast it turns toward where it walks", above(0, "degrees a second"));
    addCosts(f, move.costs);
}

void describe(Fields& f, Preset::Patrol& patrol) {
    f.add("wait", patrol.wait, "How long it stands at each stop", aTime);
}

void describe(Fields& f, Preset::Chase& chase) {
    f.add("giveUp", chase.giveUp, "How long it chases a target that it no longer sees", aTime);
}

void describe(Fields& f, Preset::Search& search) {
    f.add("time", search.time, "The longest that it searches", aTime);
    f.add("spots", search.spots, "How many places it looks in", between(0, 1'000));
    f.add("radius", search.radius, "How far those lie from where the target vanished", aDistance);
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

void describe(Fields& f, Preset& preset) {
    f.add("base", preset.base, "The preset that this one states its differences from", naming(Names::preset));
    f.add("label", preset.label, "Its name in a catalogue");
    f.add("description", preset.description, "What a player sees of it");
    f.add("family", preset.family, "Its section of the catalogue");
    f.add("tags", preset.tags, "For finding it in the catalogue");
    f.add("bodyTags", preset.bodyTags, "What others sense it as, such as flesh");
    f.add("look", preset.look, "How it is drawn");
    f.add("team", preset.team, "The side that it is on");
    f.add("brain", preset.brain, "A built-in or registered brain, or the path of a tree, a machine or a Lua brain",
          naming(Names::logic));
    f.add("senses", preset.senses, "How it finds things out");
    f.add("memory", preset.memory, "How long it keeps them");
    f.add("move", preset.move, "How it gets about");
    f.add("patrol", preset.patrol, "How it walks its route");
    f.add("chase", preset.chase, "How it pursues");
    f.add("search", preset.search, "How it looks for a lost target");
    f.add("combat", preset.combat, "How it fights");
    f.add("leash", preset.leash, "Its territory: a radius about its home, or a polygon");
    f.add("character", preset.character, "Its traits: easy, normal, hard or nightmare, or changes to one");
    f.add("engagement", preset.engagement, "Whom it fights, flees and ignores");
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

} // namespace wits
