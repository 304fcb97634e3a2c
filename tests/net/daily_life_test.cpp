#include "daily_life/village.hpp"
#include "net/net_fixture.hpp"

namespace wits {
namespace {

std::string sharedHousehold() {
    std::string nodes = R"({"name": "Lamp", "components": [{"component": "light", "hours": {"from": 20, "to": 6}}]})";
    const auto add = [&](const char* name, int x, int z, const std::string& component) {
        nodes += fmt::format(R"(, {{"name": "{}", "transform": {{"position": [{}, 0, {}]}}, "components": [{}]}})",
                             name, x, z, component);
    };
    add("Bench", 0, 9, objectWith("workbench", R"("slots": 2)"));
    add("BedA", 0, 0, objectWith("bed"));
    add("BedB", 4, 0, objectWith("bed"));
    add("A", 0, 1, villagerWith(workAndBed));
    add("B", 4, 1, villagerWith(workAndBed));
    return villageNodes("08:00", nodes);
}

TEST(SharedClock, ReachesLateJoinersAndSkipsOnEveryPeer) {
    NetFixture room(sharedHousehold());
    room.arrive();
    room.run(10);
    room[1].world.send(SetClock{12});
    room.run(20);
    room.arrive();
    room.run(5);
    EXPECT_NEAR(room[2].world.timeOfDay(), 14.5, 0.05);

    room[1].world.send(SetOwner{"B", 2});
    room.run(2);
    ASSERT_EQ(room[1].runner("B"), 2);
    room[1].world.send(SetClock{23});
    room.run(2);
    for (const PeerId peer : {1, 2}) {
        EXPECT_NEAR(room[peer].world.timeOfDay(), 23.2, 0.05);
        EXPECT_LT(groundDistance(room[peer].at("A"), {0, 0, 0}), 0.3);
        EXPECT_LT(groundDistance(room[peer].at("B"), {4, 0, 0}), 0.3);
        EXPECT_GT(room[peer].world.lightAt({1, 1, 0}), 0.5);
        EXPECT_EQ(room[peer].count(EventType::lightChanged), 1);
    }
    room.leave(1);
    room.run(105);
    EXPECT_EQ(room[2].state("A"), "workbench");
    EXPECT_LT(groundDistance(room[2].at("A"), {0, 0, 9}), 1);
}

} // namespace
} // namespace wits
