// Leases, checkpoints, transfers, balancing and sleep, on a simulated broker. processes_test.js uses a real one.
#include "cluster/nodes.hpp"
#include "cluster/test_cluster.hpp"

namespace wits {
namespace {

constexpr int walkers = 24;

/// Four zones of 12 m, whose borders the walkers cross all the time.
std::unique_ptr<TestCluster> busyCluster(int servers) {
    auto cluster =
        std::make_unique<TestCluster>(R"({"size": 12, "margin": 4, "sleeps": false})",
                                      nodeAt("Walker", {},
                                             fmt::format(R"({{"component": "spawner", "count": {}, "routeStops": 4,
            "components": [{{"component": "patrol", "speed": 4}}]}})",
                                                         walkers)) +
                                          floorOf(24, 24));
    cluster->gather(servers);
    return cluster;
}

/// Returns the walkers that more than one zone simulates.
Texts duplicates(const TestCluster& cluster) {
    Texts found;
    for (int number = 1; number <= walkers; ++number) {
        if (const std::string name = fmt::format("Walker#{}", number); cluster.zonesOf(name).size() > 1)
            found.push_back(name);
    }
    return found;
}

/// Runs until every walker has been seen in exactly one zone.
void expectEveryWalkerOnce(TestCluster& cluster) {
    std::set<int> unseen;
    for (int number = 1; number <= walkers; ++number) unseen.insert(number);
    EXPECT_TRUE(cluster.runUntil(2, [&] {
        EXPECT_THAT(duplicates(cluster), IsEmpty());
        std::erase_if(unseen, [&](int number) { return !cluster.zonesOf(fmt::format("Walker#{}", number)).empty(); });
        return unseen.empty();
    })) << testing::PrintToString(unseen);
    EXPECT_EQ(cluster.totalCharacters(), walkers);
}

void injectFault(TestCluster& cluster) {
    TestCluster::Member& victim =
        *std::next(cluster.members.begin(), cluster.random.below(static_cast<std::uint32_t>(cluster.members.size())));
    const double seconds = cluster.random.between(0.2F, 7);
    const std::uint32_t kind = cluster.random.below(6);
    if (kind == 0) { // It dies between two writes, such as those of a checkpoint and its lease.
        cluster.beforeWrite = [&, left = cluster.random.below(30)](const TestCluster::Member& writer) mutable {
            if (&writer == &victim && left-- == 0) victim.cutOff = true;
        };
        cluster.runUntil(20, [&] { return victim.cutOff; });
        cluster.beforeWrite = {};
        cluster.kill(victim);
    } else if (kind == 1) {
        victim.server->drain();
    } else {
        bool& fault = kind == 2 ? cluster.brokerIsDown : (kind == 3 ? victim.cutOff : victim.stopped);
        fault = true;
        cluster.run(seconds);
        fault = false;
    }
    if (kind <= 1) cluster.start();
}

TEST(Servers, NoCharacterIsLostOrDuplicatedByAnyFault) {
    for (const std::uint64_t seed : {1, 2, 3}) {
        const auto cluster = busyCluster(3);
        cluster->random = Random(seed);
        for (int fault = 0; fault < 20; ++fault) {
            SCOPED_TRACE(fmt::format("seed {}, fault {}", seed, fault));
            cluster->loss = 0.03F;
            injectFault(*cluster);
            cluster->run(cluster->random.between(0.2F, 2));
            if (fault % 2 == 0) continue; // The next fault comes before the cluster has recovered.
            cluster->loss = 0;
            cluster->run(5);
            ASSERT_TRUE(cluster->runUntil(5, [&] { return cluster->isSettled(); }));
            cluster->run(1);
            expectEveryWalkerOnce(*cluster);
            ASSERT_FALSE(HasFailure());
            cluster->published.clear();
        }
        EXPECT_THAT(cluster->logged("leaseLost"), Not(IsEmpty()));
        EXPECT_THAT(cluster->logged("zoneFailed"), IsEmpty());
    }
}

TEST(Servers, ADeadServersZonesResumeSoonFromARecentState) {
    const auto cluster = busyCluster(2);
    cluster->run(8);
    std::map<std::string, double> times;
    for (const auto& [id, held] : cluster->members.front().server->zones())
        times[cluster->project->layout()[id].name] = held->report().time;
    ASSERT_EQ(times.size(), 2);
    cluster->kill(cluster->members.front());
    cluster->log.clear();
    ASSERT_TRUE(cluster->runUntil(5, [&] { return cluster->logged("loaded").size() == 2; }));
    for (const Json& line : cluster->logged("loaded"))
        EXPECT_NEAR(line["t"].number(), times.at(std::string(line["zone"].text())) - 2.1, 2.1);
    expectEveryWalkerOnce(*cluster);
}

TEST(Servers, AZoneWaitsRatherThanRunMoreThanFiveSecondsPastItsCheckpoint) {
    const auto cluster = busyCluster(1);
    cluster->run(4);
    cluster->uploadsFail = true;
    const double before = cluster->zone("0_0")->world().now().inSeconds();
    cluster->run(20);
    const double paused = cluster->zone("0_0")->world().now().inSeconds();
    EXPECT_NEAR(paused - before, 3, 2);
    cluster->uploadsFail = false;
    cluster->run(10);
    EXPECT_GT(cluster->zone("0_0")->world().now().inSeconds() - paused, 9.5);
}

TEST(Servers, TheBrokerRefusesEveryWriteOfAServerThatHasLostItsLease) {
    const auto cluster = busyCluster(1);
    cluster->kill(cluster->members.front());
    cluster->run(5);
    const zones::Layout& layout = cluster->project->layout();
    cluster::ZoneStore old(cluster->storage, layout, 0, "old");
    const cluster::Lease lease = old.claim().lease;
    cluster::ZoneStore next(cluster->storage, layout, 0, "next");
    EXPECT_EQ(next.claim().lease.token, lease.token + 1);

    const auto records = [&] {
        return cluster->storage.all(cluster::Stream::transfers, ">").size() +
               cluster->storage.all(cluster::Stream::leases, ">").back().sequence;
    };
    const std::uint64_t before = records();
    EXPECT_THROW(old.send(1, 1, "anyone"), cluster::LeaseLost);
    EXPECT_THROW(old.commit(lease, {}), cluster::LeaseLost);
    EXPECT_THROW(old.confirm(), cluster::LeaseLost);
    EXPECT_THROW(old.release(), cluster::LeaseLost);
    EXPECT_EQ(records(), before);
}

TEST(Servers, OneThatWasStoppedPublishesNothingForTheZonesThatItHasLost) {
    const auto cluster = busyCluster(2);
    TestCluster::Member& paused = cluster->members.front();
    paused.stopped = true;
    cluster->run(7);
    cluster->published.clear();
    paused.stopped = false;
    cluster->run(3);
    EXPECT_EQ(cluster->logged("leaseLost").size(), 2);
    std::map<std::string, std::set<std::int64_t>> tokens;
    for (const Json& batch : cluster->publishedJson())
        tokens[std::string(batch["zone"].text())].insert(batch["token"].integer());
    ASSERT_EQ(tokens.size(), 4);
    for (const auto& [zone, seen] : tokens) EXPECT_EQ(seen.size(), 1) << zone;
}

TEST(Servers, AnOutageOfTheBrokerMovesNoZoneAndRollsNothingBack) {
    const auto cluster = busyCluster(3);
    cluster->run(20);
    cluster->log.clear();
    cluster->brokerIsDown = true;
    cluster->run(15);
    EXPECT_EQ(cluster->members.front().server->healthProblem(), "the broker does not answer");
    cluster->brokerIsDown = false;
    cluster->run(5);
    EXPECT_THAT(cluster->logged("loaded"), IsEmpty());
    expectEveryWalkerOnce(*cluster);
}

TEST(Servers, ADrainLosesNoTimeAndStorageDoesNotGrow) {
    const auto cluster = busyCluster(2);
    cluster->run(60);
    const std::size_t sent = cluster->events("entered").size();
    EXPECT_GT(sent, 200);
    EXPECT_LT(cluster->storage.all(cluster::Stream::transfers, ">").size(), sent / 3);
    const double before = cluster->zone("0_0")->world().now().inSeconds();
    for (TestCluster::Member& member : cluster->members) member.server->drain();
    ASSERT_TRUE(cluster->runUntil(1, [&] { return cluster->members.empty(); }));
    EXPECT_THAT(cluster->status()["servers"].items(), IsEmpty());
    EXPECT_EQ(cluster->totalCharacters(), walkers);
    EXPECT_EQ(cluster->objects.size(), 4);
    cluster->gather(1);
    EXPECT_NEAR(cluster->zone("0_0")->world().now().inSeconds(), before, 0.2);
    expectEveryWalkerOnce(*cluster);
}

TEST(Servers, ADamagedCheckpointStopsOnlyItsOwnZone) {
    const auto cluster = busyCluster(1);
    cluster->members.front().server->drain();
    cluster->run(1);
    cluster->storage.putObject(*cluster->objects.begin(), std::array{Bytes(100)});
    const TestCluster::Member& next = cluster->start();
    cluster->run(8);
    EXPECT_EQ(next.server->healthProblem(), "a zone has failed");
    EXPECT_EQ(cluster->status()["zones"].items()[0]["state"].text(), "failed");
    EXPECT_EQ(cluster->status()["zones"].items()[1]["state"].text(), "awake");
    EXPECT_EQ(cluster->totalCharacters(), walkers);
}

TEST(Servers, AnIdIsNotGivenAgainAfterARollback) {
    const auto cluster = busyCluster(1);
    std::set<Entity> ids;
    for (const char* name : {"First", "Second", "Third"}) {
        cluster->run(0.5);
        ids.insert(cluster->zone("0_0")->world().send(Spawn{{name, {{6, 0, 6}}, {component::Body{}}}}).entity);
        cluster->run(0.5);
        cluster->kill(cluster->members.front());
        cluster->gather(1);
    }
    cluster->run(1);
    EXPECT_EQ(ids.size(), 3);
    EXPECT_EQ(cluster->totalCharacters(), walkers + 3);
}

TEST(Placement, EvensOutTheMeasuredLoadAndThenLeavesItAlone) {
    const std::vector<double> loads{0.4, 0.3, 0.2, 0.1, 0.1, 0.05, 0.05, 0};
    std::vector<cluster::Heartbeat> servers{{"a"}, {"b"}, {"c"}};
    const auto give = [&](cluster::Heartbeat& server, zones::ZoneId id) {
        server.zones.push_back(
            {.zone = static_cast<int>(id), .state = cluster::ZoneReport::State::awake, .load = loads[id]});
    };
    std::vector<cluster::Placement> placements;
    placements.reserve(servers.size());
    for (const cluster::Heartbeat& server : servers) placements.emplace_back(8, server.name);
    for (zones::ZoneId id = 0; id < loads.size(); ++id) give(servers[0], id);
    int lastMove = 0;
    for (int round = 0; round < 20; ++round) {
        const std::vector<cluster::Heartbeat> seen = servers;
        for (std::size_t index = 0; index < servers.size(); ++index) {
            for (const zones::ZoneId id : placements[index].zonesToClaim(seen, Duration::seconds(round)))
                give(servers[index], id);
            for (const zones::ZoneId id : placements[index].zonesToRelease(seen)) {
                std::erase_if(servers[index].zones, [&](const auto& each) { return std::cmp_equal(each.zone, id); });
                lastMove = round;
            }
        }
    }
    EXPECT_LT(lastMove, 10);
    for (const cluster::Heartbeat& server : servers) {
        double load = 0;
        for (const cluster::ZoneReport& report : server.zones) load += report.load;
        EXPECT_NEAR(load, 0.4, 0.101) << server.name;
    }
}

TEST(Sleep, AZoneRunsOnlyWhileAPlayerIsNearAndKeepsTheTimeOfDay) {
    TestCluster cluster(
        R"({"size": 64, "margin": 10})",
        playerAt("Ann", {-40, 0, 0}) + npcAt("Goat", {40, 0, 0}, "wanderer") +
            R"({"components": [{"component": "settings", "clock": {"start": "08:00", "dayLength": 240}}]},)" +
            floorOf(128, 64));
    cluster.gather(2);
    cluster.run(20);
    EXPECT_EQ(cluster.zone("1_0"), nullptr);
    EXPECT_EQ(cluster.status()["zones"].items()[1]["state"].text(), "asleep");
    EXPECT_EQ(cluster.totalCharacters(), 2);

    cluster.send("Ann", Teleport{"Ann", Vec3{-18, 0, 0}});
    cluster.run(5);
    const World& woken = cluster.zone("1_0")->world();
    EXPECT_NEAR(woken.now().inSeconds(), 4.5, 0.5);
    EXPECT_NEAR(woken.timeOfDay(), cluster.zone("0_0")->world().timeOfDay(), 0.05);
    EXPECT_GT(groundDistance(cluster.at("Goat"), {40, 0, 0}), 0.1);

    cluster.send("Ann", Despawn{"Ann"});
    cluster.run(25);
    EXPECT_EQ(cluster.zone("0_0"), nullptr);
    EXPECT_EQ(cluster.zone("1_0"), nullptr);
    EXPECT_EQ(cluster.request("1_0", "characters", "")["bodies"].items().size(), 1);
    cluster.request("0_0", "commands", R"({"do": "spawn", "node": {"name": "Bob", "transform": {"position": [30, 0, 0]},
                                           "components": [{"component": "player"}]}})");
    EXPECT_TRUE(
        cluster.runUntil(2, [&] { return cluster.zonesOf("Bob") == Texts{"1_0"} && cluster.zone("1_0")->isAwake(); }));
}

TEST(Gateway, RefusesBadRequestsWholeAndSaysWhy) {
    const auto cluster = busyCluster(1);
    const auto whyNot = [&](const std::string& kind, const std::string& data) {
        return std::string(cluster->request("0_0", kind, data)["error"].text());
    };
    EXPECT_THAT(whyNot("commands", "{"), HasSubstr("1:2"));
    EXPECT_THAT(whyNot("commands", R"([{"do": "despawn", "entity": "Walker"}, {"do": "fly"}])"),
                HasSubstr("command 2"));
    EXPECT_THAT(whyNot("characters", R"({"after": "x"})"), HasSubstr("after"));
    EXPECT_THAT(whyNot("poses", ""), HasSubstr("is neither"));
    const std::string file = cluster->folder.write("secret.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
    EXPECT_THAT(whyNot("commands", R"({"do": "spawn", "node": {"components": [{"component": "level_chunk", "map": )" +
                                       Json(file).dump() + "}]}}"),
                HasSubstr("secret.map"));
    cluster->run(0.5);
    EXPECT_TRUE(cluster->zone("1_1")->world().find("Walker"));
    EXPECT_EQ(cluster::subjectToken("Åsa *.> %"), "%C3%85sa%20%2A%2E%3E%20%25");
}

TEST(Gateway, SendsTheBodiesNearAPlayerAtTheRateAskedForUntilNobodyAsks) {
    TestCluster cluster(R"({"size": 64, "margin": 10})", playerAt("Ann", {-3, 0, 0}) + playerAt("Bob", {-9, 0, 0}) +
                                                             npcAt("Across", {5, 0, 0}, "dummy") +
                                                             npcAt("Far", {-20, 0, 0}, "dummy") + floorOf(128, 64));
    cluster.gather(2);
    cluster.run(2);
    cluster.publish({"wits.v1.wits.watch", R"({"players": ["Ann"], "hz": 5})"});
    cluster.run(15);
    std::erase_if(cluster.published,
                  [](const cluster::Message& each) { return each.subject.find(".bodies.") == std::string::npos; });
    EXPECT_NEAR(static_cast<double>(cluster.published.size()), 50, 2);
    EXPECT_THAT(cluster.published,
                testing::Each(testing::Field(&cluster::Message::subject, "wits.v1.wits.bodies.Ann")));
    const Json view = json(cluster.published.back().data);
    Texts names;
    for (const Json& body : view["bodies"].items()) names.emplace_back(body["name"].text());
    EXPECT_THAT(names, ElementsAre("Ann", "Bob", "Across"));
}

TEST(ZoneSettings, MistakesAreReportedWithTheirPlace) {
    const Scratch folder;
    folder.write("a.scene.json", R"({"nodes": [)" + floorOf(400, 400) + "]}");
    const std::string scenes =
        R"("scenes": [{"name": "a", "scene": "a.scene.json"}, {"name": "b", "scene": "a.scene.json", "origin": {"x": 99000}}])";
    for (const auto& [zones, problem] : std::vector<std::pair<std::string, std::string>>{
             {R"("size": 0)", "must be"},
             {R"("sise": 64)", R"("size")"},
             {R"("size": 16, "margin": 20)", "must not exceed"},
             {R"("scenes": [{"name": "a.b", "scene": "a.scene.json"}])", "letters, digits"},
             {R"("scenes": [{"name": "a", "scene": "b.scene.json"}])", "b.scene.json"},
             {R"("scenes": [{"name": "a", "scene": "a.scene.json"}, {"name": "a", "scene": "a.scene.json"}])",
              "two called"},
             {scenes + R"(, "portals": [{"from": "a", "to": "c", "position": [0, 0, 0]}])", R"(names "c")"},
             {scenes + R"(, "portals": [{"from": "a", "to": "b", "position": [0, 0, 0]}])", "from the origin"}}) {
        const std::string project =
            folder.write("wits.project.json", "{\"entryScene\": \"a.scene.json\",\n\"zones\": {" + zones + "}}");
        for (const Texts& arguments : {Texts{"check", project}, Texts{"serve", project, "--seconds", "0"}}) {
            const Outcome outcome = runWits(arguments);
            EXPECT_THAT(outcome.out + outcome.err,
                        testing::AllOf(HasSubstr(problem), HasSubstr("wits.project.json:2:")))
                << zones;
            EXPECT_EQ(outcome.status, 1) << zones;
        }
    }
    folder.write(
        "wits.project.json",
        R"({"entryScene": "a.scene.json", "zones": {"portals": [{"from": "a", "to": "b", "position": [0, 0, 0]}],
        "scenes": [{"name": "a", "scene": "a.scene.json"}, {"name": "b", "scene": "a.scene.json", "origin": {"x": 900}}]}})");
    EXPECT_THAT(runWits({"serve", folder.path()}).err, HasSubstr("outside that scene's level"));
    folder.write("wits.project.json", R"({"entryScene": "a.scene.json", "zones": {"size": 4}})");
    EXPECT_THAT(runWits({"serve", folder.path()}).err, HasSubstr("past the limit of 4000 zones"));
}

TEST(Serve, RunsEveryZoneInOneProcessWithNoBroker) {
    const Outcome outcome = runWits({"serve", sourcePath("examples/borderlands"), "--seconds", "3"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const std::vector<Json> lines = jsonLines(outcome.out);
    EXPECT_EQ(std::ranges::count(lines, "claimed", [](const Json& line) { return line["event"].text(); }), 7);
    EXPECT_EQ(lines.back()["event"].text(), "stopped");
}

} // namespace
} // namespace wits
