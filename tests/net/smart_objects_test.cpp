#include "core/random.hpp"
#include "net/net_fixture.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

constexpr int villagers = 7;

/// Three slots for seven villagers, who each sleep whenever they can, and respawn.
std::string dormitory() {
    std::string nodes = R"({"components": [{"component": "navigation", "size": {"x": 16, "z": 16}},
        {"component": "timeline", "commands": [{"at": 0, "do": "define", "name": "sleep", "document": {"root": {"kind": "ai.sequence", "children": [
            {"kind": "ai.use", "params": {"tag": "bed", "speed": "run"}}, {"kind": "ai.wait", "params": {"seconds": 0.5}}]}}},
            {"at": 0, "do": "tunePreset", "name": "dummy", "settings": {"brain": "sleep", "move": {"walk": 2, "run": 4},
             "combat": {"health": {"death": "respawn", "respawnAfter": 1}}}}]}]},
        {"name": "Single", "transform": {"position": [-3, 0, 3]}, "components": [{"component": "smart_object", "tags": ["bed"], "pose": "Single"}]},
        {"name": "Double", "transform": {"position": [3, 0, 3]}, "components": [{"component": "smart_object", "tags": ["bed"], "pose": "Double", "slots": 2}]})";
    for (int index = 0; index < villagers; ++index)
        nodes += fmt::format(
            R"(, {{"name": "V{0}", "transform": {{"position": [{1}, 0, 0]}}, "components": [{{"component": "brain", "preset": "dummy"}}]}})",
            index, index - 3);
    return nodes;
}

/// Returns a command that disturbs a random villager.
Command randomUpset(Random& random) {
    const std::string name = fmt::format("V{}", random.below(villagers));
    switch (random.below(5)) {
    case 0: return Damage{name, 1e6};
    case 1: return SetActive{name, false};
    case 2: return SetPreset{name, "dummy"};
    default: return SetActive{name, true};
    }
}

/// Counts the users of each bed among the villagers that a world simulates, and expects each claim to be a living,
/// active villager's own.
void tallyBeds(World& world, int peer, std::map<std::string, int>& users) {
    const WorldState& state = WorldState::of(world);
    for (int index = 0; index < villagers; ++index) {
        const Bearing bearing = world.bearing(world.find(fmt::format("V{}", index)));
        if (bearing.runner == peer && bearing.pose) ++users[std::string(bearing.pose.text())];
    }
    for (const auto& object : state.smartObjects.objects()) {
        for (std::uint32_t place = 0; place < object.slotCount(); ++place) {
            const Slot holder = state.smartObjects.holderOf(object, place);
            if (holder == noSlot || state.sim.entities.identity(holder).remote) continue;
            const auto values = state.sim.systems.debugValues(holder);
            EXPECT_FALSE(values.empty()) << "a claim has no owner";
            EXPECT_FALSE(state.combat.isDead(holder));
        }
    }
}

void expectAllBedsFreed(World& world) {
    const WorldState& state = WorldState::of(world);
    for (const auto& object : state.smartObjects.objects()) {
        for (std::uint32_t place = 0; place < object.slotCount(); ++place)
            EXPECT_EQ(state.smartObjects.holderOf(object, place), noSlot);
    }
}

TEST(SlotProperty, HoldsThroughRandomAbortsDeathsAndSaves) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Sim sim = Sim::of(dormitory(), {.seed = seed});
        Random random(seed);
        for (int step = 0; step < 900; ++step) {
            if (random.below(8) == 0) sim.world.send(randomUpset(random));
            ASSERT_TRUE(random.below(40) != 0 || sim.world.restore(sim.world.save()));
            sim.step();
            std::map<std::string, int> users;
            tallyBeds(sim.world, 0, users);
            ASSERT_TRUE(users["Single"] <= 1 && users["Double"] <= 2) << "seed " << seed << ", step " << step;
        }
        EXPECT_GT(sim.count(EventType::useStarted), 15);
        sim.apply(TunePreset{"dummy", json(R"({"brain": "dummy"})")});
        sim.run(2);
        EXPECT_EQ(sim.count(EventType::useStarted), sim.count(EventType::useEnded));
        expectAllBedsFreed(sim.world);
    }
}

TEST(SlotProperty, HoldsThroughRandomHandoversAndALostPeer) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        NetFixture room(dormitory(), {.delay = Duration::seconds(0.06), .seed = seed});
        room.gather({"", "", ""});
        Random random(seed);
        World& host = room.members.begin()->second.world;
        for (int step = 0; step < 900; ++step) {
            if (random.below(15) == 0) host.send(randomUpset(random));
            if (random.below(10) == 0)
                host.send(SetOwner{fmt::format("V{}", random.below(villagers)),
                                   static_cast<int>(1 + random.below(step < 600 ? 3 : 2))});
            if (step == 600) room.crash(3);
            room.step();
            std::map<std::string, int> users;
            for (auto& [id, member] : room.members) tallyBeds(member.world, id, users);
            ASSERT_TRUE(users["Single"] <= 1 && users["Double"] <= 2) << "seed " << seed << ", step " << step;
        }
        EXPECT_GT(room.members.begin()->second.count(EventType::useStarted), 10);
        host.send(TunePreset{"dummy", json(R"({"brain": "dummy"})")});
        room.run(5);
        for (auto& [id, member] : room.members) expectAllBedsFreed(member.world);
    }
}

TEST(SharedDoors, AGuestsGuardOpensAndClosesTheHostsDoorForEveryone) {
    NetFixture room(R"(
        {"components": [{"component": "navigation", "rows": [".....#.....", "...........", ".....#....."]}]},
        {"name": "Door", "transform": {"position": [5, 1, 1]},
         "components": [{"component": "door", "halfExtents": [0.1, 1, 0.5], "opensFor": ["enemies"], "closeBehind": true}]},
        {"name": "Guard", "transform": {"position": [0, 0, 1]}, "components": [{"component": "brain",
         "settings": {"barks": {"hello": [{"text": "Hello", "id": "greeting"}]}}}]})",
                    badNetwork());
    room.gather({"", ""});
    room[1].world.send(SetOwner{"Guard", 2});
    room[1].world.send(Bark{"Guard", "hello"});
    room[1].world.send(SetRoute{"Guard", {{{10, 0, 1}}}});
    room.run(15);
    for (const auto& [id, member] : room.members) {
        EXPECT_GT(member.at("Guard").x, 9) << id;
        EXPECT_FALSE(member.world.clear({4, 1, 1}, {6, 1, 1})) << id;
        ASSERT_EQ(member.count(EventType::doorChanged), 2) << id;
        EXPECT_TRUE(member.all(EventType::doorChanged)[0].event.open()) << id;
        EXPECT_EQ(member.all(EventType::said).at(0).event.lineId(), "greeting") << id;
    }
}

} // namespace
} // namespace wits
