#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

constexpr const char* useBed = R"({"kind": "ai.use", "params": {"tag": "bed"}})";

std::string bedWith(const std::string& keys = {}) {
    return fmt::format(R"({{"component": "smart_object", "tags": ["bed"], {}}})", keys);
}

/// Adds an NPC with a brain whose tree runs `node` once, and then waits.
Entity addSleeper(Sim& sim, const std::string& name, Vec3 position, const std::string& node = useBed,
                  const std::string& keys = {}) {
    sim.apply(Define{name, json(fmt::format(R"({{"root": {{"kind": "ai.sequence", "children": [
        {{"kind": "ai.succeeder", "children": [{}]}}, {{"kind": "ai.wait", "params": {{"seconds": 1000}}}}]}}}})",
                                            node))});
    return sim.add(name, position,
                   fmt::format(R"({{"component": "brain", "settings": {{"brain": "{}"}}, {}}})", name, keys));
}

TEST(SmartObjects, FourSleepersWhoAskInOneStepGetFourSlots) {
    Sim sim;
    sim.add("Double", {0, 0, 6}, bedWith(R"("slots": 2, "seconds": 20)"));
    sim.add("Left", {-6, 0, 6}, bedWith(R"("seconds": 20)"));
    sim.add("Right", {6, 0, 6}, bedWith(R"("seconds": 20)"));
    for (int index = 0; index < 5; ++index)
        sim.addWithTree(fmt::format("V{}", index), {static_cast<float>(index) - 2, 0, 0}, useBed);
    sim.run(12);
    std::map<Entity, int> users;
    for (const auto& [time, event] : sim.all(EventType::useStarted)) ++users[event.target()];
    EXPECT_EQ(users, (std::map<Entity, int>{
                         {sim.world.find("Double"), 2}, {sim.world.find("Left"), 1}, {sim.world.find("Right"), 1}}));
    EXPECT_EQ(sim.at("V4"), (Vec3{2, 0, 0})) << "the last in id order finds no bed";
    sim.run(25);
    EXPECT_GT(sim.count(EventType::useEnded), 3);
}

TEST(SmartObjects, TheNearestIsChosenByPathAndWithinTheDistance) {
    Sim sim;
    sim.addWall("Wall", {0, 1, 2}, {15, 1, 0.3F});
    sim.add("Behind", {0, 0, 4}, bedWith());
    const Entity open = sim.add("Open", {0, 0, -9}, bedWith());
    addSleeper(sim, "A", {});
    addSleeper(sim, "B", {20, 0, -20}, R"({"kind": "ai.use", "params": {"tag": "bed", "within": 10}})");
    sim.run(20);
    ASSERT_EQ(sim.count(EventType::useStarted), 1);
    EXPECT_EQ(sim.all(EventType::useStarted, "A").at(0).event.target(), open);
}

TEST(SmartObjects, AUseTakesItsPlacePoseAndTimeAndThenHasItsEffects) {
    Sim sim;
    sim.add("Lamp", {}, R"({"component": "light"})");
    sim.add(
        "Bed", {5, 0, 5},
        bedWith(
            R"("slots": [{"offset": [0, 0, 2], "yaw": 1}], "seconds": 3, "pose": "sleep", "blackboard": {"rested": true},
        "commands": [{"do": "setLight", "entity": "Lamp", "on": false, "by": "$user"}, {"do": "say", "entity": "$object", "text": "$user"}])"),
        std::numbers::pi_v<float> / 2);
    const Entity sleeper = addSleeper(sim, "A", {});
    ASSERT_TRUE(sim.runUntil(10, [&] { return sim.count(EventType::useStarted) == 1; }));
    EXPECT_LT(groundDistance(sim.at("A"), {7, 0, 5}), 0.15);
    EXPECT_NEAR(sim.body("A").yaw, 2.57, 0.03);
    EXPECT_EQ(sim.world.bearing(sleeper).pose, "sleep");
    EXPECT_EQ(sim.key("A", "rested"), Value());
    sim.run(4);
    EXPECT_NEAR(sim.firstTime(EventType::useEnded) - sim.firstTime(EventType::useStarted), 3, 0.1);
    EXPECT_TRUE(sim.all(EventType::useEnded).at(0).event.completed());
    EXPECT_FALSE(sim.world.bearing(sleeper).pose);
    EXPECT_EQ(sim.key("A", "rested"), Value(true));
    EXPECT_EQ(sim.all(EventType::lightChanged, "Lamp").at(0).event.by(), sleeper);
    EXPECT_EQ(sim.all(EventType::said, "Bed").at(0).event.text(), "$user");
}

TEST(SmartObjects, OnlyTheListedTeamsAndTagsMayUseOne) {
    Sim sim;
    sim.add("Bed", {0, 0, 3}, bedWith(R"("usableBy": ["lord"], "slots": 2)"));
    addSleeper(sim, "Servant", {});
    addSleeper(sim, "Lord", {3, 0, 0}, useBed, R"("tags": ["lord"])");
    sim.run(8);
    EXPECT_EQ(sim.count(EventType::useStarted, "Lord"), 1);
    EXPECT_EQ(sim.count(EventType::useStarted, "Servant"), 0);
}

TEST(SmartObjects, AnObjectsTreeRunsOnItsUserAndIsAbortedWithTheUse) {
    Sim sim;
    sim.apply(Define{
        "snore", json(R"({"root": {"kind": "ai.sequence", "children": [{"kind": "ai.say", "params": {"text": "Zzz"}},
        {"kind": "ai.move-to", "params": {"target": {"point": [0, 0, 9]}}}, {"kind": "ai.say", "params": {"text": "Oh!"}}]}})")});
    const Entity bed = sim.add("Bed", {0, 0, 2}, bedWith(R"("tree": "snore")"));
    addSleeper(sim, "A", {});
    sim.run(8);
    EXPECT_EQ(sim.count(EventType::said, "A"), 2);
    EXPECT_EQ(sim.key("A", "use.object"), Value(bed));
    EXPECT_GE(sim.firstTime(EventType::useEnded), sim.all(EventType::said).at(1).time);

    addSleeper(sim, "B", {});
    ASSERT_TRUE(sim.runUntil(5, [&] { return sim.count(EventType::said, "B") == 1; }));
    sim.apply(Despawn{"Bed"});
    sim.run(8);
    EXPECT_EQ(sim.count(EventType::said, "B"), 1);
    EXPECT_FALSE(sim.all(EventType::useEnded, "B").at(0).event.completed());
    EXPECT_LT(sim.at("B").z, 3);
}

TEST(SmartObjects, EveryWayOfLeavingFreesTheSlot) {
    const std::vector<Command> endings{Damage{"A", 1'000},
                                       Despawn{"A"},
                                       SetActive{"A", false},
                                       SetPreset{"A", "dummy"},
                                       RemoveComponent{"A", "brain"},
                                       Teleport{"A", Vec3{30, 0, 30}}};
    for (const Command& ending : endings) {
        Sim sim;
        sim.add("Bed", {0, 0, 2}, bedWith(R"("seconds": 100)"));
        addSleeper(sim, "A", {});
        sim.run(3);
        sim.addWithTree("B", {4, 0, 0}, useBed);
        sim.run(1);
        ASSERT_EQ(sim.count(EventType::useStarted), 1);
        sim.apply(ending);
        sim.run(6);
        EXPECT_EQ(sim.count(EventType::useEnded), 1) << ending.index();
        EXPECT_EQ(sim.count(EventType::useStarted, "B"), 1) << ending.index();
    }
}

TEST(SmartObjects, AGameThatActsDecidesWhenTheUseEnds) {
    Sim sim;
    const Entity bed = sim.add("Bed", {0, 0, 2}, bedWith(R"("seconds": 10, "blackboard": {"rested": 1})"));
    addSleeper(sim, "A", {}, useBed, R"("actedBy": "host")");
    sim.run(14);
    const Event request = sim.all(EventType::actionRequested).at(0).event;
    EXPECT_EQ(std::pair(request.action(), request.target()), std::pair(Symbol("use"), bed));
    EXPECT_EQ(sim.count(EventType::useEnded), 0);
    sim.apply(FinishAction{request.ticket()});
    sim.run(0.2);
    EXPECT_EQ(sim.key("A", "rested"), Value(1));
}

TEST(SmartObjects, MistakesAreRejectedWithTheirCause) {
    const auto problemOf = [](const std::string& keys) {
        const Result<Scene> scene = parseScene(fmt::format(R"({{"nodes": [{{"components": [{}]}}]}})", bedWith(keys)));
        return scene ? "" : scene.diagnostics().begin()->message;
    };
    EXPECT_THAT(problemOf(R"("slots": 0)"), HasSubstr("from 1 to 64 slots"));
    EXPECT_THAT(problemOf(R"("slots": [])"), HasSubstr("from 1 to 64 slots"));
    EXPECT_THAT(problemOf(R"("tree": "nap")"), HasSubstr("nap"));
    EXPECT_THAT(problemOf(R"("commands": [{"do": "despawn", "entity": "$usr"}])"), HasSubstr("$usr"));
    EXPECT_THAT(problemOf(R"("commands": [{"do": "heal", "entity": "$user"}])"), HasSubstr("amount"));
    EXPECT_THAT(problemOf(R"("commands": [{"do": "define", "name": "a", "document": {}}])"), HasSubstr("define"));
}

TEST(SmartObjects, ResumeFromASaveInEveryStageOfAUse) {
    const auto make = [] {
        Sim sim;
        sim.apply(Define{"nap", json(R"({"root": {"kind": "ai.wait", "params": {"seconds": 0.5}}})")});
        sim.add("Bed", {0, 0, 1.5F}, bedWith(R"("tree": "nap")"));
        sim.addWithTree("A", {}, useBed);
        sim.addWithTree("B", {1.5F, 0, 0}, useBed);
        return sim;
    };
    expectResumesExactly(make, 50, 20);
}

std::string alarmYard(const std::string& moreNodes = {}) {
    return R"({"components": [{"component": "navigation", "size": {"x": 120, "z": 60}}]},
        {"name": "Bell", "transform": {"position": [-12, 0, 0]}, "components": [{"component": "smart_object", "tags": ["alarm"]}]},
        {"name": "Gong", "transform": {"position": [0, 0, -14]}, "components": [{"component": "smart_object", "tags": ["alarm"]}]},
        {"name": "A", "components": [{"component": "brain"}]},
        {"name": "B", "transform": {"position": [2, 0, 0]}, "components": [{"component": "brain"}]},
        {"name": "Far", "transform": {"position": [50, 0, -20]}, "components": [{"component": "brain"}]},
        {"name": "Thief", "transform": {"position": [1, 0, 14]}, "components": [{"component": "player"}, {"component": "health", "max": 1e6}]})" +
           moreNodes;
}

TEST(Alarm, OneGuardRaisesItAndTheOthersLearnWhereHeLastSawTheIntruder) {
    Sim sim = Sim::of(alarmYard());
    ASSERT_TRUE(sim.runUntil(5, [&] { return sim.state("A") == "alarm" || sim.state("B") == "alarm"; }));
    sim.apply(Teleport{"Thief", Vec3{-55, 0, 28}});
    ASSERT_TRUE(sim.runUntil(8, [&] { return !sim.spots("Far").empty(); }));
    EXPECT_EQ(sim.spots("Far")[0].position, (Vec3{1, 0, 14}));
    EXPECT_EQ(sim.spots("Far")[0].tag, "alarm");
    sim.run(14);
    EXPECT_LT(groundDistance(sim.at("Far"), {1, 0, 14}), 8);
    const auto isAlarm = [](const Sim::Happening& each) { return each.event.to() == "alarm"; };
    EXPECT_EQ(std::ranges::count_if(sim.all(EventType::stateChanged), isAlarm), 1);
}

TEST(Alarm, AnotherGuardGoesIfTheFirstIsKilledOnTheWay) {
    Sim sim = Sim::of(alarmYard());
    ASSERT_TRUE(sim.runUntil(5, [&] { return sim.state("A") == "alarm" || sim.state("B") == "alarm"; }));
    const std::string runner = sim.state("A") == "alarm" ? "A" : "B";
    sim.apply(Damage{runner, 1'000});
    EXPECT_TRUE(sim.runUntil(10, [&] { return sim.count(EventType::useEnded, runner == "A" ? "B" : "A") == 1; }));
}

} // namespace
} // namespace wits
