// Target selection, the size of memory, and nodes that are given a target of their own.
#include "arena.hpp"

namespace wits {
namespace {

void addPlayers(Arena& arena, int count) {
    for (int index = 0; index < count; ++index)
        arena.player(fmt::format("P{}", index),
                     {static_cast<float>(index % 8) - 4, 0, 8 + static_cast<float>(index >> 3)});
}

std::string watcher(int spots) {
    return fmt::format(R"(, "settings": {{"brain": "dummy", "memory": {{"spots": {}}}}})", spots);
}

TEST(TargetScorer, ReplacesTheBuiltInScore) {
    Registry registry;
    registry.targetScorer = [](const Mind& mind, const Spot& spot) {
        const float distance = length(spot.position - mind.position());
        return distance < 12 ? distance : 0;
    };
    Arena arena({}, registry);
    arena.player("Near", {-2, 0, 4});
    arena.player("Far", {1, 0, 10});
    arena.player("TooFar", {-3, 0, 14});
    arena.npc("Npc", "sniper", {});
    arena.run(12);
    EXPECT_GE(arena.hits("Npc", "Far"), 2);
    EXPECT_EQ(arena.hits("Npc", "Near") + arena.hits("Npc", "TooFar"), 0);
}

/// Makes an NPC say whether it has a target.
struct NameTarget {
    static std::optional<std::string> apply(Tick& tick) {
        tick.mind->say(tick.mind->target() != nullptr ? "someone" : "nobody");
        return std::nullopt;
    }
};

TEST(TargetScorer, AlsoAppliesOutsideATick) {
    Registry registry;
    registry.targetScorer = [](const Mind&, const Spot&) { return 0.F; };
    registry.addCommand<NameTarget>("nameTarget");
    Arena arena({}, registry);
    arena.player("Player", {0, 0, 4});
    arena.npc("Npc", "turret", {});
    arena.run(2);
    ASSERT_GT(arena.count(EventType::spotted, "Npc"), 0);
    arena.apply(CustomCommand{"Npc", {"nameTarget", Json()}});
    EXPECT_EQ(arena.all(EventType::said).at(0).event.text(), "nobody");
}

TEST(TargetScorer, ThatThrowsIsReported) {
    Registry registry;
    registry.targetScorer = [](const Mind&, const Spot&) -> float { throw std::runtime_error("no score"); };
    Arena arena({}, registry);
    arena.player("Player", {0, 0, 4});
    arena.npc("Npc", "sniper", {});
    arena.run(4);
    EXPECT_GT(arena.count(EventType::scriptFailed, "Npc"), 0);
    EXPECT_EQ(arena.actions("Npc", "shoot"), 0);
}

TEST(TargetScorer, ThatKeepsSwitchingCannotStopAWindUp) {
    Registry registry;
    registry.targetScorer = [](const Mind& mind, const Spot& spot) {
        return (static_cast<int>(mind.now().inSeconds() * 4) % 2 == 0) == (spot.position.x > 0) ? 10.F : 1.F;
    };
    Arena arena({}, registry);
    arena.player("West", {-1, 0, 20});
    arena.player("East", {1, 0, 20});
    arena.npc("Npc", "sniper", {});
    arena.run(30);
    EXPECT_GE(arena.actions("Npc", "shoot"), 4);
}

TEST(MemorySize, IsSetByThePresetAndSurvivesASave) {
    for (const int spots : {1, 8, 20, 64}) {
        Arena arena;
        addPlayers(arena, 64);
        arena.npc("Npc", "guard", {}, watcher(spots));
        arena.run(3);
        EXPECT_EQ(arena.spots("Npc").size(), spots);
        Arena copy;
        ASSERT_TRUE(copy.world.restore(arena.world.save()));
        EXPECT_EQ(copy.world.hash(), arena.world.hash());
    }
}

TEST(MemorySize, ShrinksWhenThePresetIsTuned) {
    Arena arena;
    addPlayers(arena, 8);
    arena.npc("Npc", "turret", {});
    arena.run(1);
    ASSERT_GT(arena.spots("Npc").size(), 2);
    arena.apply(TunePreset{"turret", json(R"({"memory": {"spots": 2}})")});
    arena.run(0.2);
    EXPECT_EQ(arena.spots("Npc").size(), 2);
}

TEST(MemorySize, NeverKeepsOutAnAttackerOrAnAlert) {
    for (const Command& command : {Command(Damage{"Npc", 1, "Behind"}), Command(Alert{"Npc", "Behind"})}) {
        for (const int spots : {1, 8}) {
            Arena arena;
            addPlayers(arena, 12);
            arena.player("Behind", {0, 0, -20});
            arena.npc("Npc", "guard", {}, watcher(spots));
            arena.run(3);
            arena.apply(command);
            arena.run(2);
            EXPECT_THAT(arena.spots("Npc"), Contains(testing::Field(&Spot::who, arena.world.find("Behind"))));
        }
    }
}

TEST(Memory, KeepsANoiseWhileTheNpcWalksToIt) {
    Arena arena;
    arena.npc("Npc", "guard", {0, 0, -15});
    arena.apply(Noise{.position = {0, 0, 15}, .radius = 40, .alarming = false});
    EXPECT_TRUE(arena.runUntil(20, [&] { return arena.at("Npc").z > 14; }));
}

TEST(NodeTarget, MayBeANamedEntity) {
    Arena arena;
    arena.apply(Define{"smash", json(R"({"root": {"kind": "ai.selector", "params": {"reactive": true}, "children": [
        {"kind": "ai.attack", "params": {"target": {"entity": "Barrel"}}},
        {"kind": "ai.chase", "params": {"target": {"entity": "Barrel"}}},
        {"kind": "ai.shoot", "params": {"target": {"key": "mark"}}}]}})")});
    arena.add("Barrel", {0, 0, -8}, R"({"component": "health", "max": 30})");
    arena.npc("Npc", "guard", {}, R"(, "settings": {"brain": "smash"}, "blackboard": {"mark": [5, 0, -8]})");
    arena.run(8);
    EXPECT_TRUE(arena.isDead("Barrel"));
    EXPECT_EQ(arena.actions("Npc", "attack"), 3);
    EXPECT_GT(arena.actions("Npc", "shoot"), 0);
}

TEST(NodeTarget, SelectsTheAllyToHeal) {
    Arena arena;
    arena.apply(Define{"nurse", json(R"({"root": {"kind": "ai.heal", "params": {"target": {"entity": "King"}}}})")});
    arena.npc("King", "turret", {3, 0, 0});
    arena.npc("Pawn", "turret", {-3, 0, 0});
    arena.npc("Npc", "healer", {}, R"(, "settings": {"brain": "nurse"})");
    arena.apply(Damage{"King", 20});
    arena.apply(Damage{"Pawn", 100});
    arena.run(6);
    EXPECT_EQ(arena.count(EventType::healed, "King"), 2);
    EXPECT_EQ(arena.count(EventType::healed, "Pawn"), 0);
}

TEST(BrainBlackboard, OverridesTheTreeAndIsSetAgainOnRespawn) {
    Arena arena;
    arena.apply(Define{"idle", json(R"({"blackboard": {"rank": 1, "calm": true}, "root": {"kind": "ai.stop"}})")});
    arena.npc("Npc", "dummy", {}, R"(, "settings": {"brain": "idle"}, "blackboard": {"rank": 3})");
    EXPECT_EQ(arena.key("Npc", "rank"), Value(3));
    EXPECT_EQ(arena.key("Npc", "calm"), Value(true));
    arena.apply(Set{"Npc", "rank", 9});
    arena.apply(Damage{"Npc", 500});
    ASSERT_TRUE(arena.world.restore(arena.world.save()));
    arena.run(3);
    EXPECT_EQ(arena.key("Npc", "rank"), Value(3));
}

TEST(NestedMachine, ReportsEachTransitionOnce) {
    Arena arena;
    arena.apply(Define{"wrap", json(R"({"root": {"kind": "ai.machine", "params": {"asset": "guard"}}})")});
    arena.player("Player", {0, 0, 10});
    arena.npc("Npc", "guard", {}, R"(, "settings": {"brain": "wrap"})");
    arena.run(6);
    EXPECT_THAT(arena.statesEntered("Npc"), ElementsAre("suspicious", "chase", "attack"));
}

TEST(Unreachable, SaysWhichEndIsAtFault) {
    Arena arena;
    arena.room({10, 0, 10}, 2, 2);
    const std::vector<std::tuple<Vec3, Vec3, std::string>> cases{
        {{90, 0, 0}, {}, "start"}, {{}, {90, 0, 0}, "goal"}, {{5, 0, 0}, {10, 0, 10}, "noPath"}};
    for (const auto& [from, to, reason] : cases) {
        arena.add(reason, from, R"({"component": "body"})");
        arena.apply(Walk{reason, to});
        arena.step(2);
        ASSERT_EQ(arena.count(EventType::unreachable, reason), 1);
        EXPECT_EQ(arena.all(EventType::unreachable, reason).front().event.reason().text(), reason);
    }
}

TEST(Detours, ResumeExactlyFromASave) {
    const auto make = [] {
        Sim sim = Sim::onRows({"#########", "#.......#", "#.#####.#", "#.......#", "#########"});
        sim.add("Occupant", {4, 0, 1}, R"({"component": "brain", "preset": "turret"})");
        sim.add("Npc", {3, 0, 1}, R"({"component": "brain", "route": [[6, 0, 1], [2, 0, 1]]})");
        sim.add("Fire", {1, 0, 1}, R"({"component": "hazard", "radius": 1, "damagePerSecond": 2})");
        return sim;
    };
    expectResumesExactly(make, 100, 20);
}

} // namespace
} // namespace wits
