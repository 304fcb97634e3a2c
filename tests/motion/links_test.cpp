// The `link` component, queues at links, and the links that a bake generates.
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/sim.hpp"
#include "support/streamed_world.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

/// Two yards with a wall between them along x 10, on a grid or a mesh.
Sim dividedYards(bool onMesh) {
    Navigation level;
    if (onMesh) {
        addFloor(level.triangles, {0, 0, 0}, {9.5F, 0, 12});
        addFloor(level.triangles, {10.5F, 0, 0}, {20, 0, 12});
    } else {
        level.rows.assign(13, "..........#..........");
    }
    return Sim(World::create(level));
}

void addLadder(Sim& sim, const std::string& keys = {}) {
    sim.add("Ladder", {8.5F, 0, 6}, R"({"component": "link", "to": [11.5, 0, 6], "tag": "ladder")" + keys + "}");
}

void addClimber(Sim& sim, const std::string& name, Vec3 from, Vec3 to, const std::string& settings = "{}") {
    sim.add(name, from,
            fmt::format(R"({{"component": "brain", "route": [[{}, 0, {}]], "settings": {}}})", to.x, to.z, settings));
}

Symbol poseOf(const Sim& sim, const std::string& name) {
    return sim.world.bearing(sim.world.find(name)).pose;
}

TEST(Links, ACrossingTakesItsTimeAndShowsItsTag) {
    for (const bool onMesh : {false, true}) {
        Sim sim = dividedYards(onMesh);
        addLadder(sim, R"(, "seconds": 3)");
        addClimber(sim, "Guard", {3, 0, 3}, {17, 0, 9});
        int stepsPosed = 0;
        sim.run(15, [&] { stepsPosed += poseOf(sim, "Guard") == "ladder" ? 1 : 0; });
        EXPECT_NEAR(stepsPosed, 90, 2);
        EXPECT_LT(groundDistance(sim.at("Guard"), {17, 0, 9}), 0.5F);
        const auto acts = sim.all(EventType::acted, "Guard");
        ASSERT_EQ(acts.size(), 1U);
        EXPECT_EQ(acts[0].event.action(), "ladder");
        EXPECT_EQ(sim.world.findPath({17, 0, 9}, {3, 0, 3}).status, Path::Status::unreachable) << "It leads one way";
    }
}

TEST(Links, SizeAndCostsDecideWhoUsesALink) {
    for (const bool onMesh : {false, true}) {
        Sim sim = dividedYards(onMesh);
        addLadder(sim, R"(, "maxRadius": 0.5, "twoWay": true)");
        sim.add("Bridge", {8.5F, 0, 10}, R"({"component": "link", "to": [11.5, 0, 10], "maxRadius": 0.5})");
        addClimber(sim, "Ogre", {3, 0, 9}, {17, 0, 6}, R"({"move": {"radius": 0.8}})");
        addClimber(sim, "Dog", {3, 0, 6}, {17, 0, 6}, R"({"move": {"costs": {"ladder": false, "link": false}}})");
        addClimber(sim, "Elder", {6, 0, 6}, {14, 0, 6}, R"({"move": {"costs": {"ladder": 10}}})");
        addClimber(sim, "Child", {6, 0, 4}, {14, 0, 3});
        sim.run(12);
        for (const char* name : {"Ogre", "Dog"}) EXPECT_EQ(sim.count(EventType::unreachable, name), 1U) << name;
        EXPECT_EQ(sim.all(EventType::acted, "Elder").at(0).event.action(), "link");
        EXPECT_EQ(sim.all(EventType::acted, "Child").at(0).event.action(), "ladder");
    }
}

TEST(Links, ATeleportIsTakenWhenItIsQuickerAndPassesThroughNothing) {
    Sim sim;
    sim.add("Portal", {-33, 0, 0}, R"({"component": "link", "to": [30, 0, 2], "tag": "teleport"})");
    addClimber(sim, "Guard", {-30, 0, 0}, {30, 0, 0});
    sim.run(5, [&] { ASSERT_GT(std::abs(sim.at("Guard").x), 29); });
    EXPECT_LT(groundDistance(sim.at("Guard"), {30, 0, 0}), 0.5F);
    EXPECT_EQ(sim.world.findPath({-30, 0, 0}, {-20, 0, 0}).points.size(), 2U);
}

TEST(Links, RemovingALinkStopsThoseWhoPlannedToUseIt) {
    Sim sim = dividedYards(false);
    addLadder(sim);
    addClimber(sim, "Guard", {1, 0, 6}, {17, 0, 6});
    sim.run(2);
    sim.apply(Despawn{"Ladder"});
    sim.run(6);
    EXPECT_LT(sim.at("Guard").x, 9);
    EXPECT_EQ(sim.count(EventType::unreachable), 1U);
}

Sim crowdAtLadder(bool onMesh, int count) {
    Sim sim = dividedYards(onMesh);
    addLadder(sim, R"(, "seconds": 1.5, "twoWay": true)");
    for (int index = 0; index < count; ++index) {
        const float z = 1.5F + 0.8F * static_cast<float>(index);
        addClimber(sim, fmt::format("C{}", index), {index % 3 == 0 ? 14.F : 6.F, 0, z},
                   {index % 3 == 0 ? 1.5F : 18.5F, 0, z});
    }
    return sim;
}

TEST(Links, BodiesQueueFromBothEndsAndCrossOneAtATime) {
    for (const bool onMesh : {false, true}) {
        Sim sim = crowdAtLadder(onMesh, 12);
        sim.run(45, [&] {
            const auto climbs = [&](const Body& body) { return sim.world.bearing(body.entity).pose == "ladder"; };
            ASSERT_LE(std::ranges::count_if(sim.world.bodies(), climbs), 1);
        });
        EXPECT_EQ(sim.count(EventType::acted), 12U);
        EXPECT_EQ(sim.count(EventType::stuck), 0U);
        for (const Body& body : sim.world.bodies()) EXPECT_GT(std::abs(body.position.x - 10), 8);
    }
}

TEST(Links, TheQueueGoesOnWhenAClimberDiesOrIsRemoved) {
    Sim sim = crowdAtLadder(false, 6);
    for (const bool kills : {true, false}) {
        Entity climber;
        ASSERT_TRUE(sim.runUntil(10, [&] {
            for (const Body& body : sim.world.bodies()) {
                if (sim.world.bearing(body.entity).pose == "ladder") climber = body.entity;
            }
            return static_cast<bool>(climber);
        }));
        sim.world.send(kills ? Command(Damage{climber, 1'000}) : Command(Despawn{climber}));
        sim.step(2);
    }
    sim.run(40);
    EXPECT_GE(sim.count(EventType::acted), 6U);
}

TEST(Links, ASaveInAQueueResumesExactly) {
    expectResumesExactly([] { return crowdAtLadder(false, 5); }, 130, 4);
}

TEST(Links, TheGameCarriesOutACrossingUnderItsTag) {
    Sim sim = dividedYards(false);
    addLadder(sim);
    sim.add("Guard", {7, 0, 6}, R"({"component": "brain", "route": [[15, 0, 6]], "actedBy": "host"})");
    sim.run(3);
    const Event request = sim.all(EventType::actionRequested).at(0).event;
    EXPECT_EQ(request.action(), "ladder");
    EXPECT_LT(sim.at("Guard").x, 9);
    sim.apply(FinishAction{request.ticket()});
    sim.run(3);
    EXPECT_GT(sim.at("Guard").x, 14);
    EXPECT_EQ(sim.count(EventType::acted), 1U);
}

/// A platform 2 m up over x 0 to 6, and ground beyond it with a gap of 1.5 m at x 14 and one of 4 m at x 22.
Navigation ledges() {
    Navigation level;
    addBlock(level.triangles, {0, 0, 0}, {6, 2, 6});
    addFloor(level.triangles, {6, 0, 0}, {14, 0, 6});
    addFloor(level.triangles, {15.5F, 0, 0}, {22, 0, 6});
    addFloor(level.triangles, {26, 0, 0}, {32, 0, 6});
    level.autoLinks.emplace();
    return level;
}

TEST(AutoLinks, LeadDownLedgesAndOverNarrowGaps) {
    const auto leads = [](const Navigation& level, Vec3 from, Vec3 to) {
        return World::create(level)->findPath(from, to).status == Path::Status::found;
    };
    Navigation level = ledges();
    EXPECT_TRUE(leads(level, {3, 2, 3}, {19, 0, 3}));
    EXPECT_TRUE(leads(level, {19, 0, 3}, {9, 0, 3}));
    EXPECT_FALSE(leads(level, {9, 0, 3}, {3, 2, 3}));
    EXPECT_FALSE(leads(level, {19, 0, 3}, {29, 0, 3}));
    level.autoLinks = {.maxDrop = 1.5F, .maxJump = 4.5F};
    EXPECT_FALSE(leads(level, {3, 2, 3}, {9, 0, 3}));
    EXPECT_TRUE(leads(level, {19, 0, 3}, {29, 0, 3}));
    addSheet(level.triangles, {22, 0, 0}, {22, 1.1F, 6});
    EXPECT_FALSE(leads(level, {19, 0, 3}, {29, 0, 3})) << "A railing is in the way";
}

TEST(AutoLinks, HaveTagsThatAPresetCanForbid) {
    Sim sim(World::create(ledges()));
    addClimber(sim, "Guard", {3, 2, 2}, {19, 0, 2});
    addClimber(sim, "Cart", {3, 2, 4}, {19, 0, 4}, R"({"move": {"costs": {"jump": false}}})");
    sim.run(14);
    Texts actions;
    for (const Sim::Happening& each : sim.all(EventType::acted)) actions.emplace_back(each.event.action().text());
    EXPECT_EQ(actions, (Texts{"drop", "jump"}));
    EXPECT_EQ(sim.count(EventType::unreachable, "Cart"), 1U);
}

} // namespace
} // namespace wits
