#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

constexpr const char* plainGuard = R"({"component": "brain"})";
constexpr const char* noticedDoor = R"({"component": "door", "halfExtents": [1, 1.5, 0.1], "noticed": true})";
constexpr const char* findableGuard = R"({"component": "brain"}, {"component": "perceivable", "whenDead": true})";

std::size_t timesEntered(const Sim& sim, const std::string& name, const std::string& state) {
    return static_cast<std::size_t>(std::ranges::count(sim.statesEntered(name), state));
}

TEST(Clues, OneOfTwoGuardsGoesToShutADoorThatIsLeftOpen) {
    Sim sim;
    sim.add("Door", {0, 1.5F, 10}, noticedDoor);
    sim.add("A", {}, plainGuard);
    sim.add("B", {2, 0, 0}, plainGuard);
    sim.run(2);
    EXPECT_EQ(sim.count(EventType::noticed), 0);
    sim.apply(SetDoor{"Door", true});
    sim.run(40);
    ASSERT_EQ(sim.count(EventType::noticed), 1);
    const Event found = sim.all(EventType::noticed)[0].event;
    EXPECT_EQ(found.tag(), "door");
    EXPECT_EQ(sim.all(EventType::doorChanged).at(1).event.by(), found.entity);
    EXPECT_EQ(timesEntered(sim, "A", "suspicious") + timesEntered(sim, "B", "suspicious"), 1);
}

TEST(Clues, ADoorIsNoClueIfItIsUnseenUnmarkedOrOpenedByAFriendInView) {
    Sim sim;
    sim.add("Behind", {0, 1.5F, -10}, noticedDoor);
    sim.add("Plain", {4, 1.5F, 10}, R"({"component": "door"})");
    sim.add("Ahead", {-4, 1.5F, 10}, noticedDoor);
    sim.add("Guard", {}, plainGuard);
    sim.add("Friend", {-4, 0, 9}, R"({"component": "player", "team": "enemies"})");
    sim.apply(SetDoor{"Behind", true});
    sim.apply(SetDoor{"Plain", true});
    sim.apply(SetDoor{"Ahead", true, "Friend"});
    sim.run(1);
    sim.apply(Teleport{"Friend", Vec3{30, 0, 30}});
    sim.run(40);
    EXPECT_EQ(sim.count(EventType::noticed), 0);
    sim.add("Latecomer", {-4, 0, 2}, plainGuard);
    sim.run(1);
    EXPECT_EQ(sim.count(EventType::noticed, "Latecomer"), 1);
}

TEST(Clues, ANightWatchmanRelightsALampAndStaysWaryForAWhile) {
    Sim sim;
    sim.add("Lamp", {0, 2.5F, 9}, R"({"component": "light", "noticed": true})");
    const Entity guard = sim.add("Guard", {}, R"({"component": "brain", "preset": "nightwatch"})");
    sim.apply(SetLight{"Lamp", false});
    sim.run(1);
    EXPECT_EQ(sim.spots("Guard")[0].tag, "light");
    EXPECT_NEAR(sim.world.bearing(guard).wariness, 0.5, 0.02);
    sim.run(29);
    EXPECT_TRUE(sim.all(EventType::lightChanged).at(1).event.on());
    EXPECT_EQ(sim.state("Guard"), "patrol");
    EXPECT_NEAR(sim.world.bearing(guard).wariness, 0.25, 0.02);
    sim.run(31);
    EXPECT_EQ(sim.world.bearing(guard).wariness, 0);
}

TEST(Clues, WarinessSharpensSightAndHearing) {
    const auto senseAfter = [](bool clue) {
        Sim sim;
        if (clue) sim.add("Dagger", {3, 0, 5}, R"({"component": "perceivable", "noticed": true})");
        sim.add("Guard", {}, R"({"component": "brain", "settings": {"brain": "dummy"}})");
        sim.run(1);
        sim.add("Thief", {0, 0, 17}, R"({"component": "player"})");
        sim.apply(Noise{{0, 0, -11}});
        sim.run(3);
        return std::pair(sim.firstTime(EventType::spotted) - 1, sim.count(EventType::heard));
    };
    EXPECT_LT(senseAfter(true).first, 0.75 * senseAfter(false).first);
    EXPECT_EQ(senseAfter(true).second, 1);
    EXPECT_EQ(senseAfter(false).second, 0);
}

TEST(Clues, AnObjectIsInvestigatedOnceUntilItMoves) {
    Sim sim;
    sim.add("Dagger", {0, 0, 8}, R"({"component": "perceivable", "noticed": true})");
    sim.add("A", {}, plainGuard);
    sim.add("B", {2, 0, 0}, plainGuard);
    sim.run(90);
    EXPECT_EQ(timesEntered(sim, "A", "suspicious") + timesEntered(sim, "B", "suspicious"), 1);
    sim.apply(Teleport{"Dagger", Vec3{4, 0, 8}});
    sim.run(2);
    EXPECT_EQ(sim.count(EventType::noticed), 2);
}

TEST(Clues, WhoeverFindsABodyTellsTheOthersAndNobodyComesBackToIt) {
    Sim sim;
    sim.add("Victim", {0, 0, 10}, findableGuard);
    sim.apply(Damage{"Victim", 1'000});
    sim.run(1);
    sim.add("Finder", {}, plainGuard);
    const Entity other = sim.add("Other", {5, 0, -8}, plainGuard, 3.14F);
    ASSERT_TRUE(sim.runUntil(2, [&] { return !sim.spots("Other").empty(); }));
    EXPECT_EQ(sim.spots("Other")[0].tag, "body");
    EXPECT_GT(sim.world.bearing(other).wariness, 0.95);
    sim.apply(SetRoute{"Finder", {{{0, 0, 0}, {0, 0, -38}}}});
    sim.run(150);
    EXPECT_EQ(sim.count(EventType::noticed), 1);
    EXPECT_EQ(timesEntered(sim, "Finder", "search"), 1);
    EXPECT_EQ(timesEntered(sim, "Other", "search"), 1);
}

TEST(Clues, ATreeCanTestALeadsTag) {
    Sim sim;
    sim.apply(Define{"picky", json(R"({"root": {"kind": "ai.sequence", "children": [
        {"kind": "ai.has-lead", "params": {"tag": "bottle"}}, {"kind": "ai.deal-with-lead"}, {"kind": "ai.say", "params": {"text": "Glass"}}]}})")});
    sim.add("Guard", {}, R"({"component": "brain", "settings": {"brain": "picky"}})");
    sim.apply(Noise{{3, 0, 0}, "door"});
    sim.run(1);
    EXPECT_EQ(sim.count(EventType::said), 0);
    sim.apply(Noise{{-3, 0, 0}, "bottle"});
    sim.run(1);
    EXPECT_EQ(sim.count(EventType::said), 1);
}

TEST(Clues, ResumeFromASave) {
    const auto make = [] {
        Sim sim;
        sim.add("Door", {0, 1.5F, 2.5F}, noticedDoor);
        sim.add("Victim", {-20, 0, 5}, findableGuard);
        for (const float x : {0.F, 1.F, -20.F}) sim.add(fmt::format("G{}", x), {x, 0, 0}, plainGuard);
        sim.apply(Damage{"Victim", 1'000});
        sim.apply(SetDoor{"Door", true});
        return sim;
    };
    expectResumesExactly(make, 30, 90);
}

} // namespace
} // namespace wits
