// What happens at a border. Unless a test says otherwise, the zone 0_0 is west of x = 0 and 1_0 is east of it, and each
// has a server of its own.
#include "cluster/nodes.hpp"
#include "cluster/test_cluster.hpp"

namespace wits {
namespace {

constexpr const char* twoZones = R"({"size": 64, "sleeps": false})";

std::unique_ptr<TestCluster> field(const std::string& nodes, const std::map<std::string, std::string>& files = {}) {
    auto cluster = std::make_unique<TestCluster>(twoZones, nodes + floorOf(128, 64), files);
    cluster->gather(2);
    cluster->run(1);
    return cluster;
}

/// Returns where a game sees an entity: in the latest message of bodies for the player Ann.
std::optional<Vec3> asAnnSees(const TestCluster& cluster, const std::string& name) {
    const auto last = std::ranges::find(cluster.published.rbegin(), cluster.published.rend(), "wits.v1.wits.bodies.Ann",
                                        &cluster::Message::subject);
    const Json view = json(last->data);
    for (const Json& body : view["bodies"].items()) {
        const std::span<const Json> at = body["position"].items();
        if (body["name"].text() == name)
            return Vec3{static_cast<float>(at[0].number()), 0, static_cast<float>(at[2].number())};
    }
    return std::nullopt;
}

TEST(Border, AGuardChasesAPlayerAcrossItAndKeepsItsTargetWithoutAJumpOrAPause) {
    for (const float lead : {6.F, 9.F, 12.F}) {
        const auto cluster = field(npcAt("Guard", {-30, 0, 0}, "guard", {}, east) + playerAt("Ann", {-60, 0, 30}));
        cluster->send("Ann", Teleport{"Ann", Vec3{lead - 30, 0, 0}});
        ASSERT_TRUE(cluster->runUntil(5, [&] { return cluster->bearing("Guard").state == Symbol("chase"); }));
        const Entity guard = cluster->worldOf("Guard").find("Guard");
        cluster->send("Ann", Walk{"Ann", {60, 0, 0}, 4});
        const auto watch = [&] { cluster->publish({"wits.v1.wits.watch", R"({"players": ["Ann"], "hz": 30})"}); };
        cluster->run(1, watch);
        Vec3 last = asAnnSees(*cluster, "Guard").value();
        int stillSteps = 0;
        while (last.x < 25) {
            watch();
            cluster->step();
            const Vec3 next = asAnnSees(*cluster, "Guard").value();
            ASSERT_LT(groundDistance(last, next), 0.5) << "at " << last.x;
            stillSteps = next.x > last.x ? 0 : stillSteps + 1;
            ASSERT_LT(stillSteps, std::abs(last.x) < 5 ? 2 : 60) << "at " << last.x;
            last = next;
        }
        EXPECT_THAT(cluster->zonesOf("Guard"), ElementsAre("1_0"));
        EXPECT_EQ(cluster->worldOf("Guard").find("Guard"), guard);
        EXPECT_EQ(cluster->events("entered", "Guard").size(), 1);
        EXPECT_EQ(cluster->events("targetChanged", "Guard").size(), 1) << "to Ann, and never away from her";
        for (const char* type : {"lost", "forgot"}) EXPECT_THAT(cluster->events(type, "Guard"), IsEmpty()) << type;
    }
}

TEST(Border, CharactersSeeHearAndShootAcrossIt) {
    const auto cluster = field(npcAt("Turret", {-6, 0, 0}, "turret", {}, east) +
                               npcAt("Listener", {-4, 0, 25}, "listener") + playerAt("Ann", {60, 0, -30}));
    cluster->send("Ann", Noise{{5, 0, 25}, "bottle"});
    cluster->send("Ann", Teleport{"Ann", Vec3{5, 0, 0}});
    ASSERT_TRUE(cluster->runUntil(6, [&] { return !cluster->events("damaged", "Ann").empty(); }));
    EXPECT_EQ(cluster->events("damaged", "Ann")[0]["zone"].text(), "1_0");
    EXPECT_EQ(cluster->events("damaged", "Ann")[0]["by"].text(), "Turret");
    EXPECT_EQ(cluster->events("heard", "Listener").at(0)["kind"].text(), "bottle");

    cluster->send("Ann", Shoot{"Ann", EntityRef("Turret"), 10'000});
    cluster->run(1);
    EXPECT_EQ(cluster->events("died", "Turret").size(), 1);
    World& eastern = cluster->zone("1_0")->world();
    EXPECT_TRUE(eastern.bearing(eastern.find("Turret")).dead);
    cluster->send("Turret", Despawn{"Turret"});
    EXPECT_TRUE(cluster->runUntil(1.5, [&] { return !eastern.find("Turret"); }));
}

TEST(Border, AlliesTellEachOtherWhatTheySeeAcrossIt) {
    const auto cluster =
        field(npcAt("Lookout", {-4, 0, 0}, "sentry", R"("settings": {"memory": {"share": 10}})", -east) +
              npcAt("Ally", {4, 0, 0}, "listener") + playerAt("Ann", {-60, 0, 30}));
    cluster->send("Ann", Teleport{"Ann", Vec3{-14, 0, 0}});
    const World& world = cluster->zone("1_0")->world();
    const auto isTold = [](const Spot& spot) { return spot.source == Symbol("told"); };
    EXPECT_TRUE(cluster->runUntil(3, [&] { return std::ranges::any_of(world.spots(world.find("Ally")), isTold); }));
}

TEST(Border, BodiesAvoidEachOtherAcrossIt) {
    const auto cluster = field(nodeAt("West", {-6, 0, 0}, R"({"component": "body"})") +
                               nodeAt("East", {6, 0, 0}, R"({"component": "body"})"));
    cluster->send("West", Walk{"West", {6, 0, 0}});
    cluster->send("East", Walk{"East", {-6, 0, 0}});
    float closest = INFINITY;
    cluster->run(12, [&] { closest = std::min(closest, groundDistance(cluster->at("West"), cluster->at("East"))); });
    EXPECT_THAT(closest, testing::AllOf(testing::Gt(0.7), testing::Lt(2)));
    EXPECT_LT(groundDistance(cluster->at("West"), {6, 0, 0}), 0.5);
    EXPECT_THAT(cluster->zonesOf("East"), ElementsAre("0_0"));
}

TEST(Border, ASquadCrossesTogether) {
    std::string nodes;
    for (const float x : {-4.F, -7.F, -10.F}) {
        nodes += npcAt(
            fmt::format("Soldier{}", x), {x, 0, x / 4}, "guard",
            fmt::format(R"("squad": "watch", "route": [[{0}, 0, {1}], [{2}, 0, {1}]])", x + 40, x / 4, x + 50), east);
    }
    const auto cluster = field(nodes);
    cluster->run(15, [&] {
        EXPECT_EQ(cluster->zonesOf("Soldier-4"), cluster->zonesOf("Soldier-10"));
        EXPECT_EQ(cluster->zonesOf("Soldier-7"), cluster->zonesOf("Soldier-10"));
    });
    EXPECT_THAT(cluster->zonesOf("Soldier-4"), ElementsAre("1_0"));
}

TEST(Border, AFightStaysInOneZoneWhileItIsNear) {
    const auto cluster = field(npcAt("Turret", {-5, 0, 0}, "turret", {}, east) + playerAt("Ann", {-1, 0, 0}));
    cluster->run(2);
    cluster->send("Ann", Walk{"Ann", {5, 0, 0}, 3});
    cluster->run(4);
    EXPECT_THAT(cluster->zonesOf("Ann"), ElementsAre("0_0"));
    cluster->send("Ann", Walk{"Ann", {12, 0, 0}, 3});
    cluster->run(4);
    EXPECT_THAT(cluster->zonesOf("Ann"), ElementsAre("1_0"));
}

TEST(Border, ADoorOpensForBothSidesWhicheverIsTold) {
    const auto cluster = field(nodeAt("Gate", {3, 1, 0}, R"({"component": "door", "halfExtents": [0.2, 1, 2]})"));
    const auto isOpenIn = [&](const char* zone) { return cluster->zone(zone)->world().clear({0, 1, 0}, {6, 1, 0}); };
    ASSERT_FALSE(isOpenIn("0_0") || isOpenIn("1_0"));
    EXPECT_TRUE(
        cluster->request("0_0", "commands", R"({"do": "setDoor", "entity": "Gate", "open": true})").find("tickets"));
    EXPECT_TRUE(cluster->runUntil(1, [&] { return isOpenIn("0_0") && isOpenIn("1_0"); }));
    EXPECT_EQ(cluster->events("doorChanged").size(), 1);
    cluster->send("Gate", Despawn{"Gate"});
    EXPECT_TRUE(cluster->runUntil(2, [&] { return !cluster->zone("0_0")->world().find("Gate"); }));
}

TEST(Border, ChangesToSceneryReachTheNeighbourFromAnyDistanceEvenIfItSleptMeanwhile) {
    const std::string box = R"({"component": "physics_body", "shape": {"halfExtents": [0.2, 1, 2]}})";
    TestCluster cluster(R"({"size": 64, "margin": 8})",
                        nodeAt("Gate", {-50, 1, 0}, R"({"component": "door", "halfExtents": [0.2, 1, 2]})") +
                            nodeAt("Crate", {-50, 1, 10}, box) + playerAt("Ann", {-60, 0, -20}) + floorOf(128, 64));
    cluster.gather(2);
    cluster.request("0_0", "commands",
                    R"([{"do": "setDoor", "entity": "Gate", "open": true}, {"do": "despawn", "entity": "Crate"},
        {"do": "spawn", "node": {"transform": {"position": [-50, 1, 20]}, "components": [)" +
                        box + "]}}]");
    cluster.run(15);
    ASSERT_EQ(cluster.zone("1_0"), nullptr);
    cluster.members.front().server->drain();
    cluster.run(3);
    cluster.send("Ann", Teleport{"Ann", Vec3{-5, 0, 0}});
    cluster.run(4);
    for (const char* zone : {"0_0", "1_0"}) {
        const auto isClearAt = [&](float z) { return cluster.zone(zone)->world().clear({-52, 1, z}, {-48, 1, z}); };
        EXPECT_THAT((std::array{isClearAt(0), isClearAt(10), isClearAt(20)}), ElementsAre(true, true, false)) << zone;
    }
    EXPECT_THAT(cluster.events("rejected"), IsEmpty());
}

TEST(Border, ACommandForACharacterWhoseServerIsDownIsRejected) {
    const auto cluster = field(playerAt("Ann", {5, 0, 0}));
    cluster->members.remove_if([](const TestCluster::Member& each) { return each.server->zones().contains(1); });
    cluster->run(1);
    cluster->request("0_0", "commands", R"({"do": "damage", "entity": "Ann", "amount": 5})");
    EXPECT_EQ(cluster->events("rejected").at(0)["message"].text(), "its zone 1_0 does not answer");
}

TEST(Border, AScriptKeepsItsStateAndItsDurableMemory) {
    const auto cluster =
        field(nodeAt("Scribe", {-3, 0, 0}, R"({"component": "brain", "script": "scribe", "sleeps": false})"),
              {{"scripts/brains/scribe.lua",
                R"(local brain = {id = "scribe", default_tick_ms = 500, perception_range = 0, hearing_range = 0}
        function brain.think(_, state)
            state.n = (state.n or 0) + 1
            memory.set("n", (memory.get("n") or 100) + 1)
            ai.say(state.n .. " " .. memory.get("n"))
        end
        return brain)"}});
    for (const float x : {20.F, -20.F, 20.F}) {
        cluster->send("Scribe", Teleport{"Scribe", Vec3{x, 0, 0}});
        cluster->run(2);
    }
    const std::vector<Json> lines = cluster->events("said");
    ASSERT_GT(lines.size(), 10);
    for (std::size_t index = 0; index < lines.size(); ++index)
        EXPECT_EQ(lines[index]["text"].text(), fmt::format("{} {}", index + 1, index + 101));
    EXPECT_EQ(cluster->events("entered").size(), 3);
}

TEST(Border, ATimelineIsAppliedOnceAndAFarTeleportArrives) {
    TestCluster cluster(R"({"size": 16, "sleeps": false})",
                        nodeAt("Rock", {-30, 0, -30}, R"({"component": "body"})") +
                            R"({"components": [{"component": "timeline", "commands": [
            {"at": 1, "do": "spawn", "node": {"name": "Late", "transform": {"position": [1, 0, 1]}, "components": [{"component": "body"}]}},
            {"at": 2, "do": "say", "entity": "Late", "text": "Hello"},
            {"at": 2, "do": "teleport", "entity": "Rock", "to": [30, 0, 10]}]}]},)" +
                            floorOf(64, 64));
    cluster.gather(2);
    cluster.run(4);
    EXPECT_THAT(cluster.zonesOf("Late"), ElementsAre("2_2"));
    EXPECT_THAT(cluster.zonesOf("Rock"), ElementsAre("3_2"));
    EXPECT_EQ(cluster.events("said").size(), 1);
    EXPECT_THAT(cluster.events("rejected"), IsEmpty());
}

TEST(Border, ACharacterWaitsForADefinitionThatItsNewZoneLacks) {
    const auto cluster = field("");
    const std::string define = R"({"do": "definePreset", "name": "ghoul", "settings": {"base": "dummy"}})";
    cluster->request("0_0", "commands", "[" + define + R"(, {"do": "spawn", "node": {"name": "Ghoul",
        "transform": {"position": [20, 0, 0]}, "components": [{"component": "brain", "preset": "ghoul"}]}}])");
    cluster->run(5);
    EXPECT_THAT(cluster->zonesOf("Ghoul"), IsEmpty());
    EXPECT_EQ(cluster->totalCharacters(), 1);
    EXPECT_THAT(std::string(cluster->logged("zoneProblem").at(0)["message"].text()), HasSubstr("ghoul"));
    for (TestCluster::Member& member : cluster->members) member.server->drain();
    cluster->run(1);
    cluster->gather(1);
    cluster->request("1_0", "commands", define);
    cluster->run(2);
    EXPECT_THAT(cluster->zonesOf("Ghoul"), ElementsAre("1_0"));
}

/// The two scenes lie 500 km from the world's origin, and overlap around the portal.
constexpr const char* townAndMine = R"({"sleeps": false,
    "scenes": [{"name": "town", "scene": "main.scene.json", "origin": {"x": 500000}},
               {"name": "mine", "scene": "mine.scene.json", "origin": [500040, 0, 8]}],
    "portals": [{"from": "town", "to": "mine", "position": [20, 0, 0], "yaw": 1.5708, "width": 6}]})";

TEST(Portal, AGuardChasesAPlayerIntoAnotherSceneAndWalksHomeAfterwards) {
    TestCluster cluster(
        townAndMine,
        npcAt("Guard", {-10, 0, 0}, "watch", {}, east) + playerAt("Ann", {0, 0, 0}) +
            R"({"components": [{"component": "presets", "definitions": {"watch": {"base": "guard"}}}]},)" +
            floorOf(64, 64),
        {{"mine.scene.json", R"({"nodes": [)" + npcAt("Guard", {25, 0, 25}, "dummy") + floorOf(64, 64) + "]}"}});
    cluster.gather(2);
    const Entity guard = cluster.zone("town")->world().find("Guard");
    const auto isIn = [&](const char* zone) { return cluster.zone(zone)->simulates(guard); };
    cluster.run(1);
    // The game keeps sending poses in the town's coordinates to the town, which passes them on.
    for (int step = 0; step <= 225; ++step) {
        cluster.zone("town")->world().send(SetPose{"Ann", Vec3{static_cast<float>(step) * 4 / 30, 0, 0}});
        cluster.step();
    }
    EXPECT_THAT(cluster.zonesOf("Ann"), ElementsAre("mine"));
    EXPECT_LT(groundDistance(cluster.at("Ann"), {-10, 0, -8}), 1);
    cluster.send("Ann", Walk{"Ann", {0, 0, -8}, 3});
    const auto isHitInTheMine = [&] {
        return isIn("mine") && cluster.events("damaged", "Ann").back()["zone"].text() == "mine";
    };
    ASSERT_TRUE(cluster.runUntil(10, [&] { return !cluster.events("damaged", "Ann").empty() && isHitInTheMine(); }));
    EXPECT_THAT(cluster.events("lost"), IsEmpty());
    EXPECT_THAT(std::string(cluster.zone("mine")->world().name(guard)), testing::StartsWith("Guard@"));

    cluster.send("Ann", Despawn{"Ann"});
    const World& town = cluster.zone("town")->world();
    EXPECT_TRUE(cluster.runUntil(
        90, [&] { return isIn("town") && groundDistance(town.body(guard)->position, {-10, 0, 0}) < 1; }));
    EXPECT_EQ(town.name(guard), "Guard");
}

TEST(Portal, ADashPassesItAndARespawnLeadsBackToTheHomeScene) {
    TestCluster cluster(
        std::string(townAndMine).insert(1, R"("size": 32, "margin": 16, )"),
        nodeAt("Ann", {-25, 0, -25},
               R"({"component": "player"}, {"component": "health", "death": "respawn", "respawnAfter": 1})") +
            floorOf(64, 64),
        {{"mine.scene.json", R"({"nodes": [)" + floorOf(64, 64) + "]}"}});
    cluster.gather(2);
    for (const Vec3 to : {Vec3{19, 0, 1}, Vec3{28, 0, 1}, Vec3{20, 0, 20}}) {
        cluster.send("Ann", Teleport{"Ann", to});
        cluster.run(2);
    }
    ASSERT_THAT(cluster.zonesOf("Ann"), ElementsAre("mine_1_1"));
    cluster.send("Ann", Damage{"Ann", 1'000});
    cluster.run(4);
    EXPECT_THAT(cluster.zonesOf("Ann"), ElementsAre("town_0_0"));
    EXPECT_LT(groundDistance(cluster.at("Ann"), {-25, 0, -25}), 0.1);
}

} // namespace
} // namespace wits
