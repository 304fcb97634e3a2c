// The documents of the Awake engine give the outcomes that its own tests assert.
#include "support/logic_harness.hpp"
#include "support/sim.hpp"

#include <array>
#include <numbers>

namespace wits {
namespace {

Json awakeDocument(const std::string& name) {
    return json(contentsOf(dataPath("awake/" + name)));
}

TEST(Awake, Shopkeeper) {
    NEEDS_DATA();
    Sim sim;
    sim.hz = 4;
    sim.apply(Define{"shop", awakeDocument("shopkeeper.machine.json")});
    sim.add("Shop", {}, R"({"component": "state_machine", "asset": "shop"})");
    const auto after = [&](int steps, Symbol key = {}, const Value& value = true) {
        if (key) sim.world.send(Set{"Shop", key, value});
        sim.step(steps);
        return sim.state("Shop");
    };
    EXPECT_EQ(after(2), "closed");
    EXPECT_EQ(after(1, "hour", 9), "open");
    after(1, "customer");
    EXPECT_EQ(after(2, "customer"), "restocking");
    EXPECT_EQ(after(8, "customer"), "restocking");
    EXPECT_EQ(after(1), "open");
    EXPECT_EQ(after(1), "open");
    EXPECT_EQ(after(1, "hour", 17), "closed");
    EXPECT_EQ(sim.key("Shop", "stock").integer(), 1);
    EXPECT_THAT(sim.emitted(),
                ElementsAre("shop.opened", "shop.sold", "shop.sold", "shop.restocking", "shop.opened", "shop.sold"));
}

struct GardenKind {
    std::array<float, 2>* plots = nullptr;
    int plot = 0;
};
struct Dry : GardenKind {
    float below = 0.3F;

    bool test(Tick& /*tick*/) const { return plots->at(plot) < below; }
};
struct Water : GardenKind {
    float perSecond = 0.5F;

    Status tick(Tick& tick) const {
        plots->at(plot) += perSecond * static_cast<float>(tick.dt.inSeconds());
        return plots->at(plot) >= 0.9F ? Status::success : Status::running;
    }
};

void describe(Fields& f, Dry& dry) {
    f.need("plot", dry.plot, "Which plot", between(0, 1));
    f.add("below", dry.below, "What counts as dry");
}

void describe(Fields& f, Water& water) {
    f.need("plot", water.plot, "Which plot", between(0, 1));
    f.add("perSecond", water.perSecond, "How fast it fills");
}

TEST(Awake, GreenhouseRobot) {
    NEEDS_DATA();
    std::array plots{0.1F, 0.4F};
    Registry registry;
    registry.addKind("garden.dry", Dry{{&plots}});
    registry.addKind("garden.water", Water{{&plots}});
    LogicHarness robot(compile(contentsOf(dataPath("awake/greenhouse-robot.tree.json")), registry));
    robot.steps(4);
    Texts running;
    for (const NodeReport& node : robot.runner.report()) {
        if (node.answer == Answer::running) running.emplace_back(node.path);
    }
    EXPECT_THAT(running, ElementsAre("0", "0.1", "0.1.0", "0.1.0.1"));
    robot.steps(10);
    EXPECT_EQ(robot.board.get("watered"), Value(2));
    EXPECT_THAT(robot.log, ElementsAre("robot.idle"));
}

TEST(Awake, Ranger) {
    NEEDS_DATA();
    Sim sim(World::create());
    sim.hz = 2;
    for (const std::string kind : {"tree", "perception", "factions"})
        sim.apply(Define{kind, awakeDocument("ranger." + kind + ".json")});
    sim.add("Ranger", {},
            R"({"component": "factions", "asset": "factions"}, {"component": "behavior_tree", "asset": "tree"},
                             {"component": "perceiver", "faction": "rangers", "asset": "perception"})");
    sim.add("Trader", {1, 0, 5}, R"({"component": "perceivable", "faction": "traders"})");
    const Entity raider = sim.add("Raider", {0, 0, 100}, R"({"component": "perceivable", "faction": "raiders"})");
    sim.step();
    EXPECT_EQ(sim.key("Ranger", "greeted"), Value(true));
    EXPECT_EQ(sim.key("Ranger", "foe.seen"), Value(false));
    sim.world.send(Teleport{raider, Vec3{2, 0, 25}});
    sim.step(3);
    EXPECT_EQ(sim.key("Ranger", "foe"), Value(raider));
    EXPECT_EQ(sim.key("Ranger", "warnings"), Value(3));
    EXPECT_EQ(sim.key("Ranger", "perception.hostiles"), Value());
}

TEST(Awake, KeepWatch) {
    NEEDS_DATA();
    Sim sim(World::create());
    sim.hz = 2;
    sim.apply(Define{"watch", awakeDocument("keep-watch.tree.json")});
    sim.add(
        "Guard", {},
        R"({"component": "behavior_tree", "asset": "watch"}, {"component": "perceiver", "faction": "watch", "settings":
        {"sight": {"focusRange": 15, "focusAngle": 60, "peripheralRange": 5, "peripheralAngle": 200}, "forgetAfter": 3, "updateInterval": 0}})",
        std::numbers::pi_v<float> / 2);
    sim.addWall("Wall", {6, 1.5, 3}, {0.1F, 1.5, 1});
    sim.add("Thief", {12, 0, 0}, R"({"component": "perceivable", "faction": "thieves"})");
    sim.step();
    EXPECT_EQ(sim.key("Guard", "mode"), Value("chase"));
    sim.world.send(Teleport{"Thief", Vec3{10, 0, 5}});
    sim.step();
    EXPECT_EQ(sim.key("Guard", "mode"), Value("search"));
    EXPECT_EQ(sim.key("Guard", "perception.target.position").vector(), (Vec3{12, 0, 0}));
    sim.world.step(Duration::seconds(3));
    EXPECT_EQ(sim.key("Guard", "mode"), Value("post"));
    EXPECT_EQ(sim.key("Guard", "perception.target"), Value());
}

TEST(Awake, KeeperProject) {
    NEEDS_DATA();
    Sim sim(loadScene(dataPath("awake/keeper-project")));
    sim.hz = 60;
    EXPECT_EQ(sim.state("Lamp"), "off");
    sim.run(8);
    EXPECT_LT(groundDistance(sim.at("Keeper"), {9, 0, 9}), 0.6);
    EXPECT_LT(forward(sim.body("Keeper").yaw).z, -std::cos(0.1));
    EXPECT_EQ(sim.key("Keeper", "on-post"), Value(true));
    EXPECT_THAT(sim.statesEntered("Lamp"), ElementsAre("on", "off", "on", "off", "on", "off", "on", "off"));
}

TEST(Awake, CourtyardProject) {
    NEEDS_DATA();
    for (const std::string scene : {"", "/scenes/main-no-physics.scene.json"}) {
        Sim sim(loadScene(dataPath("awake/courtyard-project" + scene)));
        sim.hz = 60;
        sim.step(4);
        ASSERT_EQ(sim.spots("Guard").size(), 1);
        EXPECT_EQ(sim.spots("Guard")[0].who, sim.world.find("Open Thief"));
        EXPECT_EQ(sim.key("Guard", "alarm"), Value(true));
    }
}

TEST(Awake, Yard) {
    NEEDS_DATA();
    Sim sim(loadScene(dataPath("awake/yard.scene.json")));
    sim.hz = 60;
    float furthestEast = 0;
    for (const Vec3 stop : {Vec3{1, 0, 10}, Vec3{1, 0, 1}}) {
        EXPECT_TRUE(sim.runUntil(15, [&] {
            furthestEast = std::max(furthestEast, sim.at("Guard").x);
            return groundDistance(sim.at("Guard"), stop) < 0.7;
        }));
    }
    EXPECT_GT(furthestEast, 8.5);
}

TEST(Awake, GuardsRunAfterTheSuggestedFix) {
    NEEDS_DATA();
    const std::string refusal = readScene(dataPath("awake/guards.scene.json")).diagnostics().text();
    ASSERT_THAT(refusal, HasSubstr("no navigation"));
    std::string nodes = refusal.substr(refusal.find('{'));
    const Json scene = awakeDocument("guards.scene.json");
    for (const Json& node : scene["nodes"].items()) nodes += "," + node.dump();
    Sim sim = Sim::of(nodes);
    sim.run(10);
    EXPECT_LT(groundDistance(sim.at("hound"), sim.at("player")), 1);
    EXPECT_GE(groundDistance(sim.at("deer"), sim.at("player")), 10);
    EXPECT_GE(sim.count(EventType::arrived, "guard"), 2);
}

TEST(Awake, OtherFilesLoadWithWarningsForEngineSpecificParts) {
    NEEDS_DATA();
    for (const std::string name : {"harbor-town.scene.json", "sample-main.scene.json", "yard.scene.json"}) {
        const Diagnostics found = checkPath(dataPath("awake/" + name));
        EXPECT_EQ(found.errors(), 0) << found.text();
        EXPECT_THAT(found.text(), HasSubstr("warning: unknown component"));
    }
    for (const std::string name : {"vent.tree.json", "spatial-guard.tree.json", "sentry.perception.json",
                                   "keeper-project", "courtyard-project"}) {
        EXPECT_EQ(checkPath(dataPath("awake/" + name)).text(), "");
    }
}

} // namespace
} // namespace wits
