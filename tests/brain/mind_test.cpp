// The queries of `Mind`, and when its running action is aborted.
#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

/// Adds a character at the origin whose brain writes the condition's result to the key `holds`.
void addTester(Sim& sim, const std::string& condition, const std::string& settings = {}) {
    sim.apply(Define{
        "tester",
        json(R"({"root": {"kind": "ai.selector", "children": [{"kind": "ai.sequence", "children": [)" + condition + R"(,
        {"kind": "ai.set", "params": {"key": "holds", "value": true}}]}, {"kind": "ai.set", "params": {"key": "holds", "value": false}}]}})")});
    sim.add("Tester", {}, R"({"component": "brain", "settings": {"brain": "tester", )" + settings + "}}");
}

bool testerAgrees(Sim& sim) {
    sim.step(3);
    return sim.key("Tester", "holds").boolean();
}

/// A world in which the brain `own` is one action.
Sim withOwnBrain(std::function<Status(Tick&)> tick, std::function<void(Tick&)> abort = {}) {
    WorldOptions options;
    options.registry.addLogic("own", Tree{build::action("own", std::move(tick), std::move(abort))});
    return Sim(World::create({.size = Vec3{80, 0, 80}}, options));
}

TEST(Mind, KnowsItsRouteItsHomeAndWhoHurtItLast) {
    std::vector<Vec3> route;
    std::pair<Vec3, float> home;
    Entity attacker;
    Sim sim = withOwnBrain([&](Tick& tick) {
        route = tick.mind->route();
        home = {tick.mind->home(), tick.mind->homeYaw()};
        attacker = tick.mind->attacker() != nullptr ? tick.mind->attacker()->who : Entity{};
        return Status::running;
    });
    sim.add("A", {1, 0, 2}, R"({"component": "brain", "route": [[3, 0, 0], [0, 0, 4]], "settings": {"brain": "own"}})",
            0.5F);
    sim.step(3);
    EXPECT_THAT(route, ElementsAre(Vec3{3, 0, 0}, Vec3{0, 0, 4}));
    sim.apply(SetRoute{"A", {{{9, 0, 9}}}});
    sim.apply(Teleport{"A", Vec3{5, 0, 5}, 2.F});
    for (const char* name : {"First", "Second"}) {
        sim.apply(Damage{"A", 1, sim.add(name, {-30, 0, -30}, R"({"component": "player"})")});
        sim.step(3);
        EXPECT_EQ(attacker, sim.world.find(name));
    }
    EXPECT_THAT(route, ElementsAre(Vec3{9, 0, 9}));
    EXPECT_EQ(home.first, (Vec3{1, 0, 2}));
    EXPECT_NEAR(home.second, 0.5, 1e-5);
}

TEST(Mind, IsAbortedByDeathAndByAChangeOfPreset) {
    for (const Command& command : std::vector<Command>{Damage{"A", 1'000}, SetPreset{"A", "dummy"}}) {
        int aborts = 0;
        Sim sim = withOwnBrain([](Tick&) { return Status::running; }, [&](Tick&) { ++aborts; });
        sim.apply(DefinePreset{"own", json(R"({"brain": "own"})")});
        sim.add("A", {}, R"({"component": "brain", "preset": "own"})");
        sim.step(3);
        sim.apply(command);
        sim.step(3);
        EXPECT_EQ(aborts, 1);
    }
}

TEST(HasAllies, CountsLivingFriendsWithinItsRadius) {
    Sim sim;
    addTester(sim, R"({"kind": "ai.has-allies", "params": {"radius": 6, "count": 2}})");
    sim.add("Near", {3, 0, 0}, R"({"component": "brain"})");
    sim.add("Far", {0, 0, 7}, R"({"component": "brain", "active": false})");
    sim.add("Stranger", {-3, 0, 0}, R"({"component": "brain", "preset": "dummy"})");
    EXPECT_FALSE(testerAgrees(sim));
    sim.apply(Teleport{"Far", Vec3{0, 0, 5}});
    EXPECT_TRUE(testerAgrees(sim));
    sim.apply(Damage{"Near", 1'000});
    EXPECT_FALSE(testerAgrees(sim));
}

TEST(HasReacted, HoldsAfterTheReactionTimeWhichASecondSightingDoesNotRestart) {
    Sim sim;
    addTester(sim, R"({"kind": "ai.has-reacted"})", R"("character": {"reactionTime": 2})");
    sim.add("Player", {0, 0, 4}, R"({"component": "player"})");
    ASSERT_TRUE(sim.runUntil(5, [&] { return sim.key("Tester", "holds").boolean(); }));
    EXPECT_NEAR(sim.now() - sim.firstTime(EventType::spotted), 2, 0.15);
    sim.apply(Teleport{"Player", Vec3{0, 0, -30}});
    sim.run(2);
    sim.apply(Teleport{"Player", Vec3{0, 0, 4}});
    ASSERT_TRUE(sim.runUntil(2, [&] { return sim.count(EventType::spotted) == 2; }));
    EXPECT_TRUE(testerAgrees(sim));
}

TEST(PerceptionConditions, FilterByRelationAndByFocus) {
    const auto holds = [](const std::string& kind, const std::string& params, Vec3 place) {
        Sim sim;
        sim.add("Cat", place, R"({"component": "perceivable", "faction": "neutral"})");
        sim.addWithTree(
            "A", {},
            fmt::format(R"({{"kind": "ai.sequence", "children": [{{"kind": "ai.perception.{}", "params": {{{}}}}},
            {{"kind": "ai.emit", "params": {{"event": "holds"}}}}]}})",
                        kind, params),
            R"({"component": "perceiver", "faction": "watch"})");
        sim.step();
        return !sim.emitted().empty();
    };
    for (const char* kind : {"sees", "remembers"}) {
        EXPECT_FALSE(holds(kind, "", {0, 0, 3}));
        EXPECT_FALSE(holds(kind, R"("relation": "friendly")", {0, 0, 3}));
        EXPECT_TRUE(holds(kind, R"("relation": "neutral")", {0, 0, 3}));
        EXPECT_TRUE(holds(kind, R"("relation": "any")", {3, 0, 1}));
    }
    EXPECT_FALSE(holds("sees", R"("relation": "any", "focusOnly": true)", {3, 0, 1}));
}

TEST(Follow, FailsWithNoPathAndFaceFailsWithNoTarget) {
    for (const char* node : {R"({"kind": "ai.follow", "params": {"target": {"point": [9, 0, 0]}}})",
                             R"({"kind": "ai.face", "params": {"target": {"key": "nothing"}}})"}) {
        Sim sim = Sim::onRows({"...###...."});
        addTester(sim, node);
        sim.step(3);
        EXPECT_EQ(sim.key("Tester", "holds"), Value(false)) << node;
    }
}

TEST(Kinds, SteerTurnAndStopAsAMindDoes) {
    Sim sim;
    sim.addWithTree("B", {}, R"({"kind": "ai.sequence", "children": [
        {"kind": "ai.succeeder", "children": [{"kind": "ai.timeout", "params": {"seconds": 2}, "children": [
            {"kind": "ai.steer", "params": {"velocity": [3, 0, 0]}}]}]},
        {"kind": "ai.turn", "params": {"yaw": -2}}, {"kind": "ai.wait", "params": {"seconds": 2}},
        {"kind": "ai.turn"}, {"kind": "ai.wait", "params": {"seconds": 99}}]})");
    sim.addWithTree("Held", {0, 0, 9}, R"({"kind": "ai.parallel", "children": [
        {"kind": "ai.steer", "params": {"velocity": [3, 0, 0]}}, {"kind": "ai.stop"}]})");
    sim.run(3.5);
    EXPECT_LT(length(sim.at("B") - Vec3{6, 0, 0}), 0.2);
    EXPECT_NEAR(sim.body("B").yaw, -2, 0.05);
    EXPECT_EQ(sim.at("Held"), (Vec3{0, 0, 9}));
    sim.run(3);
    EXPECT_NEAR(sim.body("B").yaw, 0, 0.05);
}

TEST(Wander, DependsOnTheSeedsOfTheNodeAndTheComponent) {
    const auto firstGoal = [](int own, int ofComponent) {
        Sim sim;
        sim.apply(Define{"stroll",
                         json(fmt::format(R"({{"root": {{"kind": "ai.wander", "params": {{"seed": {}}}}}}})", own))});
        sim.add("A", {},
                fmt::format(R"({{"component": "behavior_tree", "asset": "stroll", "seed": {}}})", ofComponent));
        sim.run(5);
        return sim.all(EventType::arrived).at(0).event.position();
    };
    EXPECT_EQ(firstGoal(0, 1), firstGoal(0, 1));
    EXPECT_NE(firstGoal(0, 1), firstGoal(1, 1));
    EXPECT_NE(firstGoal(0, 1), firstGoal(0, 2));
}

TEST(Search, LooksInAsManyPlacesAsItsPresetSays) {
    for (const int places : {2, 4}) {
        Sim sim;
        addTester(sim, R"({"kind": "ai.search"})", fmt::format(R"("search": {{"spots": {}, "time": 60}})", places));
        int halts = 0;
        bool walking = false;
        EXPECT_TRUE(sim.runUntil(59, [&] {
            const bool was = std::exchange(walking, length(sim.body("Tester").velocity) > 0.1F);
            halts += was && !walking ? 1 : 0;
            return sim.key("Tester", "holds").boolean();
        }));
        EXPECT_EQ(halts, places);
    }
}

TEST(Emit, CarriesItsPayloadAndIgnoresEditorLayout) {
    Sim sim;
    sim.apply(
        Define{"bell", json(R"({"initial": "a", "states": [{"name": "a", "layout": {"x": 1}}, {"name": "b", "enter": [
        {"kind": "ai.emit", "layout": {"x": 2}, "params": {"event": "ring", "payload": {"times": [3]}}}]}],
        "transitions": [{"to": "b", "after": 0, "reason": "noon", "layout": {"bend": 3}}]})")});
    sim.add("Bell", {}, R"({"component": "state_machine", "asset": "bell"})");
    sim.step();
    EXPECT_EQ(sim.all(EventType::emitted).at(0).event.payload().dump(), R"({"times":[3]})");
    EXPECT_EQ(sim.all(EventType::stateChanged).at(0).event.reason(), "noon");
}

TEST(Perform, RunsUntilTheHostFinishesItAndMayFail) {
    for (const bool succeeded : {true, false}) {
        Sim sim;
        addTester(sim, R"({"kind": "ai.perform", "params": {"action": "bow"}})");
        sim.apply(SetComponent{"Tester",
                               component::Brain{.settings = json(R"({"brain": "tester"})"), .actedBy = Agency::host}});
        sim.run(1);
        ASSERT_EQ(sim.count(EventType::actionRequested), 1);
        const Event request = sim.all(EventType::actionRequested)[0].event;
        EXPECT_EQ(request.action(), "bow");
        EXPECT_EQ(sim.key("Tester", "holds"), Value());
        sim.apply(FinishAction{request.ticket(), succeeded});
        sim.step(3);
        EXPECT_EQ(sim.key("Tester", "holds"), Value(succeeded));
    }
}

} // namespace
} // namespace wits
