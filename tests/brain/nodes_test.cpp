#include "support/sim.hpp"

namespace wits {
namespace {

/// Returns a tree that runs `node` until it ends, emits the result, and then idles.
std::string untilItEnds(const std::string& node) {
    return R"({"kind": "ai.sequence", "children": [{"kind": "ai.selector", "children": [{"kind": "ai.sequence", "children": [)" +
           node +
           R"(, {"kind": "ai.emit", "params": {"event": "success"}}]}, {"kind": "ai.emit", "params": {"event": "failure"}}]},
           {"kind": "ai.status", "params": {"status": "running"}}]})";
}

TEST(MoveTo, SucceedsOnArrivalAndFailsWithNoTargetOrNoPath) {
    Sim sim;
    sim.addWithTree("A", {}, untilItEnds(R"({"kind": "ai.move-to", "params": {"target": {"point": {"x": 5.5}}}})"));
    sim.run(3);
    EXPECT_NEAR(sim.firstTime(EventType::emitted), 2, 0.1);
    sim.addWithTree("B", {0, 0, 9}, untilItEnds(R"({"kind": "ai.move-to", "params": {"target": {"key": "nothing"}}})"));
    sim.addWithTree("C", {0, 0, 19}, R"({"kind": "ai.move-to", "params": {"target": {"point": {"x": 500}}}})");
    sim.run(3);
    EXPECT_THAT(sim.emitted(), ElementsAre("success", "failure"));
    EXPECT_EQ(sim.count(EventType::unreachable), 1);
    EXPECT_EQ(sim.count(EventType::arrived), 1);
    EXPECT_EQ(sim.at("C"), (Vec3{0, 0, 19}));
}

TEST(MoveTo, StopsTheBodyWhenItLosesItsGuardCondition) {
    Sim sim;
    sim.addWithTree("A", {}, R"({"kind": "ai.selector", "params": {"reactive": true}, "children": [
        {"kind": "ai.sequence", "params": {"reactive": true}, "children": [{"kind": "ai.has", "params": {"key": "go"}},
            {"kind": "ai.move-to", "params": {"target": {"point": {"x": 30}}}}]},
        {"kind": "ai.sequence", "children": [{"kind": "ai.emit", "params": {"event": "rest"}}, {"kind": "ai.wait", "params": {"seconds": 99}}]}]})");
    sim.apply(Set{"A", "go", true, Duration::seconds(2)});
    sim.run(5);
    EXPECT_NEAR(sim.at("A").x, 5, 0.1);
    EXPECT_EQ(sim.body("A").velocity, Vec3{});
    EXPECT_THAT(sim.emitted(), ElementsAre("rest"));
}

TEST(MoveTo, IsNotCancelledByTheAbortOfTheMoveThatItInterrupts) {
    Sim sim;
    sim.addWithTree("A", {}, R"({"kind": "ai.selector", "params": {"reactive": true}, "children": [
        {"kind": "ai.move-to", "params": {"target": {"key": "urgent"}}}, {"kind": "ai.move-to", "params": {"target": {"point": {"x": 30}}}}]})");
    sim.run(1);
    sim.apply(Set{"A", "urgent", Vec3{0, 0, 10}});
    sim.run(6);
    EXPECT_LT(groundDistance(sim.at("A"), {0, 0, 10}), 0.51);
}

TEST(Targets, ASensedEntityStandsForItsSpotAndOneFromTheGameIsKnownExactly) {
    Sim sim;
    const Entity thief = sim.add("Thief", {0, 0, 10}, R"({"component": "perceivable", "faction": "thieves"})");
    sim.addWithTree(
        "Sensed", {1, 0, 0},
        R"({"kind": "ai.sequence", "children": [{"kind": "ai.copy", "params": {"from": "perception.target", "to": "k"}},
        {"kind": "ai.move-to", "params": {"target": {"key": "k"}}}]})",
        R"({"component": "perceiver", "faction": "watch"})");
    sim.addWithTree("Told", {-1, 0, 0}, R"({"kind": "ai.move-to", "params": {"target": {"key": "k"}}})");
    sim.apply(Set{"Told", "k", thief});
    sim.step();
    sim.apply(Teleport{thief, Vec3{0, 0, -15}});
    sim.run(8);
    EXPECT_LT(groundDistance(sim.at("Sensed"), {0, 0, 10}), 0.51);
    EXPECT_LT(groundDistance(sim.at("Told"), {0, 0, -15}), 0.51);
}

TEST(Follow, KeepsItsDistanceAndFailsOnceThereIsNobody) {
    Sim sim;
    const Entity leader = sim.add("Leader", {5, 0, 0}, R"({"component": "body"})");
    sim.addWithTree("A", {}, untilItEnds(R"({"kind": "ai.follow", "params": {"target": {"key": "k"}}})"));
    sim.apply(Set{"A", "k", leader});
    sim.apply(Walk{leader, {5, 0, 10}});
    sim.run(10);
    EXPECT_NEAR(groundDistance(sim.at("A"), sim.at("Leader")), 2, 0.1);
    EXPECT_THAT(sim.emitted(), IsEmpty());
    sim.apply(Despawn{leader});
    sim.step();
    EXPECT_THAT(sim.emitted(), ElementsAre("failure"));
}

TEST(FleeNode, TurnsAsideAtAWallAndFailsInADeadEnd) {
    const std::string flee = untilItEnds(R"({"kind": "ai.flee", "params": {"from": {"point": {"x": 0, "z": 0}}}})");
    Sim open;
    open.addWall("Wall", {0, 1, 3}, {40, 1, 0.5});
    open.addWithTree("A", {0, 0, 2}, flee);
    open.run(6);
    EXPECT_THAT(open.emitted(), ElementsAre("success"));
    EXPECT_NEAR(length(open.at("A")), 10, 0.2);

    Sim deadEnd = Sim::onRows({"...."});
    deadEnd.addWithTree("A", {1, 0, 0}, flee);
    deadEnd.run(4);
    EXPECT_THAT(deadEnd.emitted(), ElementsAre("failure"));
}

TEST(Wander, StaysInTheDiscWhereItFirstRan) {
    Sim sim;
    sim.addWithTree("A", {10, 0, 0}, R"({"kind": "ai.wander", "params": {"radius": 3, "speed": 4}})");
    float furthest = 0;
    sim.run(60, [&] { furthest = std::max(furthest, groundDistance(sim.at("A"), {10, 0, 0})); });
    EXPECT_NEAR(furthest, 2.6, 0.4);
    EXPECT_GT(sim.count(EventType::arrived), 40);
}

TEST(Face, TurnsAtTheBodysRate) {
    Sim sim;
    sim.addWithTree("A", {}, untilItEnds(R"({"kind": "ai.face", "params": {"target": {"point": {"x": 5}}}})"),
                    R"({"component": "body", "turnRate": 45})");
    sim.run(3);
    EXPECT_NEAR(sim.firstTime(EventType::emitted), 2, 0.1);
    EXPECT_NEAR(sim.body("A").yaw, 1.57, 0.03);
}

TEST(SpatialConditions, MeasureAlongTheGroundAndCountEdges) {
    const auto holds = [](const std::string& node) {
        Sim sim(World::create());
        sim.addWithTree("A", {3, 9, 4}, untilItEnds(node));
        sim.step();
        return sim.emitted() == Texts{"success"};
    };
    EXPECT_TRUE(holds(R"({"kind": "ai.distance", "params": {"target": {"point": {}}, "op": "<=", "distance": 5}})"));
    EXPECT_FALSE(holds(R"({"kind": "ai.distance", "params": {"target": {"point": {}}, "distance": 5}})"));
    EXPECT_FALSE(holds(R"({"kind": "ai.distance", "params": {"target": {"key": "none"}, "op": ">", "distance": 5}})"));
    EXPECT_TRUE(holds(R"({"kind": "ai.in-area", "params": {"center": {}, "radius": 5}})"));
    EXPECT_TRUE(holds(R"({"kind": "ai.in-area", "params": {"min": {"x": 3}, "max": {"x": 9, "z": 4}}})"));
    EXPECT_FALSE(holds(R"({"kind": "ai.in-area", "params": {"center": {}, "radius": 5, "who": {"point": {"x": 6}}}})"));
}

TEST(Blackboards, AreEachCharactersOwnAndSharedByItsTreeAndMachine) {
    Sim sim;
    sim.apply(Define{"count", json(R"({"blackboard": {"n": 0}, "root": {"kind": "ai.add", "params": {"key": "n"}}})")});
    sim.apply(Define{"watch", json(R"({"initial": "low", "states": [{"name": "low"}, {"name": "high"}],
        "transitions": [{"to": "high", "condition": {"kind": "ai.compare", "params": {"key": "n", "op": ">", "value": 50}}}]})")});
    for (const char* name : {"A", "B"})
        sim.add(
            name, {},
            R"({"component": "behavior_tree", "asset": "count"}, {"component": "state_machine", "asset": "watch"})");
    sim.add("Off", {}, R"({"component": "behavior_tree", "asset": "count", "enabled": false})");
    sim.apply(Set{"A", "n", 100});
    sim.step(5);
    EXPECT_EQ(sim.key("B", "n"), Value(5));
    EXPECT_EQ(sim.key("Off", "n"), Value(0));
    EXPECT_EQ(sim.state("A") + sim.state("B"), "highlow");
}

/// Returns a world of two characters whose only action sends a command about its own character, and keeps running.
Sim withActionThatSends(const std::function<Command(Entity)>& command, int& aborts) {
    const auto act = [command](Tick& tick) {
        tick.mind->send(command(tick.mind->self()));
        return Status::running;
    };
    WorldOptions options;
    options.registry.addLogic("act", Tree{build::action("act", act, [&aborts](Tick&) { ++aborts; })});
    options.registry.addLogic("calm", Tree{build::action("calm", [](Tick&) { return Status::running; })});
    Sim sim(World::create({}, options));
    for (const char* name : {"A", "B"}) sim.add(name, {}, R"({"component": "behavior_tree", "asset": "act"})");
    return sim;
}

TEST(AnAction, MayDespawnItsOwnCharacter) {
    int aborts = 0;
    Sim sim = withActionThatSends([](Entity self) { return Despawn{self}; }, aborts);
    sim.step(3);
    EXPECT_THAT(sim.world.entities(), IsEmpty());
    EXPECT_EQ(aborts, 2);
    EXPECT_THAT(sim.rejections(), IsEmpty());
}

TEST(AnAction, MayChangeItsOwnBrain) {
    int aborts = 0;
    Sim sim =
        withActionThatSends([](Entity self) { return SetComponent{self, component::BehaviorTree{{"calm"}}}; }, aborts);
    sim.step(3);
    EXPECT_EQ(sim.state("A") + sim.state("B"), "calmcalm");
    EXPECT_EQ(aborts, 2);
}

TEST(Define, ChangesLivingCharactersUnlessItIsBroken) {
    Sim sim;
    const auto lamp = [](const std::string& event) {
        return Define{
            "lamp",
            json(
                R"({"initial": "off", "states": [{"name": "off"}, {"name": "on", "enter": [{"kind": "ai.emit", "params": {"event": "lit"}}],
            "tree": {"kind": )" +
                event + "}}]}")};
    };
    sim.apply(lamp(R"("ai.emit", "params": {"event": "old"})"));
    sim.add("Lamp", {}, R"({"component": "state_machine", "asset": "lamp"})");
    sim.apply(SetState{"Lamp", "on", "switch"});
    sim.apply(lamp(R"("ai.emitt")"));
    sim.step();
    sim.apply(lamp(R"("ai.emit", "params": {"event": "new"})"));
    sim.step();
    EXPECT_THAT(sim.emitted(), ElementsAre("lit", "old", "new"));
    EXPECT_THAT(sim.rejections(), ElementsAre(HasSubstr("ai.emitt")));
    EXPECT_EQ(sim.all(EventType::stateChanged)[0].event.reason(), "switch");
}

} // namespace
} // namespace wits
