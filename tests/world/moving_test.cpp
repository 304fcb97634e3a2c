// Moving a character to another world, in which the same people have other ids.
#include "support/sim.hpp"

namespace wits {
namespace {

constexpr const char* player = R"({"component": "player"}, {"component": "health", "max": 1e6})";

Entity moveCharacter(Sim& from, Sim& to, const std::string& name, Vec3 offset = {}) {
    const Result<Entity> moved = to.world.restoreCharacter(from.world.saveCharacter(from.world.find(name)), offset);
    EXPECT_TRUE(moved) << moved.diagnostics().text();
    from.apply(Despawn{name});
    return moved ? *moved : Entity{};
}

/// Returns a world whose first ids belong to bystanders.
Sim crowdedWorld() {
    Sim sim;
    for (int index = 0; index < 4; ++index)
        sim.add("Bystander " + std::to_string(index), {-30, 0, 5.F * static_cast<float>(index)},
                R"({"component": "body"})");
    sim.run(3);
    return sim;
}

TEST(MovingACharacter, KeepsWhomItRemembersAndHatesWhicheverIsMovedFirst) {
    for (const Texts& order :
         {Texts{"Boss", "Tank", "Mage"}, Texts{"Mage", "Tank", "Boss"}, Texts{"Mage", "Boss", "Tank"}}) {
        Sim here;
        here.add("Boss", {}, R"({"component": "brain", "preset": "melee", "settings": {"threat": {}}})");
        here.add("Tank", {0, 0, 6}, player);
        const Entity mage = here.add("Mage", {3, 0, 9}, player);
        here.apply(Damage{"Boss", 9, "Tank"});
        here.apply(Damage{"Boss", 2, "Mage"});
        here.apply(Set{"Boss", "rival", mage});
        here.run(0.5);
        const std::vector<ThreatEntry> before = here.world.threatTable(here.world.find("Boss"));

        Sim there = crowdedWorld();
        std::map<std::string, std::vector<std::byte>> saved;
        for (const std::string& name : order) saved[name] = here.world.saveCharacter(here.world.find(name));
        for (const std::string& name : order) ASSERT_TRUE(there.world.restoreCharacter(saved[name]));
        there.step();
        const std::vector<ThreatEntry> after = there.world.threatTable(there.world.find("Boss"));
        ASSERT_EQ(after.size(), 2);
        for (std::size_t index = 0; index < after.size(); ++index) {
            EXPECT_EQ(there.world.name(after[index].who), here.world.name(before[index].who));
            EXPECT_NEAR(after[index].threat, before[index].threat, 0.1);
        }
        EXPECT_EQ(there.key("Boss", "rival").entity(), there.world.find("Mage"));
        for (const Spot& spot : there.spots("Boss"))
            EXPECT_THAT(there.world.name(spot.who), testing::AnyOf("Tank", "Mage"));
        EXPECT_TRUE(there.runUntil(5, [&] { return there.count(EventType::damaged, "Tank") > 0; }));
    }
}

TEST(MovingACharacter, TakesNobodyForSomeoneWhoStayedBehindEvenAfterASave) {
    Sim here;
    here.add("Guard", {}, R"({"component": "brain", "preset": "guard"})");
    here.add("Thief", {0, 0, 8}, player);
    here.apply(Spawn{{"", {{2, 0, 8}}, {component::Player{}}}});
    here.run(1.5);
    Sim there = crowdedWorld();
    moveCharacter(here, there, "Guard");
    ASSERT_EQ(there.spots("Guard").size(), 2);
    for (const Spot& spot : there.spots("Guard")) EXPECT_FALSE(there.world.body(spot.who));

    ASSERT_TRUE(there.world.restore(there.world.save()));
    const Entity thief = moveCharacter(here, there, "Thief");
    EXPECT_THAT(there.spots("Guard"), Contains(testing::Field(&Spot::who, thief)));
    there.apply(Despawn{thief});
    here.add("Thief", {}, player);
    EXPECT_NE(moveCharacter(here, there, "Thief"), thief);
}

TEST(MovingACharacter, KeepsItsPersonalRelations) {
    Sim here;
    here.add("Guard", {}, R"({"component": "brain", "preset": "guard"})");
    here.add("Envoy", {0, 0, 6}, player);
    here.apply(SetRelation{"Guard", "Envoy", Relation::friendly});
    Sim there = crowdedWorld();
    there.add("Envoy", {0, 0, 6}, player);
    moveCharacter(here, there, "Guard");
    there.run(5);
    EXPECT_EQ(there.count(EventType::damaged, "Envoy"), 0);
}

TEST(MovingACharacter, ByAnOffsetChangesNothingButWhereEverythingHappens) {
    constexpr Vec3 offset{16, 0, -8};
    for (const char* preset : {"guard", "wanderer", "coward", "soldier"}) {
        Sim here;
        here.add("Npc", {},
                 std::string(R"({"component": "brain", "route": [[0, 0, 0], [6, 0, 3]], "preset": ")") + preset +
                     "\"}");
        here.add("Thief", {1, 0, 9}, player);
        here.run(1.5);
        here.apply(Despawn{"Thief"});
        here.run(1);
        const std::vector<std::byte> saved = here.world.saveCharacter(here.world.find("Npc"));
        Sim plain;
        Sim shifted;
        ASSERT_TRUE(plain.world.restoreCharacter(saved) && shifted.world.restoreCharacter(saved, offset));
        for (int second = 0; second < 30; ++second) {
            for (Sim* sim : {&plain, &shifted}) sim->run(1);
            ASSERT_LT(groundDistance(plain.at("Npc") + offset, shifted.at("Npc")), 0.5) << preset << " at " << second;
        }
        EXPECT_THAT(Sim().world.restoreCharacter(saved, {2e4F, 0, 0}).diagnostics().text(),
                    HasSubstr("outside the world"));
    }
}

TEST(MovingACharacter, ContinuesItsPlan) {
    const auto action = [](const std::string& name, const std::string& requirement) {
        return R"({"name": ")" + name + R"(", "requires": {)" + requirement + R"(}, "effects": {")" + name +
               R"(": true}, "tree": {"kind": "ai.sequence", "children": [{"kind": "ai.emit", "params": {"event": ")" +
               name + R"("}}, {"kind": "ai.wait", "params": {"seconds": 2}}]}})";
    };
    Sim here;
    here.addWithTree(
        "Cook", {},
        R"({"kind": "ai.plan", "params": {"goals": [{"name": "eat", "wants": {"serve": true}}], "actions": [)" +
            action("chop", "") + "," + action("boil", R"("chop": true)") + "," + action("serve", R"("boil": true)") +
            "]}}");
    here.run(3);
    ASSERT_THAT(here.emitted(), ElementsAre("chop", "boil"));
    Sim there = crowdedWorld();
    moveCharacter(here, there, "Cook");
    there.run(1.5);
    EXPECT_THAT(there.emitted(), ElementsAre("serve"));
}

} // namespace
} // namespace wits
