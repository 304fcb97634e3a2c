#include "support/sim.hpp"

namespace wits {
namespace {

TEST(PresetStore, AVariantOfGuardTakesThreeLines) {
    Sim sim = Sim::of(
        R"({"components": [{"component": "navigation", "size": [80, 0, 80]}, {"component": "presets", "definitions": {
        "hound": {"base": "guard",
                  "senses": {"hearing": {"sensitivity": 3}},
                  "search": {"time": 30, "spots": 9}}}}]},
        {"name": "Hound", "components": [{"component": "brain", "preset": "hound"}]}, {"name": "Guard", "transform": {"position": [2, 0, 0]}, "components": [{"component": "brain"}]})");
    sim.world.send(Noise{{0, 0, -30}, "bottle"});
    sim.run(1);
    EXPECT_EQ(sim.state("Hound") + sim.state("Guard"), "suspiciouspatrol");
}

TEST(PresetStore, TuningGuardInMidChaseChangesAllThatDeriveFromIt) {
    Sim sim;
    sim.add("Guard", {-1, 0, 0}, R"({"component": "brain"})");
    sim.add("Sentry", {1, 0, 0}, R"({"component": "brain", "preset": "sentry"})");
    const Entity player = sim.add("Player", {0, 0, 17}, R"({"component": "player"})");
    sim.run(2);
    sim.apply(Damage{"Guard", 25});
    sim.apply(TunePreset{"guard", json(R"({"move": {"run": 2}, "combat": {"health": {"max": 200}}})")});
    sim.step(2);
    for (const char* name : {"Guard", "Sentry"}) {
        EXPECT_NEAR(length(sim.body(name).velocity), 2, 0.01);
        EXPECT_EQ(sim.statesEntered(name).back(), "chase");
        EXPECT_EQ(sim.spots(name)[0].who, player);
    }
    EXPECT_EQ(sim.world.bearing(sim.world.find("Guard")).health, 150);
}

TEST(PresetStore, CyclesAndMissingBasesAreErrorsAndFilesAreNamedAfterTheirPresets) {
    const Scratch scratch;
    scratch.write("elite.preset.json", R"({"base": "veteran", "character": {"camping": 1}})");
    const auto sceneWithPresets = [&](const std::string& definitions) {
        return loadScene(scratch.write(
            "s.scene.json", R"({"nodes": [{"name": "A", "components": [{"component": "brain", "preset": "elite"},
            {"component": "navigation", "size": [9, 0, 9]}, {"component": "presets", "assets": ["elite.preset.json"], "definitions": )" +
                                definitions + "}]}]}"));
    };
    EXPECT_EQ(sceneWithPresets(R"({"veteran": {"base": "guard", "character": "hard"}})").diagnostics().text(), "");
    EXPECT_THAT(sceneWithPresets(R"({"veteran": {"base": "elite"}})").diagnostics().text(),
                HasSubstr("a cycle of presets: elite -> veteran -> elite"));
    EXPECT_THAT(sceneWithPresets(R"({"vetran": {}})").diagnostics().text(),
                HasSubstr("elite.preset.json:1:10: error: unknown preset \"veteran\""));
}

struct Ogre {
    struct State {
        int roars = 0;
    };

    static void think(Mind& mind, State& state) {
        const Spot* enemy = mind.enemy();
        mind.showState(enemy != nullptr ? "angry" : "dozing");
        if (enemy == nullptr) return;
        if (state.roars++ == 0) mind.say("Grr");
        if (mind.moveTo(enemy->position, {.speed = 3, .arriveRadius = 1}) == Progress::arrived && mind.readyToStrike())
            mind.attack(*enemy);
    }
};

TEST(PresetStore, ABrainMayBeAPlainClass) {
    const auto den = [] {
        WorldOptions options;
        options.registry.addBrain<Ogre>("ogre");
        Sim sim(World::create({.size = Vec3{40, 0, 40}}, options));
        sim.add("Ogre", {}, R"({"component": "brain", "settings": {"brain": "ogre"}})");
        sim.add("Player", {0, 0, 6}, R"({"component": "player"})");
        return sim;
    };
    Sim sim = den();
    sim.run(4);
    EXPECT_THAT(sim.statesEntered("Ogre"), ElementsAre("angry"));
    EXPECT_EQ(sim.count(EventType::said), 1);
    EXPECT_GT(sim.count(EventType::damaged), 0);
    expectResumesExactly(den, 90, 5);
}

TEST(Kinds, CoverTheRemainingMindActions) {
    Sim sim;
    sim.add("Player", {2, 0, 0}, R"({"component": "player"})");
    sim.add("Fire", {0, 0, 2}, R"({"component": "hazard", "damagePerSecond": 0})");
    sim.addWithTree(
        "Imp", {},
        R"({"kind": "ai.sequence", "children": [{"kind": "ai.extinguish"}, {"kind": "ai.perform", "params": {"action": "dance"}},
        {"kind": "ai.resist", "params": {"damageType": "cold", "multiplier": 3}}, {"kind": "ai.shout"}, {"kind": "ai.wait", "params": {"seconds": 1}},
        {"kind": "ai.say", "params": {"text": "Boom"}}, {"kind": "ai.explode"}]})",
        R"({"component": "perceiver", "faction": "imps"}, {"component": "health"})");
    sim.run(0.5);
    sim.apply(Damage{"Imp", 10, {}, "cold"});
    EXPECT_EQ(sim.world.bearing(sim.world.find("Imp")).health, 70);
    sim.run(2);
    Texts actions;
    for (const Sim::Happening& each : sim.all(EventType::acted)) actions.emplace_back(each.event.action().text());
    EXPECT_THAT(actions, ElementsAre("extinguish", "dance", "shout", "explode"));
    EXPECT_FALSE(sim.world.find("Fire"));
    EXPECT_EQ(sim.count(EventType::died, "Imp") + sim.count(EventType::damaged, "Player") + sim.count(EventType::said),
              3);
}

TEST(Catalogue, FiltersByFamilyTagAndBrainKind) {
    EXPECT_EQ(builtInPresets().size(), 20);
    EXPECT_EQ(builtInPresets({.brainKind = "bt"}).size(), 10);
    EXPECT_EQ(builtInPresets({.family = "perception"}).size(), 3);
    EXPECT_EQ(builtInStyles({"Stealth"}).size(), 3);
    EXPECT_EQ(builtInStyles({"sight", "Stay in_the dark"}).at(0).preset, "nightwatch");
    EXPECT_THAT(builtInStyles({"nonsense"}), IsEmpty());
    EXPECT_EQ(json(runWits({"presets", "--tag", "ranged", "--tag", "static", "--json"}).out).items()[0]["name"].text(),
              "turret");
    EXPECT_THAT(runWits({"presets", "gaurd"}).err, HasSubstr("did you mean \"guard\""));

    Sim sim;
    sim.apply(DefinePreset{"copy", json(runWits({"presets", "coward"}).out)});
    sim.apply(TunePreset{"boss", Json::object({{"senses", builtInStyles({"horror"}).at(0).senses}})});
    EXPECT_THAT(sim.rejections(), IsEmpty());
}

} // namespace
} // namespace wits
