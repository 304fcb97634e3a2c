// A game's own components, commands and preset blocks.
#include "net/net_fixture.hpp"
#include "scene/schemas.hpp"

namespace wits {
namespace {

struct Purse {
    int gold = 0;
    std::string currency = "crowns";
};
void describe(Fields& fields, Purse& purse) {
    fields.add("gold", purse.gold, "How much it holds", between(0, 1'000));
    fields.add("currency", purse.currency, "What it is counted in");
}

struct Greed {
    int price = 10;
    bool haggles = false;
};
void describe(Fields& fields, Greed& greed) {
    fields.add("price", greed.price, "The smallest bribe that it takes", atLeast(1));
    fields.add("haggles", greed.haggles, "Whether it asks for more");
}

struct Bribe {
    int gold = 0;

    std::optional<std::string> apply(Tick& tick) const {
        if (gold == 13) throw std::runtime_error("unlucky");
        if (gold < tick.mind->customData<Greed>().value_or(Greed{}).price) return "the bribe is too small";
        Purse purse = tick.mind->customData<Purse>().value_or(Purse{});
        purse.gold += gold;
        if (!tick.mind->setCustomData(purse)) return "it has no room for that";
        tick.observer->emitted("bribed", nullptr);
        return std::nullopt;
    }
};
void describe(Fields& fields, Bribe& bribe) {
    fields.need("gold", bribe.gold, "How much is offered", atLeast(1));
}

/// Earns one coin on each tick, up to five.
struct Earn {
    static bool test(Tick& tick) {
        return tick.mind->setCustomData(Purse{std::min(5, tick.mind->customData<Purse>()->gold + 1)});
    }
};

struct Cursed {};

WorldOptions withTrade() {
    WorldOptions options;
    options.registry.addComponent<Purse>("purse");
    options.registry.addComponent<Cursed>("cursed");
    options.registry.addCommand<Bribe>("bribe");
    options.registry.addPresetBlock<Greed>("greed");
    options.registry.addKind<Earn>("earn");
    options.registry.addLogic("work", Tree{{.kind = "earn"}});
    return options;
}

std::string tollGate() {
    return yard(R"({"components": [{"component": "presets", "definitions": {
            "tollman": {"base": "dummy", "greed": {"price": 20}}}}]},
        {"name": "Tollman", "transform": {"position": [20, 0, 20]}, "components": [
            {"component": "brain", "preset": "tollman", "settings": {"greed": {"haggles": true}}},
            {"component": "purse", "gold": 3}, {"component": "cursed"}]})");
}

int goldOf(const World& world, const std::string& name = "Tollman") {
    return world.customData<Purse>(world.find(name)).value_or(Purse{-1}).gold;
}

CustomCommand bribe(int gold) {
    return {"Tollman", {"bribe", Bribe{gold}}};
}

std::string problemsOfNode(const std::string& components) {
    return parseScene(R"({"nodes": [{"name": "A", "components": [)" + components + "]}]}", "a.scene.json",
                      withTrade().registry)
        .diagnostics()
        .text();
}

TEST(CustomTypes, AComponentIsReadReplacedAndRemoved) {
    Sim sim = Sim::of(tollGate(), withTrade());
    const Entity tollman = sim.world.find("Tollman");
    EXPECT_EQ(goldOf(sim.world), 3);
    EXPECT_EQ(sim.world.customData<Purse>(tollman)->currency, "crowns");
    EXPECT_EQ(goldOf(sim.world, "Guard"), -1);
    sim.apply(SetComponent{"Tollman", CustomData{"Purse", Purse{7}}});
    EXPECT_EQ(goldOf(sim.world), 7);
    sim.apply(RemoveComponent{"Tollman", "purse"});
    EXPECT_EQ(goldOf(sim.world), -1);
    EXPECT_TRUE(sim.world.customData<Cursed>(tollman));
    EXPECT_THAT(sim.rejections(), IsEmpty());
}

TEST(CustomTypes, APresetBlockIsInheritedOverriddenAndTuned) {
    Sim sim = Sim::of(tollGate(), withTrade());
    const auto greedOf = [&](const std::string& name) { return *sim.world.customData<Greed>(sim.world.find(name)); };
    EXPECT_EQ(greedOf("Tollman").price, 20);
    EXPECT_TRUE(greedOf("Tollman").haggles);
    EXPECT_EQ(greedOf("Guard").price, 10);
    sim.apply(TunePreset{"tollman", json(R"({"greed": {"price": 50}})")});
    EXPECT_EQ(greedOf("Tollman").price, 50);
    EXPECT_TRUE(greedOf("Tollman").haggles);
}

TEST(CustomTypes, ACommandRunsWithItsEntitysMindAndMayBeRejected) {
    Sim sim = Sim::of(tollGate(), withTrade());
    for (const int gold : {20, 30, 5, 13, 990}) sim.world.send(bribe(gold));
    sim.step();
    EXPECT_EQ(goldOf(sim.world), 53);
    EXPECT_THAT(sim.emitted(), ElementsAre("bribed", "bribed"));
    EXPECT_THAT(sim.rejections(),
                ElementsAre("the bribe is too small", HasSubstr("unlucky"), "it has no room for that"));
}

TEST(CustomTypes, FilesAreCheckedWithThePlaceAndASuggestion) {
    EXPECT_THAT(problemsOfNode(R"({"component": "purse", "gold": -1})"), HasSubstr("a.scene.json:1:72"));
    EXPECT_THAT(problemsOfNode(R"({"component": "purse", "gld": 1})"), HasSubstr("\"gold\""));
    EXPECT_THAT(problemsOfNode(R"({"component": "pursse"})"), HasSubstr("\"purse\""));
    EXPECT_THAT(problemsOfNode(R"({"component": "purse"}, {"component": "purse"})"), HasSubstr("replaces"));
    EXPECT_EQ(problemsOfNode(R"({"component": "purse"}, {"component": "cursed"})"), "");
    EXPECT_THAT(problemsOfNode(R"({"component": "brain", "preset": "dummy", "settings": {"greed": {"price": 0}}})"),
                HasSubstr("\"price\""));
    const std::string timeline = R"({"component": "timeline", "commands": [{"entity": "A", "do": )";
    EXPECT_THAT(problemsOfNode(timeline + R"("bribe"}]})"), HasSubstr("\"gold\" is missing"));
    EXPECT_THAT(problemsOfNode(timeline + R"("brib"}]})"), HasSubstr("\"bribe\""));
    EXPECT_EQ(problemsOfNode(timeline + R"("bribe", "gold": 2}]})"), "");
}

TEST(CustomTypes, ValuesMadeInCodeAreChecked) {
    Sim sim = Sim::of(tollGate(), withTrade());
    sim.apply(bribe(0));
    sim.apply(CustomCommand{"Tollman", {"despawn", Json()}});
    sim.apply(CustomCommand{"Tollman", {"bribe", json("[1]")}});
    sim.apply(SetComponent{"Tollman", CustomData{"wallet", Json()}});
    sim.apply(SetComponent{"Tollman", CustomData{"purse", Purse{2'000}}});
    EXPECT_THAT(sim.rejections(),
                ElementsAre(HasSubstr("\"gold\""), HasSubstr("no custom command"), HasSubstr("must be an object"),
                            HasSubstr("no custom component"), HasSubstr("\"gold\"")));
    EXPECT_EQ(goldOf(sim.world), 3);
}

TEST(CustomTypes, CannotTakeABuiltInName) {
    WorldOptions options;
    options.registry.addComponent<Purse>("Health");
    options.registry.addCommand<Bribe>("damage");
    options.registry.addPresetBlock<Greed>("leash");
    EXPECT_EQ(World::create({}, options).diagnostics().errors(), 3);
}

TEST(CustomTypes, CannotTakeAnyKeyOfAPreset) {
    const Json schema = scene::fileSchemas().at("preset");
    ASSERT_GT(schema["properties"].members().size(), 20U);
    for (const Json::Member& key : schema["properties"].members()) {
        if (key.key.starts_with('$')) continue;
        WorldOptions options;
        options.registry.addPresetBlock<Greed>(key.key);
        EXPECT_EQ(World::create({}, options).diagnostics().errors(), 1) << key.key;
    }
}

TEST(CustomTypes, AreSavedWithCommandsThatStillWait) {
    expectResumesExactly(
        [] {
            Sim sim = Sim::of(tollGate(), withTrade());
            sim.world.schedule({bribe(25), Duration::seconds(0.1)});
            sim.world.schedule({TunePreset{"tollman", json(R"({"greed": {"price": 50}})")}, Duration::seconds(0.15)});
            sim.world.schedule({bribe(25), Duration::seconds(0.2)});
            return sim;
        },
        8, 8);
}

TEST(CustomTypes, TravelWithASavedCharacterAndAreNamedIfUnregistered) {
    Sim sim = Sim::of(tollGate(), withTrade());
    sim.apply(bribe(40));
    Sim other = Sim::of(yard(), withTrade());
    ASSERT_TRUE(other.world.restoreCharacter(sim.world.saveCharacter(sim.world.find("Tollman"))));
    EXPECT_EQ(goldOf(other.world), 43);
    EXPECT_THAT(Sim::of(yard()).world.restore(sim.world.save()).diagnostics().text(), HasSubstr("\"purse\""));
}

TEST(CustomTypes, AreRecordedAndReplayed) {
    const Scene scene = *parseScene(R"({"nodes": [)" + tollGate() + "]}", {}, withTrade().registry);
    Sim sim(makeWorld(scene, withTrade()));
    const Recorder recorder(sim.world, scene.navigation);
    sim.apply(bribe(40));
    sim.apply(SetComponent{"Guard", CustomData{"purse", Purse{9}}});
    sim.step(2);
    Result<Replay> replay = openRecording(recorder.save(), withTrade());
    ASSERT_TRUE(replay && replay->recorder.seek(replay->recorder.lastStep()));
    EXPECT_EQ(goldOf(*replay->world), 43);
    EXPECT_EQ(replay->world->hash(), sim.world.hash());
}

TEST(CustomTypes, AreAppliedByTheAuthorityAndReplicated) {
    NetFixture fixture(tollGate());
    fixture.worldOptions = withTrade();
    fixture.gather({"Ann", "Bob"});
    fixture[2].world.send(bribe(40));
    fixture[2].world.send(bribe(1));
    fixture[2].world.send(SetComponent{"Dummy", CustomData{"purse", Json()}});
    fixture[2].world.send(SetComponent{"Dummy", component::BehaviorTree{{.asset = "work"}}});
    fixture.run(1);
    EXPECT_THAT(fixture[2].rejections(), ElementsAre("the bribe is too small"));
    for (const auto& [id, peer] : fixture.members) {
        EXPECT_EQ(goldOf(peer.world), 43) << id;
        EXPECT_EQ(goldOf(peer.world, "Dummy"), 5) << id;
    }
}

TEST(CustomTypes, AServerAllowsGuestsOnlyTheCustomCommandsThatItNames) {
    NetFixture fixture(tollGate());
    fixture.worldOptions = withTrade();
    fixture.worldOptions.registry.addCommand<Bribe>("tip");
    fixture.arrive({.guestsMay = Texts{"Bribe", "setDoor"}});
    fixture.gather({"Bob"});
    fixture[2].world.send(bribe(40));
    fixture[2].world.send(CustomCommand{"Tollman", {"tip", Bribe{100}}});
    fixture.run(1);
    EXPECT_THAT(fixture[2].rejections(), ElementsAre(HasSubstr("does not let a guest send this \"tip\"")));
    EXPECT_EQ(goldOf(fixture[1].world), 43);

    // A guest learns the rights from the host, and enforces them once it is the host.
    fixture.gather({"Cy"});
    fixture.leave(1);
    fixture.run(1);
    fixture[3].world.send(bribe(20));
    fixture[3].world.send(CustomCommand{"Tollman", {"tip", Bribe{100}}});
    fixture.run(1);
    EXPECT_THAT(fixture[3].rejections(), ElementsAre(HasSubstr("does not let a guest send this \"tip\"")));
    EXPECT_EQ(goldOf(fixture[2].world), 63);
}

TEST(CustomTypes, TheProgramChecksAProjectThatListsThem) {
    const Scratch project;
    project.write("a.scene.json", R"({"nodes": [)" + tollGate() + R"(, {"components": [{"component": "timeline",
        "commands": [{"do": "bribe", "entity": "Tollman", "gold": 1}]}]}]})");
    project.write("wits.project.json", R"({"entryScene": "a.scene.json"})");
    EXPECT_NE(runWits({"check", project.path()}).status, 0);
    project.write("wits.project.json", R"({"entryScene": "a.scene.json", "registered":
        {"components": ["purse", "cursed"], "commands": ["bribe"], "presetBlocks": ["greed"]}})");
    EXPECT_EQ(runWits({"check", "--strict", project.path()}).out, "No problems.\n");
}

} // namespace
} // namespace wits
