// Cover, claims, shared sightings and recordings hold across peers.
#include "net/net_fixture.hpp"

#include <ranges>

namespace wits {
namespace {

TEST(SharedCover, SoldiersOnTwoPeersEndInDifferentCoverAndKeepItInAHandover) {
    NetFixture room(R"({"components": [{"component": "navigation", "size": {"x": 40, "z": 40}}]},
        {"transform": {"position": [0, 0.55, -6]}, "components": [{"component": "physics_body", "shape": {"halfExtents": [0.5, 0.55, 0.3]}}]},
        {"transform": {"position": [7, 0.55, -6]}, "components": [{"component": "physics_body", "shape": {"halfExtents": [0.5, 0.55, 0.3]}}]},
        {"name": "Left", "transform": {"position": [-2, 0, -9]}, "components": [{"component": "brain", "preset": "soldier", "settings": {"brain": "dummy"}}]},
        {"name": "Right", "transform": {"position": [2, 0, -9]}, "components": [{"component": "brain", "preset": "soldier", "settings": {"brain": "dummy"}}]},
        {"name": "Ann", "transform": {"position": [0, 0, 6]}, "components": [{"component": "player"}]})");
    room.gather({"Ann", ""});
    room[1].world.send(SetOwner{"Left", 1});
    room[1].world.send(SetOwner{"Right", 2});
    room.run(2);
    room[1].world.send(
        Define{"dummy", json(R"({"root": {"kind": "ai.take-cover", "params": {"hold": true, "flee": false}}})")});
    room.run(8);
    const auto expectApartAndDown = [&] {
        for (const auto& [id, member] : room.members) {
            EXPECT_GT(groundDistance(member.at("Left"), member.at("Right")), 5) << id;
            EXPECT_TRUE(member.bearing("Left").crouched && member.bearing("Right").crouched) << id;
        }
    };
    expectApartAndDown();
    room[1].world.send(SetOwner{"Right", 1});
    room.run(3);
    expectApartAndDown();
}

TEST(SharedSightings, AnNpcTellsAnAllyThatAnotherPeerSimulates) {
    NetFixture room(R"({"components": [{"component": "navigation", "size": {"x": 80, "z": 80}}]},
        {"name": "Lookout", "components": [{"component": "brain", "preset": "sentry", "settings": {"memory": {"share": 10}}}]},
        {"name": "Near", "transform": {"position": [0, 0, -8]}, "components": [{"component": "brain", "preset": "listener"}]},
        {"name": "Far", "transform": {"position": [0, 0, -38]}, "components": [{"component": "brain", "preset": "listener"}]},
        {"name": "Ann", "transform": {"position": [35, 0, -35]}, "components": [{"component": "player"}]})");
    room.gather({"Ann", ""});
    for (const char* name : {"Near", "Far"}) room[1].world.send(SetOwner{name, 2});
    room.run(1);
    room[1].world.send(Teleport{"Ann", Vec3{0, 0, 8}});
    const auto isTold = [&](const std::string& name) {
        return std::ranges::any_of(room[2].spots(name), [&](const Spot& spot) {
            return spot.source == Symbol("told") && spot.who == room[2].world.find("Ann") &&
                   groundDistance(spot.position, {0, 0, 8}) < 0.5F;
        });
    };
    EXPECT_TRUE(room.runUntil(3, [&] { return isTold("Near"); }));
    EXPECT_FALSE(isTold("Far"));
}

TEST(SharedRecording, ShowsWhatBothPeersDid) {
    NetFixture room(yard());
    room.gather({"Ann", "Bob"});
    const Result<Scene> scene = parseScene(R"({"nodes": [)" + yard() + "]}");
    const Recorder recorder(room[2].world, scene->navigation);
    const Vec3 start = room[2].at("Ann");
    room[1].world.send(Walk{"Ann", start + Vec3{0, 0, 4}, 3});
    room[2].world.send(Damage{"Dummy", 10});
    std::map<std::uint64_t, Vec3> seen;
    room.run(3, [&] { seen[recorder.step()] = room[2].at("Ann"); });
    ASSERT_GT(groundDistance(start, seen.rbegin()->second), 3);

    Result<Replay> replay = openRecording(recorder.save());
    ASSERT_TRUE(replay) << replay.diagnostics().text();
    EXPECT_FALSE(replay->comparable);
    const World& world = *replay->world;
    for (const auto& [step, position] : std::views::reverse(seen)) {
        ASSERT_TRUE(replay->recorder.seek(step));
        EXPECT_EQ(world.body(world.find("Ann"))->position, position) << step;
    }
    ASSERT_TRUE(replay->recorder.seek(replay->recorder.lastStep()));
    EXPECT_NEAR(*world.bearing(world.find("Dummy")).health, room[2].health("Dummy"), 0.5);
    EXPECT_FALSE(replay->recorder.firstDifference());
}

} // namespace
} // namespace wits
