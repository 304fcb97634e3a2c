// Chunks, edited cells and links in a multiplayer session.
#include "net/net_fixture.hpp"
#include "support/streamed_world.hpp"

namespace wits {
namespace {

TEST(SharedLevels, EveryPeerGetsChunksAndEditsEvenIfItJoinsLate) {
    NetFixture room(R"({"name": "Map", "components": [{"component": "navigation", "rows": ["....", "..#.", "...."]}]})",
                    badNetwork());
    room.gather({"", ""});
    Navigation town = blockTown(32, 1);
    nav::bakeInPlace(town);
    World& host = room.members.begin()->second.world;
    host.send(Spawn{{"Town", {{3.5F, 0, -1}}, {component::LevelChunk(town)}}});
    host.send(SetCells{{2, 0, 1}});
    host.send(Spawn{{"Guard", {{1, 0, 1}}, {component::Brain{.route = {{{19.5F, 0, 15}}}}}}});
    room.run(3);
    room.arrive();
    room.run(20);
    const Path expected = host.findPath({0, 0, 1}, {19.5F, 0, 15});
    ASSERT_EQ(expected.status, Path::Status::found);
    for (const auto& [id, member] : room.members) {
        EXPECT_EQ(member.world.findPath({0, 0, 1}, {19.5F, 0, 15}).points, expected.points) << id;
        EXPECT_TRUE(member.world.clear({0, 1, 1}, {3, 1, 1})) << id;
        EXPECT_LT(groundDistance(member.at("Guard"), {19.5F, 0, 15}), 1) << id;
    }
    host.send(Despawn{"Town"});
    room.run(3);
    for (const auto& [id, member] : room.members) {
        EXPECT_EQ(member.world.findPath({0, 0, 1}, {19.5F, 0, 15}).status, Path::Status::unreachable) << id;
        EXPECT_TRUE(member.bearing("Guard").asleep) << id;
    }
}

TEST(SharedLevels, APeerThatTakesOverFinishesTheClimbsOfAQueue) {
    NetFixture room(R"(
        {"name": "Map", "components": [{"component": "navigation", "rows": [".....#.....", ".....#.....", ".....#....."]}]},
        {"transform": {"position": [4, 0, 1]}, "components": [{"component": "link", "to": [6, 0, 1], "tag": "ladder", "seconds": 3}]},
        {"name": "A", "transform": {"position": [3, 0, 1]}, "components": [{"component": "brain", "route": [[10, 0, 0]]}]},
        {"name": "B", "transform": {"position": [1, 0, 1]}, "components": [{"component": "brain", "route": [[10, 0, 2]]}]})");
    room.gather({"", ""});
    NetFixture::Member& guest = room.members.rbegin()->second;
    ASSERT_TRUE(room.runUntil(5, [&] { return guest.bearing("A").pose == "ladder"; }));
    room.leave(room.members.begin()->first);
    room.run(15, [&] { ASSERT_FALSE(guest.bearing("A").pose == "ladder" && guest.bearing("B").pose == "ladder"); });
    EXPECT_GT(std::min(guest.at("A").x, guest.at("B").x), 9);
}

} // namespace
} // namespace wits
