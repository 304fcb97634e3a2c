#include "daily_life/village.hpp"

namespace wits {
namespace {

/// Four villagers, each spawned beside a bed, who share a workbench that is nearest to the first bed.
Sim household(const std::string& start, const std::string& keys = {}) {
    Sim sim = Sim::of(villageNodes(start));
    sim.add("Bench", {-5, 0, 12}, objectWith("workbench", R"("slots": 4, "pose": "saw")"));
    for (int index = 0; index < 4; ++index) {
        const auto x = static_cast<float>(3 * index);
        sim.add(fmt::format("Bed{}", index), {x, 0, 0}, objectWith("bed"));
        sim.add(fmt::format("V{}", index), {x, 0, 1}, villagerWith(workAndBed, keys));
    }
    return sim;
}

TEST(Schedule, VillagersSetOffAtDifferentTimesAndKeepToTheirOwnBeds) {
    Sim sim = household("08:00");
    sim.run(2 * 240 - 10);
    std::set<double> departures;
    for (int index = 0; index < 4; ++index) {
        const std::string name = fmt::format("V{}", index);
        const std::string bed = fmt::format("Bed{}", index);
        EXPECT_THAT(objectsUsedBy(sim, name), ElementsAre("Bench", bed, "Bench", bed));
        EXPECT_TRUE(sim.all(EventType::useEnded, name).at(0).event.completed());
        EXPECT_NEAR(sim.firstTime(EventType::useEnded, name), 141.3, 1.3);
        EXPECT_EQ(sim.state(name), "bed");
        departures.insert(sim.firstTime(EventType::useEnded, name));
    }
    EXPECT_GE(departures.size(), 3);
    EXPECT_THAT(shownOf(sim, "V1"),
                testing::IsSupersetOf({"now: 22:00 bed", "next: 08:00 workbench", "usual bed: Bed1, slot 1"}));
}

TEST(Schedule, NobodyTakesAnothersBedUntilItsOwnerIsGone) {
    Sim sim = household("23:00");
    sim.run(5);
    sim.apply(SetActive{"V0", false});
    sim.add("Guest", {0, 0, -2}, villagerWith(workAndBed));
    sim.run(15);
    EXPECT_THAT(objectsUsedBy(sim, "Guest"), IsEmpty());
    EXPECT_EQ(sim.state("Guest"), "idle");
    sim.apply(Despawn{"V0"});
    sim.run(15);
    EXPECT_THAT(objectsUsedBy(sim, "Guest"), ElementsAre("Bed0"));
}

TEST(Schedule, AUseWithALengthRepeats) {
    Sim sim = Sim::of(villageNodes("09:00"));
    sim.add(
        "Bench", {0, 0, 1},
        objectWith("workbench", R"("seconds": 2, "commands": [{"do": "say", "entity": "$user", "text": "One more"}])"));
    sim.add("V", {}, villagerWith(workAndBed));
    sim.run(12);
    EXPECT_EQ(sim.count(EventType::said), 5);
}

TEST(Schedule, AnEntryWalksARouteOrRunsATreeUntilTheNext) {
    Sim sim = Sim::of(villageNodes("08:30"));
    sim.apply(Define{"pray", json(R"({"root": {"kind": "ai.sequence", "children": [
        {"kind": "ai.move-to", "params": {"target": {"point": [0, 0, -90]}}}, {"kind": "ai.schedule"}]}})")});
    sim.add("V", {}, villagerWith(R"("schedule": [{"at": 12, "tree": "pray", "label": "pilgrim"},
        {"at": 8, "route": [[5, 0, 0], [5, 0, 5]]}, {"at": 14, "use": "bed"}])"));
    sim.add("Bed", {}, objectWith("bed"));
    sim.run(34);
    EXPECT_EQ(sim.state("V"), "route");
    EXPECT_GT(sim.count(EventType::arrived), 5);
    sim.run(18);
    EXPECT_EQ(sim.state("V"), "pilgrim");
    EXPECT_LT(sim.at("V").z, -25);
    sim.run(45);
    EXPECT_THAT(objectsUsedBy(sim, "V"), ElementsAre("Bed"));
}

TEST(Schedule, AVillagerStaysInShelterBetweenShotsThatFootstepsFollow) {
    Sim sim = Sim::of(villageNodes("08:30"));
    sim.add("Bench", {}, objectWith("workbench"));
    sim.add("Hut", {3, 0, 0}, objectWith("shelter"));
    sim.add("V", {0, 0, 1}, villagerWith(workAndBed));
    sim.addWall("Wall", {0, 1.5F, 4}, {12, 1.5F, 0.2F});
    sim.add("Player", {-9, 0, 5}, R"({"component": "player"})");
    sim.run(5);
    sim.apply(Walk{"Player", {9, 0, 5}, 4.5F});
    for (int shot = 0; shot < 4; ++shot) {
        sim.apply(Shoot{"Player", Vec3{0, 1, 20}});
        sim.run(1);
        EXPECT_EQ(sim.state("V"), "shelter");
    }
    sim.run(30);
    EXPECT_THAT(objectsUsedBy(sim, "V"), ElementsAre("Bench", "Hut", "Bench"));
}

TEST(Schedule, AVillagerOnTheGuardsTeamFleesFromPlayersAndNotFromGuards) {
    Sim sim;
    sim.add("Guard", {0, 0, 5}, R"({"component": "brain", "preset": "dummy", "team": "enemies"})");
    sim.add("V", {}, R"({"component": "brain", "preset": "villager", "team": "enemies"})");
    sim.run(2);
    EXPECT_THAT(sim.statesEntered("V"), testing::Not(Contains("hide")));
    sim.add("Player", sim.at("V") + Vec3{0, 0, 3}, R"({"component": "player"})");
    EXPECT_TRUE(sim.runUntil(3, [&] { return sim.state("V") == "hide"; }));
}

TEST(Schedule, AMonsterSendsVillagersToAShelterThatIsNotBehindItAndTheyResume) {
    Sim sim = Sim::of(villageNodes("08:30"));
    sim.add("Bench", {}, objectWith("workbench"));
    sim.add("Near", {14, 0, 0}, objectWith("shelter"));
    sim.add("Far", {-25, 0, 0}, objectWith("shelter"));
    sim.add("V", {0, 0, 1}, villagerWith(workAndBed));
    sim.run(5);
    sim.add("Monster", {4.5F, 0, 0}, R"({"component": "brain", "preset": "dummy", "team": "enemies"})");
    sim.run(12);
    EXPECT_EQ(sim.state("V"), "shelter");
    sim.apply(Despawn{"Monster"});
    sim.run(45);
    EXPECT_THAT(objectsUsedBy(sim, "V"), ElementsAre("Bench", "Far", "Bench"));
}

TEST(Schedule, AGuardFollowsOneInsteadOfItsPatrolAndGoesBackToItAfterAFight) {
    Sim sim = Sim::of(villageNodes("22:30"));
    sim.add("Bed", {0, 0, 8}, objectWith("bed"));
    sim.add("Guard", {}, fmt::format(R"({{"component": "brain", "settings": {{{}}}}})", workAndBed));
    sim.run(8);
    sim.add("Thief", {0, 0, 13}, R"({"component": "player"}, {"component": "health", "max": 10, "death": "remove"})");
    sim.run(30);
    EXPECT_EQ(sim.count(EventType::died, {}), 1);
    EXPECT_THAT(objectsUsedBy(sim, "Guard"), ElementsAre("Bed", "Bed"));
}

TEST(Schedule, ASkipPutsEveryoneInPlaceButAGameThatOwnsTheClockMakesThemWalk) {
    Sim sim = household("09:00");
    sim.run(20);
    sim.apply(SetClock{22, Duration{}});
    for (int index = 0; index < 4; ++index)
        EXPECT_LT(groundDistance(sim.at(fmt::format("V{}", index)), sim.at(fmt::format("Bed{}", index))), 0.2);
    sim.run(2);
    EXPECT_THAT(objectsUsedBy(sim, "V3"), ElementsAre("Bench", "Bed3"));

    sim.apply(SetClock{7.9});
    Vec3 last = sim.at("V3");
    sim.run(40, [&] {
        const double jitter = sim.world.steps() % 2 == 0 ? 0.02 : 0;
        sim.world.send(SetClock{7.9 + (sim.now() - 22) / 60 + jitter});
        EXPECT_LT(groundDistance(std::exchange(last, sim.at("V3")), sim.at("V3")), 0.2);
    });
    EXPECT_THAT(objectsUsedBy(sim, "V3"), ElementsAre("Bench", "Bed3", "Bed3", "Bench"));
}

TEST(Schedule, ASleepingTownDoesNotThinkAndIsInPlaceOnWaking) {
    Sim sim = household("21:00", R"("sleeps": true)");
    sim.add("Player", {90, 0, 90}, R"({"component": "player"})");
    sim.run(30, [&] { EXPECT_EQ(sim.world.stats().thinks, 0); });
    sim.apply(Teleport{"Player", Vec3{5, 0, -6}});
    sim.run(1);
    for (int index = 0; index < 4; ++index)
        EXPECT_THAT(objectsUsedBy(sim, fmt::format("V{}", index)), ElementsAre(fmt::format("Bed{}", index)));
}

TEST(Schedule, ASleeperWhosePlaceIsNearAPlayerWalksIntoView) {
    Sim sim = Sim::of(villageNodes("07:00"));
    sim.add("Bed", {-60, 0, 0}, objectWith("bed"));
    sim.add("Bench", {0, 0, 0}, objectWith("workbench"));
    sim.add("Player", {3, 0, 3}, R"({"component": "player"})");
    const Entity villager = sim.add("V", {-60, 0, 1}, villagerWith(workAndBed, R"("sleeps": true)"));
    sim.run(9);
    EXPECT_TRUE(sim.world.bearing(villager).asleep);
    Vec3 last = sim.at("V");
    sim.run(55, [&] { EXPECT_LT(groundDistance(std::exchange(last, sim.at("V")), sim.at("V")), 0.2); });
    EXPECT_THAT(objectsUsedBy(sim, "V"), Contains("Bench"));
}

TEST(Schedule, CheckWarnsOfAMisspeltTagAndOfABrainThatIgnoresIt) {
    const Scratch folder;
    const std::string nodes =
        fmt::format(R"({{"components": [{}]}}, {{"name": "V", "components": [{}]}})", objectWith("workbenches"),
                    villagerWith(std::string(workAndBed) + R"(, "brain": "brawl")"));
    const std::string warnings =
        checkPath(folder.write("a.scene.json", fmt::format(R"({{"nodes": [{}]}})", villageNodes("08:00", nodes))))
            .text();
    EXPECT_THAT(warnings, HasSubstr("ignores its schedule"));
    EXPECT_THAT(warnings,
                HasSubstr(R"(no smart object has the tag "workbench" of its schedule; did you mean "workbenches"?)"));
}

TEST(Town, ResumesExactlyFromAnyStep) {
    const auto make = [] {
        Sim sim(loadScene(sourcePath("examples/town/town.scene.json")));
        sim.apply(SetClock{11.5, Duration::seconds(120)});
        sim.hz = 10;
        return sim;
    };
    expectResumesExactly(make, 100, 8);
}

} // namespace
} // namespace wits
