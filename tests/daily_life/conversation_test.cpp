#include "daily_life/village.hpp"

namespace wits {
namespace {

constexpr const char* smallTalk =
    R"("conversations": {"cooldown": 40, "dialogues": [["One", {"text": "Two", "id": "second"}, "Three"]]})";

/// Two villagers who pace in opposite directions, and so keep meeting.
Sim passersBy() {
    Sim sim = Sim::of(villageNodes("09:00"));
    sim.add("A", {-16, 0, 0},
            villagerWith(std::string(smallTalk) + R"(, "schedule": [{"at": 0, "route": [[-16, 0, 0], [16, 0, 0]]}])"));
    sim.add("B", {16, 0, 1},
            villagerWith(std::string(smallTalk) + R"(, "schedule": [{"at": 0, "route": [[16, 0, 1], [-16, 0, 1]]}])"));
    return sim;
}

void expectTheyFaceAndTakeTurns(Sim& sim) {
    ASSERT_TRUE(sim.runUntil(30, [&] { return sim.count(EventType::said) == 3; }));
    const auto lines = sim.all(EventType::said);
    EXPECT_NE(lines[0].event.entity, lines[1].event.entity);
    EXPECT_EQ(lines[0].event.entity, lines[2].event.entity);
    EXPECT_EQ(lines[1].event.lineId(), "second");
    EXPECT_GT(lines[1].time - lines[0].time, 1.2);
    for (const auto& [one, other] : {std::pair("A", "B"), std::pair("B", "A")}) {
        EXPECT_NEAR(wrapAngle(sim.body(one).yaw - yawOf(sim.at(other) - sim.at(one))), 0, 0.1);
        EXPECT_LT(length(sim.body(one).velocity), 0.05);
    }
}

TEST(Conversations, TwoWhoMeetStopFaceTakeTurnsAndPart) {
    Sim sim = passersBy();
    expectTheyFaceAndTakeTurns(sim);
    EXPECT_EQ(sim.state("A"), "talk");
    EXPECT_THAT(shownOf(sim, "A"), Contains("talks with: B"));
    sim.run(10);
    EXPECT_EQ(sim.count(EventType::said), 3);
    EXPECT_GT(groundDistance(sim.at("A"), sim.at("B")), 15);
}

TEST(Conversations, TwoAtOneObjectTalkAndStayUntilTheyHaveFinished) {
    Sim sim = Sim::of(villageNodes("09:00"));
    sim.add("Bench", {}, objectWith("bench", R"("satisfies": {"company": 1}, "seconds": 2,
        "slots": [{"offset": [-1, 0, 0], "yaw": 0}, {"offset": [1, 0, 0], "yaw": 0}])"));
    const std::string settings = std::string(smallTalk) + R"(, "needs": {"company": {"start": 1}})";
    sim.add("A", {-18, 0, 0}, villagerWith(settings));
    sim.add("B", {18, 0, 0}, villagerWith(settings));
    expectTheyFaceAndTakeTurns(sim);
    EXPECT_EQ(sim.count(EventType::useEnded), 0);
    sim.run(3);
    EXPECT_EQ(sim.count(EventType::useEnded), 2);
}

TEST(Conversations, EndWhenEitherIsTakenAway) {
    for (const Command& upset :
         std::vector<Command>{Despawn{"A"}, Damage{"A", 1e3}, SetActive{"A", false}, SetPreset{"A", "wanderer"}}) {
        Sim sim = passersBy();
        ASSERT_TRUE(sim.runUntil(30, [&] { return sim.count(EventType::said) == 1; }));
        sim.apply(upset);
        sim.run(3);
        EXPECT_EQ(sim.count(EventType::said), 1);
        EXPECT_NE(sim.state("B"), "talk");
    }
}

TEST(Conversations, DoNotBlockAPassage) {
    Sim sim = passersBy();
    sim.addWall("North", {0, 1, -0.8F}, {14, 1, 0.2F});
    sim.addWall("South", {0, 1, 1.4F}, {14, 1, 0.2F});
    sim.run(30);
    EXPECT_EQ(sim.count(EventType::said), 0);
    EXPECT_GT(sim.count(EventType::arrived), 1);
}

TEST(Conversations, DoNotBlockTheApproachToADoorway) {
    Sim sim = passersBy();
    sim.addWall("West", {-7.5F, 1, -0.6F}, {6.8F, 1, 0.2F});
    sim.addWall("East", {7.5F, 1, -0.6F}, {6.8F, 1, 0.2F});
    sim.run(30);
    EXPECT_EQ(sim.count(EventType::said), 0);
    EXPECT_GT(sim.count(EventType::arrived), 1);
}

TEST(Conversations, ResumeExactlyFromAnyStep) {
    const auto make = [] {
        Sim sim = passersBy();
        sim.hz = 5;
        return sim;
    };
    expectResumesExactly(make, 100, 10);
}

} // namespace
} // namespace wits
