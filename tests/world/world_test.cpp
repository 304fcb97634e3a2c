#include "support/horde.hpp"
#include "support/sim.hpp"

namespace wits {
namespace {

TEST(World, ASpawnReservesItsEntityAndAStaleOneFindsNothing) {
    Sim sim;
    const Entity first =
        sim.world.send(Spawn{{.name = "A", .components = {component::Body{}}, .children = {{.name = "Hat"}}}, 42})
            .entity;
    sim.world.send(Teleport{first, Vec3{1, 0, 2}});
    sim.step();
    ASSERT_EQ(sim.world.bodies().size(), 1);
    EXPECT_EQ(sim.world.bodies()[0].userData, 42);
    EXPECT_EQ(sim.world.bodies()[0].position, (Vec3{1, 0, 2}));

    sim.apply(Despawn{first});
    EXPECT_THAT(sim.world.entities(), IsEmpty());
    EXPECT_NE(sim.add("A", {}, ""), first);
    EXPECT_FALSE(sim.world.body(first));
}

TEST(World, ACommandThatCannotApplyIsRejectedByTicketAndChangesNothing) {
    Sim sim;
    sim.add("A", {}, R"({"component": "body"})");
    const std::vector<std::pair<Command, std::string>> cases{
        {Teleport{"Nobody", Vec3{}}, "no entity called \"Nobody\""},
        {SetPose{"A", Vec3{NAN, 0, 0}}, "finite"},
        {Walk{"A", {}, -1.F}, "more than 0"},
        {Spawn{{.name = "B", .children = {{.name = "A"}}}}, "already an entity called \"A\""},
        {Spawn{{.name = "B", .components = {component::Brain{.preset = "gaurd"}}}}, "did you mean \"guard\""},
        {SetComponent{"A", component::Brain{.settings = json(R"({"sense": {}})")}}, "did you mean \"senses\""},
        {RemoveComponent{"A", "patrol"}, "no \"patrol\""},
        {Noise{{}, "botle"}, "did you mean \"bottle\""}};
    for (const auto& [command, why] : cases) {
        const std::string before = traceFrame(sim.world).substr(traceFrame(sim.world).find("entities"));
        const Ticket ticket = sim.world.send(command);
        sim.step();
        ASSERT_EQ(sim.world.events().size(), 1) << why;
        EXPECT_EQ(sim.world.events()[0].ticket(), ticket.number);
        EXPECT_THAT(std::string(sim.world.events()[0].message()), HasSubstr(why));
        EXPECT_TRUE(traceFrame(sim.world).ends_with(before));
    }
}

TEST(World, RefusesABadStepAndAdvancesNothingByZero) {
    Sim sim;
    for (const double seconds : {-0.1, std::nan(""), HUGE_VAL})
        EXPECT_FALSE(sim.world.step(Duration::seconds(seconds)));
    EXPECT_TRUE(sim.world.step({}));
    EXPECT_EQ(sim.world.steps(), 0);
}

TEST(World, ATimedCommandAppliesInTheFirstStepThatBeginsAtOrAfterItsTime) {
    Sim sim = Sim::of(R"({"name": "A", "components": [{"component": "timeline", "commands": [
        {"at": 0.21, "do": "set", "entity": "A", "key": "k", "value": "first"}, {"at": 0.201, "do": "set", "entity": "A", "key": "k", "value": "second"},
        {"at": 0.2, "do": "set", "entity": "A", "key": "who", "value": {"entity": "A"}}]}]})");
    sim.hz = 10;
    sim.step(2);
    EXPECT_EQ(sim.key("A", "who"), Value());
    sim.step();
    EXPECT_EQ(sim.key("A", "who"), Value(sim.world.find("A")));
    sim.step();
    EXPECT_EQ(sim.key("A", "k"), Value("second"));
}

TEST(World, ComponentsComeAndGoInAnyOrder) {
    Sim sim;
    sim.add("A", {}, R"({"component": "body", "radius": 0.7}, {"component": "brain"}, {"component": "physics_body"})");
    EXPECT_TRUE(sim.world.clear({-2, 0, 0}, {2, 0, 0})) << "a box on a character is its own shape";
    EXPECT_EQ(sim.body("A").radius, 0.7F);
    sim.apply(RemoveComponent{"A", "body"});
    EXPECT_EQ(sim.body("A").radius, 0.4F);
    sim.apply(RemoveComponent{"A", "brain"});
    EXPECT_THAT(sim.world.bodies(), IsEmpty());
}

TEST(Spawner, PlacesItsCrowdApartAndClearOfWallsThatComeLaterInTheScene) {
    const Sim sim = Sim::of(
        R"({"name": "Rat", "components": [{"component": "spawner", "count": 50, "radius": 6, "components": [{"component": "body"}]}]},
        {"components": [{"component": "navigation", "size": [30, 0, 30]}, {"component": "physics_body", "shape": {"halfExtents": [2, 2, 2]}}]})");
    EXPECT_TRUE(sim.world.find("Rat#50"));
    for (const Body& rat : sim.world.bodies()) {
        EXPECT_LE(length(rat.position), 6);
        EXPECT_GT(std::max(std::abs(rat.position.x), std::abs(rat.position.z)), 2.25);
        for (const Body& other : sim.world.bodies())
            EXPECT_TRUE(rat.entity == other.entity || length(rat.position - other.position) >= 0.8);
    }
}

TEST(World, TheSameSeedRepeatsAndAnotherDoesNot) {
    const auto hashWith = [](std::uint64_t seed, bool asking) {
        Sim sim(loadScene(sourcePath("examples/courtyard/courtyard.scene.json"), {.seed = seed}));
        sim.run(20, [&] {
            if (asking)
                static_cast<void>(sim.world.findPath({}, {5, 0, 9}, 1.2F).length +
                                  static_cast<double>(traceFrame(sim.world, true).size()));
        });
        return std::pair(sim.world.hash(), sim.at("Guard"));
    };
    EXPECT_EQ(hashWith(1, false), hashWith(1, true));
    EXPECT_NE(hashWith(1, false).second, hashWith(2, false).second);
}

TEST(Snapshot, OfABusyTownResumesExactly) {
    Horde unbroken(300);
    Horde resumed(300);
    for (int round = 0; round < 8; ++round) {
        for (int step = 0; step < 37; ++step) unbroken.step();
        ASSERT_TRUE(resumed.world.restore(unbroken.world.save()));
        for (int step = 0; step < 20; ++step) {
            unbroken.world.step(Duration::hz(30));
            resumed.world.step(Duration::hz(30));
        }
        ASSERT_EQ(unbroken.world.hash(), resumed.world.hash());
    }
}

Sim everyComponent() {
    Sim sim;
    sim.add(
        "Rules", {},
        R"({"component": "settings", "thinkRate": 7, "routeBudget": 30}, {"component": "factions", "otherwise": "hostile"})");
    sim.addWall("Wall", {0, 1, 4}, {3, 1, 0.3F});
    sim.add("Player", {5, 0, 5}, R"({"component": "player"}, {"component": "perceivable", "visibility": 0.8})");
    sim.add("P", {},
            R"({"component": "patrol", "style": "pingPong", "speed": 5, "stops": [[0,0,8], [99,0,0], [0,0,0]]})");
    sim.add("Hound", {9, 0, 0}, R"({"component": "chase", "target": "Deer"})");
    sim.add("Deer", {12, 0, 0}, R"({"component": "flee", "threat": "Hound"})");
    sim.add("Guard", {5, 0, -3}, R"({"component": "brain", "settings": {"move": {"run": 3}}})");
    sim.addWithTree("Stroller", {-5, 0, 0}, R"({"kind": "ai.sequence", "children": [{"kind": "ai.wander"},
        {"kind": "ai.set", "params": {"key": "mood", "value": "calm", "lifetime": 0.5}}]})",
                    R"({"component": "perceiver", "faction": "x"})");
    sim.world.schedule({Walk{"Player", {-9, 0, 2}, 5}, Duration::seconds(1)});
    sim.world.schedule({Despawn{"Wall"}, Duration::seconds(2)});
    sim.world.schedule({Spawn{{"Late", {{0, 0, 6}}, {component::Brain{}}}}, Duration::seconds(3)});
    sim.world.schedule({Despawn{"Player"}, Duration::seconds(4)});
    return sim;
}

/// Returns a random command about any entity of the showcase. Many of them are invalid.
Command randomCommand(const World& world, Random& random) {
    const std::vector<Entity> all = world.entities();
    const auto anyone = [&] { return all[random.below(static_cast<std::uint32_t>(all.size()))]; };
    const Entity who = anyone();
    const Vec3 place = world.body(anyone()).value().position + random.inDisc(5);
    const Symbol preset = std::array{"guard", "swarm", "boss", "healer", "coward", "turret"}[random.below(6)];
    const std::vector<Command> commands{
        Teleport{who, place},
        Walk{who, place},
        Damage{who, 70, anyone()},
        Heal{who, 20},
        SetPreset{who, preset},
        Shoot{who, place},
        Alert{who, anyone()},
        Forget{who},
        SetActive{who, random.below(3) > 0},
        SetLeader{who, anyone()},
        Despawn{who},
        SetRelation{who, anyone()},
        RemoveComponent{who, random.below(2) == 0 ? "brain" : "health"},
        SetComponent{who, Health{.death = static_cast<Health::Death>(random.below(3)), .respawnAfter = {}}},
        SetComponent{who, component::Brain{.preset = preset, .actedBy = Agency::host, .leash = Leash{9}}},
        TunePreset{std::string(preset.text()), json(R"({"move": {"costs": {"fire": false}}})")},
        Spawn{{.transform = {place}, .components = {component::Hazard{.light = 1, .lifetime = Duration::seconds(1)}}}},
        Spawn{{.transform = {place}, .components = {component::Brain{.preset = preset}}}}};
    return commands[random.below(static_cast<std::uint32_t>(commands.size()))];
}

TEST(Snapshot, ResumesExactlyUnderRandomCommands) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Sim unbroken(loadScene(sourcePath("examples/showcase/showcase.scene.json")));
        Sim resumed(loadScene(sourcePath("examples/showcase/showcase.scene.json")));
        Random random(seed);
        for (int step = 0; step < 400; ++step) {
            const Command command = randomCommand(unbroken.world, random);
            for (Sim* sim : {&unbroken, &resumed}) sim->world.send(command);
            if (step % 7 == 0) {
                ASSERT_TRUE(resumed.world.restore(resumed.world.save()));
            }
            for (Sim* sim : {&unbroken, &resumed}) sim->step();
            ASSERT_EQ(unbroken.world.hash(), resumed.world.hash()) << "seed " << seed << ", step " << step;
        }
    }
}

TEST(Snapshot, HoldsEveryKindOfState) {
    expectResumesExactly(everyComponent, 150, 20);
}

TEST(Snapshot, ThatIsTruncatedCorruptNewerOrForAnotherLevelChangesNothing) {
    Sim sim = everyComponent();
    const std::vector<std::byte> good = sim.world.save();
    sim.run(1);
    const std::uint64_t hash = sim.world.hash();
    const auto changed = [&](std::size_t at) {
        std::vector<std::byte> bytes = good;
        bytes[at] ^= std::byte{1};
        return bytes;
    };
    const std::vector<std::pair<std::vector<std::byte>, std::string>> cases{
        {{}, "not a Wits snapshot"},
        {{good.begin(), good.end() - 1}, "cut short"},
        {changed(good.size() / 2), "damaged"},
        {changed(8), "newer"},
        {Sim::onRows({".."}).world.save(), "different level"}};
    for (const auto& [bytes, why] : cases) {
        EXPECT_THAT(sim.world.restore(bytes).diagnostics().text(), HasSubstr(why));
        EXPECT_EQ(sim.world.hash(), hash);
    }
}

TEST(Snapshot, ListsTheCodeThatIsNotRegistered) {
    WorldOptions options;
    options.registry.addLogic("game.boss", Tree{build::wait(1)});
    Sim sim(World::create({}, options));
    sim.add("Boss", {}, R"({"component": "behavior_tree", "asset": "game.boss"})");
    EXPECT_THAT(World::create()->restore(sim.world.save()).diagnostics().text(),
                HasSubstr("not registered: \"game.boss\""));
}

TEST(Snapshot, OfOneCharacterResumesInAWorldWithAnotherClock) {
    const auto searching = [] {
        Sim sim;
        sim.run(50);
        sim.add("Guard", {}, R"({"component": "brain", "settings": {"move": {"walk": 2.5}}})");
        sim.add("Player", {0, 0, 12}, R"({"component": "player"})");
        sim.run(1.5);
        sim.apply(Despawn{"Player"});
        sim.runUntil(10, [&] { return sim.state("Guard") == "search"; });
        sim.run(2);
        return sim;
    };
    Sim origin = searching();
    Sim elsewhere;
    const Result<Entity> guard =
        elsewhere.world.restoreCharacter(origin.world.saveCharacter(origin.world.find("Guard")));
    ASSERT_TRUE(guard) << guard.diagnostics().text();
    EXPECT_EQ(elsewhere.at("Guard"), origin.at("Guard"));
    EXPECT_EQ(elsewhere.spots("Guard").size(), 1);
    const double savedAt = origin.now();
    for (Sim* sim : {&origin, &elsewhere})
        ASSERT_TRUE(sim->runUntil(30, [&] { return sim->state("Guard") == "patrol"; }));
    EXPECT_NEAR(elsewhere.now(), origin.now() - savedAt, 1);
    EXPECT_LT(length(elsewhere.at("Guard")), 0.35);
}

TEST(Snapshot, OfOneCharacterPutsItBackAndTouchesNobodyElse) {
    Sim sim = everyComponent();
    sim.run(1);
    const Entity hound = sim.world.find("Hound");
    const std::vector<std::byte> saved = sim.world.saveCharacter(hound);
    const Vec3 then = sim.at("Hound");
    sim.run(1);
    const Vec3 deer = sim.at("Deer");
    EXPECT_FALSE(sim.world.restoreCharacter(std::span(saved).first(saved.size() - 5)));
    EXPECT_EQ(*sim.world.restoreCharacter(saved), hound);
    EXPECT_EQ(sim.at("Hound"), then);
    EXPECT_EQ(sim.at("Deer"), deer);
}

} // namespace
} // namespace wits
