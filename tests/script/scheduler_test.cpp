#include "script_sim.hpp"

namespace wits {
namespace {

constexpr const char* dozer = R"(
    function brain.on_activate(ctx, state) state.wakes = (state.wakes or 0) + 1 print("activate", state.wakes) end
    function brain.on_deactivate() print("deactivate") end
    function brain.on_damage() print("damage") end
    function brain.on_speech_heard() print("speech") end
    function brain.think() mind.set("thought", mind.now()) end)";

bool isAsleep(const Sim& sim, const std::string& name) {
    return sim.world.bearing(sim.world.find(name)).asleep;
}

TEST(DormancySystem, APlayerKeepsThreeByThreeSectorsAwake) {
    ScriptSim sim;
    const std::vector<std::pair<Vec3, bool>> places{{{31, 0, 31}, false},   {{32, 0, 0}, true},  {{0, 0, 32}, true},
                                                    {{-16, 0, -16}, false}, {{-17, 0, 0}, true}, {{0, 0, -17}, true}};
    for (std::size_t index = 0; index < places.size(); ++index)
        sim.addScripted("n" + std::to_string(index), places[index].first, dozer);
    sim.step();
    for (std::size_t index = 0; index < places.size(); ++index) {
        EXPECT_EQ(isAsleep(sim, "n" + std::to_string(index)), places[index].second) << index;
        EXPECT_EQ(sim.key("n" + std::to_string(index), "thought").isNumeric(), !places[index].second) << index;
    }
}

TEST(DormancySystem, StartsAfterTheGracePeriodAndKeepsState) {
    ScriptSim sim;
    sim.configure(R"("sectorIdleGraceSeconds": 2)");
    sim.addScripted("dozer", {2, 0, 0}, dozer);
    sim.step();
    sim.apply(Teleport{"Player", Vec3{90, 0, 90}});
    sim.run(1.9);
    EXPECT_THAT(sim.takeLog(), ElementsAre("activate 1"));
    sim.run(3);
    EXPECT_THAT(sim.takeLog(), ElementsAre("deactivate"));
    EXPECT_LT(sim.key("dozer", "thought").number(), 2.1);
    sim.apply(Teleport{"Player", Vec3{}});
    sim.apply(Say{"Player", "unheard"});
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("activate 2"));
}

TEST(DormancySystem, DamageWakesASleeperAndItsActivationComesFirst) {
    ScriptSim sim;
    sim.configure(R"("sectorIdleGraceSeconds": 1)");
    sim.addScripted("dozer", {80, 0, 0}, dozer);
    sim.step(2);
    sim.apply(Damage{"dozer", 1});
    sim.run(2);
    EXPECT_THAT(sim.takeLog(), ElementsAre("activate 1", "damage", "deactivate"));

    sim.add("Fire", {80, 0, 0}, R"({"component": "hazard", "radius": 2, "damagePerSecond": 2, "lifetime": 0.4})");
    sim.run(2);
    EXPECT_THAT(sim.takeLog(), ElementsAre("activate 2", "damage", "deactivate"));
}

TEST(DormancySystem, AnyBrainMayOptInAndAFollowerStaysWithItsLeader) {
    ScriptSim sim;
    sim.add("Guard", {80, 0, 0}, R"({"component": "brain", "sleeps": true, "route": [[80, 0, 9], [80, 0, 0]]})");
    sim.addScripted("restless", {-80, 0, 0}, dozer, R"("sleeps": false)");
    sim.addScripted("follower", {0, 0, 80}, dozer, R"("leader": "restless")");
    sim.addScripted("idler", {0, 0, -80}, dozer, R"("leader": "Guard")");
    sim.run(1);
    EXPECT_EQ(sim.at("Guard"), (Vec3{80, 0, 0}));
    EXPECT_FALSE(isAsleep(sim, "follower"));
    EXPECT_TRUE(isAsleep(sim, "idler"));
    sim.apply(SetTeam{"Player", "enemies"});
    sim.apply(Teleport{"Player", Vec3{70, 0, 0}});
    sim.run(2);
    EXPECT_GT(sim.at("Guard").z, 1);
    EXPECT_FALSE(isAsleep(sim, "idler"));
}

TEST(DormancySystem, ASleeperIsStillNearbyWhereverItIsPut) {
    ScriptSim sim;
    sim.addScripted("dozer", {80, 0, 0}, dozer);
    sim.addScripted("seer", {30, 0, 0}, "brain.perception_range = 8 function brain.think(ctx) print(#ctx.nearby) end");
    sim.step(3);
    sim.apply(Teleport{"dozer", Vec3{36, 0, 0}});
    sim.step(3);
    EXPECT_TRUE(isAsleep(sim, "dozer"));
    sim.apply(Despawn{"dozer"});
    sim.step(3);
    EXPECT_THAT(sim.takeLog(), ElementsAre("0", "1", "0"));
}

TEST(Scheduler, WakesTheEarliestDueFirstUpToItsLimit) {
    ScriptSim sim;
    sim.configure(R"("maxBrainsPerLoop": 2, "minTickMilliseconds": 1)");
    for (const char* id : {"a", "b", "c", "d", "e"})
        sim.addScripted(id, {static_cast<float>(id[0] - 'a' + 2), 0, 0},
                        "function brain.think() print(brain.id) return 1 end");
    std::string order;
    for (int step = 0; step < 5; ++step) {
        sim.step();
        EXPECT_EQ(sim.world.stats().thinks, 2);
        for (const std::string& each : sim.takeLog()) order += each;
    }
    EXPECT_EQ(order, "abcdeabcda"); // Ties go by id.
}

TEST(Scheduler, DeliversEventsInOrderBeforeADueThink) {
    ScriptSim sim;
    sim.configure(R"("maxEventsPerBrainWake": 2)");
    sim.addScripted(
        "ear", {2, 0, 0},
        "function brain.on_speech_heard(_, _, e) print(e.text) end function brain.think() print('think') end");
    sim.step(3);
    for (const char* text : {"1", "2", "3"}) sim.world.send(Say{"Player", text});
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("think", "1", "2", "think"));
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("3"));
}

TEST(Mailbox, WhenFullDropsTheOldestOfTheLowestPriority) {
    ScriptSim sim;
    sim.configure(R"("maxEventsPerBrainWake": 3, "maxMailboxEvents": 3)");
    sim.addScripted("ear", {2, 0, 0},
                    "function brain.on_speech_heard(_, _, e) print(e.text) end "
                    "function brain.on_damage(_, _, e) print(e.amount) end");
    sim.step();
    for (const Command& each : std::vector<Command>{Damage{"ear", 1}, Say{"Player", "a"}, Say{"Player", "b"},
                                                    Damage{"ear", 2}, Say{"Player", "c"}})
        sim.world.send(each);
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("1", "2", "c"));
    for (const Command& each :
         std::vector<Command>{Damage{"ear", 1}, Damage{"ear", 2}, Damage{"ear", 3}, Say{"Player", "d"}})
        sim.world.send(each);
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("1", "2", "3"));
}

TEST(Mailbox, OneMobilesMovesCoalesce) {
    ScriptSim sim;
    sim.addScripted("eye", {0, 0, 2}, R"(
        function brain.on_activate() error("to keep it from its mail for a second") end
        function brain.on_mobile_moved(_, _, e) print(e.from_position.x, e.to_position.x) end)");
    for (const float x : {0.F, 1.F, 2.F, 3.F}) {
        sim.apply(Teleport{"Player", Vec3{x, 0, 0}});
        sim.step();
    }
    sim.run(1);
    EXPECT_THAT(sim.takeLog(), ElementsAre("0 3"));
}

/// Returns a world in which 4,500 brains wake together, and think once a second.
ScriptSim crowdOfScripts() {
    ScriptSim sim({}, {.size = Vec3{300, 0, 300}});
    sim.configure(R"("maxBrainsPerLoop": 100000)");
    sim.define("slow", "function brain.think() return 1000 end");
    sim.add("Crowd", {}, R"({"component": "spawner", "count": 4500,
                             "components": [{"component": "brain", "script": "slow", "sleeps": false}]})");
    return sim;
}

TEST(Scheduler, SpreadsOutALargeCrowdThatWakesTogetherAndKeepsItsRate) {
    ScriptSim sim = crowdOfScripts();
    sim.hz = 10;
    std::size_t thinks = 0;
    for (int step = 0; step < 30; ++step) {
        sim.step();
        EXPECT_LE(sim.world.stats().thinks, 2'000) << step;
        thinks += sim.world.stats().thinks;
    }
    EXPECT_EQ(thinks, 3 * 4'500);
}

} // namespace
} // namespace wits
