#include "support/levels.hpp"

namespace wits {
namespace {

TEST(Storeys, BodiesAboveEachOtherIgnoreEachOtherAndAGoalOverheadIsWalkedTo) {
    Sim sim(World::create(loftLevel()));
    sim.add("Up", {15, 3, 10}, R"({"component": "body"})");
    sim.add("Down", {15, 0, 10}, R"({"component": "body", "speed": 5})");
    sim.run(1);
    EXPECT_LT(groundDistance(sim.at("Up"), sim.at("Down")), 0.01);
    sim.apply(Despawn{"Up"});
    sim.apply(Walk{"Down", {15, 3, 10}});
    ASSERT_TRUE(sim.runUntil(15, [&] { return sim.count(EventType::arrived) == 1; }));
    EXPECT_NEAR(sim.at("Down").y, 3, 0.3);
}

TEST(Storeys, ACrowdPassesOnTheStairs) {
    Sim sim(World::create(loftLevel()));
    for (int count = 0; count < 10; ++count) {
        const float z = 4 + static_cast<float>(count);
        std::pair<Vec3, Vec3> trip{{2, 0, z}, {15, 3, z}};
        if (count % 2 == 0) std::swap(trip.first, trip.second);
        sim.world.send(Walk{sim.add(std::to_string(count), trip.first, R"({"component": "body"})"), trip.second});
    }
    sim.run(40);
    EXPECT_EQ(sim.count(EventType::arrived), 10);
    for (int count = 0; count < 10; ++count) EXPECT_NEAR(sim.at(std::to_string(count)).y, count % 2 == 0 ? 0 : 3, 0.3);
}

TEST(Links, AreCrossedByTheBodyOrByTheHost) {
    for (const std::string actedBy : {"wits", "host"}) {
        Navigation islands;
        addFloor(islands.triangles, {0, 0, 0}, {6, 0, 6});
        addFloor(islands.triangles, {9, 2, 0}, {15, 2, 6});
        islands.links.push_back({{5, 0, 3}, {10, 2, 3}});
        Sim sim(World::create(islands));
        sim.add("A", {2, 0, 2}, R"({"component": "brain", "route": [[13, 2, 4]], "actedBy": ")" + actedBy + "\"}");
        sim.run(5);
        if (actedBy == "host") {
            EXPECT_LT(sim.at("A").x, 5.5);
            sim.apply(FinishAction{sim.all(EventType::actionRequested).at(0).event.ticket()});
        }
        sim.run(4);
        EXPECT_LT(length(sim.at("A") - Vec3{13, 2, 4}), 0.5) << actedBy;
    }
}

} // namespace
} // namespace wits
