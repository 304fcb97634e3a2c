#include "play.hpp"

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
    Play play;
    const std::vector<std::pair<Vec3, bool>> places{{{31, 0, 31}, false},   {{32, 0, 0}, true},  {{0, 0, 32}, true},
                                                    {{-16, 0, -16}, false}, {{-17, 0, 0}, true}, {{0, 0, -17}, true}};
    for (std::size_t index = 0; index < places.size(); ++index)
        play.cast("n" + std::to_string(index), places[index].first, dozer);
    play.step();
    for (std::size_t index = 0; index < places.size(); ++index) {
        EXPECT_EQ(isAsleep(play, "n" + std::to_string(index)), places[index].second) << index;
        EXPECT_EQ(play.key("n" + std::to_string(index), "thought").isNumeric(), !places[index].second) << index;
    }
}

TEST(DormancySystem, ComesAfterTheGraceAndKeepsState) {
    Play play;
    play.configure(R"("sectorIdleGraceSeconds": 2)");
    play.cast("dozer", {2, 0, 0}, dozer);
    play.step();
    play.apply(Teleport{"Player", Vec3{90, 0, 90}});
    play.run(1.9);
    EXPECT_THAT(play.heard(), ElementsAre("activate 1"));
    play.run(3);
    EXPECT_THAT(play.heard(), ElementsAre("deactivate"));
    EXPECT_LT(play.key("dozer", "thought").number(), 2.1);
    play.apply(Teleport{"Player", Vec3{}});
    play.apply(Say{"Player", "unheard"});
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("activate 2"));
}

TEST(DormancySystem, DamageWakesASleeperAndItsActivationComesFirst) {
    Play play;
    play.configure(R"("sectorIdleGraceSeconds": 1)");
    play.cast("dozer", {80, 0, 0}, dozer);
    play.step(2);
    play.apply(Damage{"dozer", 1});
    play.run(2);
    EXPECT_THAT(play.heard(), ElementsAre("activate 1", "damage", "deactivate"));

    play.add("Fire", {80, 0, 0}, R"({"component": "hazard", "radius": 2, "damagePerSecond": 2, "lifetime": 0.4})");
    play.run(2);
    EXPECT_THAT(play.heard(), ElementsAre("activate 2", "damage", "deactivate"));
}

TEST(DormancySystem, AnyBrainMayOptInAndAFollowerStaysWithItsLeader) {
    Play play;
    play.add("Guard", {80, 0, 0}, R"({"component": "brain", "sleeps": true, "route": [[80, 0, 9], [80, 0, 0]]})");
    play.cast("restless", {-80, 0, 0}, dozer, R"("sleeps": false)");
    play.cast("follower", {0, 0, 80}, dozer, R"("leader": "restless")");
    play.cast("idler", {0, 0, -80}, dozer, R"("leader": "Guard")");
    play.run(1);
    EXPECT_EQ(play.at("Guard"), (Vec3{80, 0, 0}));
    EXPECT_FALSE(isAsleep(play, "follower"));
    EXPECT_TRUE(isAsleep(play, "idler"));
    play.apply(SetTeam{"Player", "enemies"});
    play.apply(Teleport{"Player", Vec3{70, 0, 0}});
    play.run(2);
    EXPECT_GT(play.at("Guard").z, 1);
    EXPECT_FALSE(isAsleep(play, "idler"));
}

TEST(DormancySystem, ASleeperIsStillNearbyWhereverItIsPut) {
    Play play;
    play.cast("dozer", {80, 0, 0}, dozer);
    play.cast("seer", {30, 0, 0}, "brain.perception_range = 8 function brain.think(ctx) print(#ctx.nearby) end");
    play.step(3);
    play.apply(Teleport{"dozer", Vec3{36, 0, 0}});
    play.step(3);
    EXPECT_TRUE(isAsleep(play, "dozer"));
    play.apply(Despawn{"dozer"});
    play.step(3);
    EXPECT_THAT(play.heard(), ElementsAre("0", "1", "0"));
}

TEST(Scheduler, WakesTheEarliestDueFirstUpToItsLimit) {
    Play play;
    play.configure(R"("maxBrainsPerLoop": 2, "minTickMilliseconds": 1)");
    for (const char* id : {"a", "b", "c", "d", "e"})
        play.cast(id, {static_cast<float>(id[0] - 'a' + 2), 0, 0},
                  "function brain.think() print(brain.id) return 1 end");
    std::string order;
    for (int step = 0; step < 5; ++step) {
        play.step();
        EXPECT_EQ(play.world.stats().thinks, 2);
        for (const std::string& each : play.heard()) order += each;
    }
    EXPECT_EQ(order, "abcdeabcda"); // Ties go by id.
}

TEST(Scheduler, DeliversEventsInOrderBeforeADueThink) {
    Play play;
    play.configure(R"("maxEventsPerBrainWake": 2)");
    play.cast("ear", {2, 0, 0},
              "function brain.on_speech_heard(_, _, e) print(e.text) end function brain.think() print('think') end");
    play.step(3);
    for (const char* text : {"1", "2", "3"}) play.world.send(Say{"Player", text});
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("think", "1", "2", "think"));
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("3"));
}

TEST(Mailbox, WhenFullDropsTheOldestOfTheLowestPriority) {
    Play play;
    play.configure(R"("maxEventsPerBrainWake": 3, "maxMailboxEvents": 3)");
    play.cast("ear", {2, 0, 0},
              "function brain.on_speech_heard(_, _, e) print(e.text) end "
              "function brain.on_damage(_, _, e) print(e.amount) end");
    play.step();
    for (const Command& each : std::vector<Command>{Damage{"ear", 1}, Say{"Player", "a"}, Say{"Player", "b"},
                                                    Damage{"ear", 2}, Say{"Player", "c"}})
        play.world.send(each);
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("1", "2", "c"));
    for (const Command& each :
         std::vector<Command>{Damage{"ear", 1}, Damage{"ear", 2}, Damage{"ear", 3}, Say{"Player", "d"}})
        play.world.send(each);
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("1", "2", "3"));
}

TEST(Mailbox, OneMobilesMovesCoalesce) {
    Play play;
    play.cast("eye", {0, 0, 2}, R"(
        function brain.on_activate() error("to keep it from its mail for a second") end
        function brain.on_mobile_moved(_, _, e) print(e.from_position.x, e.to_position.x) end)");
    for (const float x : {0.F, 1.F, 2.F, 3.F}) {
        play.apply(Teleport{"Player", Vec3{x, 0, 0}});
        play.step();
    }
    play.run(1);
    EXPECT_THAT(play.heard(), ElementsAre("0 3"));
}

} // namespace
} // namespace wits
