// Cover, crouching and claims hold across peers.
#include "net/net_fixture.hpp"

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

} // namespace
} // namespace wits
