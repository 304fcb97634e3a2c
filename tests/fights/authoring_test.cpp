// Small changes to built-in brains, and the warnings that `wits check` gives about ordinary mistakes.
#include "arena.hpp"

namespace wits {
namespace {

/// Returns what `checkPath` says about a scene with a floor of 40 x 40 m and these nodes, beside these files.
std::string checkScene(const std::string& nodes, const std::map<std::string, std::string>& files = {}) {
    const Scratch scratch;
    for (const auto& [name, text] : files) scratch.write(name, text);
    const std::string floor = R"({"components": [{"component": "navigation", "size": {"x": 40, "z": 40}}]})";
    return checkPath(scratch.write("a.scene.json", fmt::format("{{\"nodes\": [{},\n{}]}}", floor, nodes))).text();
}

std::string brainNode(const std::string& keys, const std::string& transform = "") {
    return fmt::format(R"({{"name": "G", "transform": {{{}}}, "components": [{{"component": "brain", {}}}]}})",
                       transform, keys);
}

std::string checkBrain(const std::string& name, const std::string& text) {
    return checkScene(brainNode(fmt::format(R"("settings": {{"brain": "{}"}})", name)), {{name, text}});
}

TEST(MachineBase, TriesItsOwnTransitionsFirstAndMergesStatesByName) {
    Arena arena;
    arena.apply(Define{"bell", json(R"({"base": "guard",
        "states": [{"name": "chase", "enter": [{"kind": "ai.say", "params": {"text": "Halt!"}}]},
                   {"name": "ring", "tree": {"kind": "ai.move-to", "params": {"target": {"entity": "Bell"}}}}],
        "transitions": [{"from": "chase", "to": "ring", "onTree": "failure"},
                        {"from": "ring", "to": "return", "onTree": "finished"}]})")});
    arena.add("Bell", {6, 0, 0}, "");
    arena.player("Player", {0, 0, 12});
    arena.npc("Npc", "guard", {}, R"(, "settings": {"brain": "bell"})");
    ASSERT_TRUE(arena.runUntil(3, [&] { return arena.state("Npc") == "chase"; }));
    EXPECT_EQ(arena.world.bearing(arena.world.find("Npc")).label, "Stop!");
    arena.apply(Despawn{"Player"});
    ASSERT_TRUE(arena.runUntil(12, [&] { return arena.state("Npc") == "return"; }));
    EXPECT_THAT(arena.statesEntered("Npc"), ElementsAre("suspicious", "chase", "ring", "return"));
    EXPECT_EQ(arena.count(EventType::said), 1);
    EXPECT_LT(length(arena.at("Npc") - Vec3{6, 0, 0}), 1);
}

TEST(MachineBase, LetsAnExplicitDefaultOverrideAndFollowsAChangedBase) {
    const auto talker = [](const char* text) {
        return json(fmt::format(R"({{"initial": "a", "states": [{{"name": "a",
            "enter": [{{"kind": "ai.shout"}}], "tree": {{"kind": "ai.say", "params": {{"text": "{}"}}}}}}]}})",
                                text));
    };
    Arena arena;
    arena.apply(Define{"quiet", json(R"({"base": "loud", "states": [{"name": "a", "enter": []}]})")});
    arena.apply(Define{"loud", talker("one")});
    arena.npc("Npc", "guard", {}, R"(, "settings": {"brain": "quiet"})");
    arena.run(0.2);
    arena.apply(Define{"loud", talker("two")});
    arena.run(0.2);
    EXPECT_THAT(arena.rejections(), IsEmpty());
    EXPECT_EQ(arena.actions("Npc", "shout"), 0);
    EXPECT_EQ(arena.all(EventType::said).front().event.text(), "one");
    EXPECT_EQ(arena.all(EventType::said).back().event.text(), "two");
}

TEST(TreeBase, ReplacesNodesByIdInsideSubtreesAndThroughSeveralBases) {
    Arena arena;
    arena.apply(Define{"gunner", json(R"({"base": "chaser", "replace": {
        "attack": {"kind": "ai.shoot"}, "idle": {"kind": "ai.look-around", "label": "gazing"}}})")});
    arena.apply(Define{"lazy", json(R"({"base": "gunner", "replace": {"idle": {"kind": "ai.wait", "label": "dozing",
        "params": {"seconds": 9}}}})")});
    arena.npc("Npc", "chaser", {}, R"(, "settings": {"brain": "lazy"})");
    arena.run(1);
    EXPECT_EQ(arena.state("Npc"), "dozing");
    arena.player("Player", {0, 0, 8});
    arena.run(4);
    EXPECT_EQ(arena.state("Npc"), "attack") << "a replacement keeps the label of the original";
    EXPECT_GT(arena.actions("Npc", "shoot"), 0);
}

TEST(Base, ThatIsWrongGivesAnErrorWithItsPlace) {
    EXPECT_THAT(
        checkBrain("a.tree.json", "{\"base\": \"chaser\", \"replace\": {\n\"atack\": {\"kind\": \"ai.stop\"}}}"),
        testing::AllOf(HasSubstr("a.tree.json:2:"), HasSubstr(R"(did you mean "attack"?)")));
    EXPECT_THAT(
        checkBrain("a.machine.json", "{\"base\": \"guard\", \"transitions\": [\n{\"to\": \"serch\", \"after\": 1}]}"),
        testing::AllOf(HasSubstr("a.machine.json:2:"), HasSubstr(R"(did you mean "search"?)")));
    EXPECT_THAT(checkBrain("a.machine.json", R"({"base": "gaurd"})"), HasSubstr(R"(did you mean "guard"?)"));
    EXPECT_THAT(checkBrain("a.machine.json", R"({"base": "sentry"})"), HasSubstr("that is a preset"));
    EXPECT_THAT(checkBrain("a.machine.json", R"({"base": "guard", "states": [{"name": "chace"}]})"),
                HasSubstr(R"(did you mean "chase"?)"));
    EXPECT_THAT(checkBrain("a.machine.json", R"({"base": "chaser"})"), HasSubstr("is a behaviour tree"));
    EXPECT_THAT(checkBrain("a.tree.json", R"({"base": "a.tree.json"})"), HasSubstr("a cycle of bases"));
    EXPECT_THAT(checkBrain("a.tree.json", R"({"base": "chaser", "root": {"kind": "ai.stop"}})"),
                HasSubstr("cannot be given"));
    EXPECT_THAT(checkBrain("a.tree.json", R"({"replace": {"a": {"kind": "ai.stop"}}})"),
                HasSubstr(R"(needs a "base")"));
}

TEST(PresetsCommand, PrintsABrainThatCanBeUsedAsItIs) {
    const Outcome printed = runWits({"presets", "sentry", "--brain"});
    EXPECT_EQ(printed.out, contentsOf(sourcePath("content/brains/guard.machine.json")));
    EXPECT_EQ(checkBrain("copy.machine.json", printed.out), "");
    EXPECT_NE(runWits({"presets", "--brain"}).status, 0);
}

TEST(Mistakes, EachGetsAWarning) {
    const std::string box = R"({"transform": {"position": [5, 1.5, 0]}, "components":
        [{"component": "physics_body", "shape": {"halfExtents": [3, 1.5, 3]}}]}, )";
    const std::string mud = R"({"components": [{"component": "area", "radius": 3, "tag": "mud"}]}, )";
    const std::vector<std::pair<std::string, std::string>> cases{
        {box + brainNode(R"("preset": "guard")", R"("position": [5, 0, 0])"), "position (5, 0, 0) is inside a wall"},
        {box + brainNode(R"("route": [[0, 0, 0], [5, 0, 1]])"), "waypoint (5, 0, 1) is inside a wall"},
        {brainNode(R"("preset": "guard")", R"("position": [100, 0, 0])"), "is off the walkable ground"},
        {brainNode(R"("preset": "sniper")", R"("position": [0, 4, 0])"), "so it starts at (0, 0, 0)"},
        {brainNode(R"("route": [[0, 0, 70]])"), "waypoint (0, 0, 70) is off the walkable ground"},
        {brainNode(R"("settings": {"move": {"radius": 40}})"), "radius of 40 m fits nowhere"},
        {brainNode(R"("settings": {"senses": {"sight": {"angle": 1.57}}})"), "did you mean 90?"},
        {brainNode(R"("settings": {"brain": "fighter", "abilities": {"sweep": {"area": {"cone": 1.57}}}})"),
         R"("abilities.sweep.area.cone" is 1.57)"},
        {brainNode(R"("settings": {"abilities": {"cleave": {"damage": 5}}})"), R"(its brain has no "ai.ability")"},
        {brainNode(R"("settings": {"brain": "fighter", "abilities": {"cleave": {"range": 4}}})"),
         R"("cleave" has a range of 4 m)"},
        {R"({"components": [{"component": "door", "opensFor": ["enemis"]}]})", R"(did you mean "enemies"?)"},
        {R"({"components": [{"component": "smart_object", "tags": ["bed"], "usableBy": ["player"]}]})",
         R"(did you mean "players"?)"},
        {brainNode(R"("preset": "guard")", R"("rotation": [0, 90, 0])"), "did you mean 1.5708?"},
        {mud + brainNode(R"("settings": {"move": {"costs": {"mdu": 4}}})"), R"(did you mean "mud"?)"},
        {brainNode(R"("settings": {"engagement": {"rules": [{"when": {"tag": "flesch"}, "do": "flee"}]}})"),
         R"(did you mean "flesh"?)"},
        {brainNode(R"("preset": "companion", "team": "player")"), R"(did you mean "players"?)"},
        {R"({"name": "Mob", "components": [{"component": "spawner", "count": 50, "radius": 1,
            "components": [{"component": "brain"}]}]})",
         "of its 50 bodies fit"}};
    for (const auto& [nodes, expected] : cases) {
        const std::string text = checkScene(nodes);
        EXPECT_THAT(text, testing::AllOf(HasSubstr("warning"), HasSubstr(expected)));
        EXPECT_EQ(std::ranges::count(text, '\n'), 1) << text;
    }
    EXPECT_THAT(checkBrain("a.tree.json", R"({"root": {"kind": "ai.face", "params": {"target": {"entity": "Bel"}}}})"),
                HasSubstr(R"(has no node called "Bel")"));
}

TEST(Mistakes, AreNotFoundInDeliberateChoicesOrInTheExamples) {
    const std::string teams = R"({"components": [{"component": "brain", "team": "team1"}]},
        {"components": [{"component": "brain", "team": "team2"}]}, {"components": [{"component": "brain", "team": "orcs"}]},
        {"components": [{"component": "brain", "team": "ores2"}]}, )";
    EXPECT_EQ(
        checkScene(teams +
                   brainNode(R"("settings": {"senses": {"sight": {"angle": 5}}, "move": {"costs": {"lava": 9}}})")),
        "");
    EXPECT_EQ(runWits({"check", "--strict", sourcePath("examples")}).status, 0);
}

} // namespace
} // namespace wits
