// A wind-up, a threat table and crowd control survive a save, a rewind and a change of authority.
#include "net/net_fixture.hpp"
#include "wits/replay.hpp"

namespace wits {
namespace {

constexpr const char* lair = R"({"components": [{"component": "navigation", "size": {"x": 40, "z": 40}}]},
    {"name": "Boss", "components": [{"component": "brain", "preset": "raid-boss", "team": "enemies"}]},
    {"name": "Ann", "transform": {"position": [0, 0, 3]}, "components": [{"component": "health", "max": 5000},
     {"component": "player", "abilities": {"bomb": {"delivery": "lob", "fuse": 1, "range": 20, "area": {"circle": 3},
      "damage": 70, "slow": 0.5, "threat": 30}}}]})";

bool isMidBreath(const World& world) {
    const Bearing boss = world.bearing(world.find("Boss"));
    return boss.ability == "breath" && boss.windUpProgress > 0.2F && boss.windUpProgress < 0.3F;
}

std::ptrdiff_t breathsIn(const Sim& sim, EventType type) {
    return std::ranges::count(sim.all(type, "Boss"), Symbol("breath"),
                              [](const Sim::Happening& each) { return each.event.action(); });
}

TEST(WindUp, ResumesExactlyFromASaveAtAnyStep) {
    const auto make = [] {
        Sim sim = Sim::of(lair);
        sim.apply(UseAbility{"Ann", "bomb", "Boss"});
        return sim;
    };
    Sim whole = make();
    whole.step(110);
    ASSERT_EQ(breathsIn(whole, EventType::acted), 1);
    expectResumesExactly(make, 110, 20);
}

TEST(WindUp, GoesOnAfterARewindIntoIt) {
    Sim sim = Sim::of(lair);
    Recorder recorder(sim.world, {});
    ASSERT_TRUE(sim.runUntil(3, [&] { return isMidBreath(sim.world); }));
    const std::uint64_t middle = sim.world.steps();
    sim.run(2);
    const std::uint64_t hash = sim.world.hash();
    ASSERT_TRUE(recorder.seek(middle));
    EXPECT_TRUE(isMidBreath(sim.world));
    sim.run(2);
    EXPECT_EQ(breathsIn(sim, EventType::acted), 2);
    EXPECT_EQ(sim.world.hash(), hash);
}

TEST(WindUp, LandsOnceAndOnTimeWhenItsAuthorityHandsItOverOrLeaves) {
    for (const bool leaves : {false, true}) {
        SCOPED_TRACE(leaves);
        NetFixture room(lair);
        room.gather({"Ann", "", ""});
        room[1].world.send(SetOwner{"Boss", 3});
        room[1].world.send(AddThreat{"Boss", "Ann", 123});
        room.run(6);
        ASSERT_TRUE(room.runUntil(15, [&] { return isMidBreath(room[2].world); })) << "a replica shows the wind-up";
        EXPECT_EQ(room[2].bearing("Boss").areaShape, "cone");
        for (auto& [id, member] : room.members) member.log.clear();
        const double began = room[1].now();
        if (leaves) {
            room.leave(3);
        } else {
            room[1].world.send(SetOwner{"Boss", 2});
        }
        room.run(5);
        const PeerId heir = room[1].runner("Boss");
        ASSERT_NE(heir, 3);
        for (const auto& [id, member] : room.members) EXPECT_EQ(breathsIn(member, EventType::acted), 1) << id;
        EXPECT_EQ(breathsIn(room[1], EventType::abilityStarted), 0);
        const Sim::Happening burn = room[1].all(EventType::damaged, "Ann").at(0);
        EXPECT_EQ(burn.event.amount(), 80);
        EXPECT_NEAR(burn.time - began, 1.6, 0.3);
        EXPECT_EQ(room[heir].world.threatTable(room[heir].world.find("Boss")).at(0).threat, 123);
    }
}

TEST(SharedAbilities, AGuestsBombHurtsSlowsAndAngersTheHostsBoss) {
    NetFixture room(lair, badNetwork());
    room.gather({"", "Ann"});
    room[1].world.send(SetOwner{"Boss", 1});
    room.run(2);
    room[2].world.send(UseAbility{"Ann", "bomb", "Boss"});
    room.run(3);
    EXPECT_GE(room[1].bearing("Boss").slowed, 0.5F);
    EXPECT_EQ(room[1].world.threatTable(room[1].world.find("Boss")).at(0).threat, 100);
    room.run(2);
    EXPECT_EQ(room[2].health("Boss"), 19'930);
}

} // namespace
} // namespace wits
