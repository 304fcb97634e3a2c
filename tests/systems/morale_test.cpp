// A system that is added to the list, and nowhere else, takes part in the whole life cycle.
#include "morale/morale.hpp"
#include "net/net_fixture.hpp"
#include "world/world_state.hpp"

namespace wits {
namespace {

WorldOptions withMorale() {
    WorldOptions options;
    world::addSystem<morale::MoraleSystem, combat::CombatSystem>(options.registry);
    return options;
}

std::string recruit(const std::string& brainKeys = {}) {
    return R"({"name": "Recruit", "transform": {"position": [20, 0, 20]}, "components": [
        {"component": "brain", "preset": "dummy")" +
           brainKeys + R"(}, {"component": "morale", "hits": 2}]})";
}

Sim barracks() {
    return Sim::of(yard(recruit()), withMorale());
}

std::string moraleOf(const Sim& sim, const std::string& name = "Recruit") {
    const SimContext& context = WorldState::of(sim.world).sim;
    const std::vector<DebugValue> values = context.systems.debugValues(context.entities.findByName(name));
    return values.empty() ? "none" : values.front().value;
}

void hitRecruit(Sim& sim) {
    sim.world.send(Damage{"Recruit", 1});
    sim.step();
}

TEST(AddedSystem, ReadsItsComponentFiresItsEventAndAppliesItsCommand) {
    Sim sim = barracks();
    hitRecruit(sim);
    EXPECT_EQ(moraleOf(sim), "steady");
    hitRecruit(sim);
    sim.step(3);
    EXPECT_THAT(sim.emitted(), ElementsAre("routed"));
    sim.apply(readCommand(json(R"({"do": "rally", "entity": "Recruit"})"), withMorale().registry)->command);
    EXPECT_EQ(moraleOf(sim), "steady");
    sim.apply(CustomCommand{"Guard", {"rally", morale::Rally{}}});
    EXPECT_THAT(sim.rejections(), ElementsAre("it has no morale"));
    sim.apply(RemoveComponent{"Recruit", "morale"});
    EXPECT_EQ(moraleOf(sim), "none");
}

TEST(AddedSystem, IsSavedAndHashed) {
    Sim sim = barracks();
    Sim braver = barracks();
    braver.apply(CustomCommand{"Recruit", {"rally", Json()}});
    sim.apply(Say{"Recruit", "This takes a ticket too."});
    EXPECT_NE(braver.world.hash(), sim.world.hash());

    hitRecruit(sim);
    ASSERT_TRUE(braver.world.restore(sim.world.save()));
    hitRecruit(braver);
    EXPECT_EQ(moraleOf(braver), "routed");
}

TEST(AddedSystem, ChangesNoHashOfASceneThatDoesNotUseIt) {
    EXPECT_EQ(Sim::of(yard(), withMorale()).world.hash(), Sim::of(yard()).world.hash());
}

TEST(AddedSystem, LosesItsRowWithTheEntity) {
    Sim sim = barracks();
    sim.apply(Despawn{"Recruit"});
    sim.add("Successor", {}, "");
    EXPECT_EQ(moraleOf(sim, "Successor"), "none");
    EXPECT_TRUE(sim.world.restore(sim.world.save()));
}

TEST(AddedSystem, SkipsAnEntityUntilItWakes) {
    const std::string shortGrace =
        R"(, {"components": [{"component": "settings", "scripts": {"sectorIdleGraceSeconds": 0.5}}]})";
    Sim sim = Sim::of(yard(recruit(R"(, "sleeps": true)") + shortGrace), withMorale());
    sim.step();
    ASSERT_TRUE(sim.world.bearing(sim.world.find("Recruit")).asleep);

    // A real hit would wake the recruit, so the test calls the hook itself.
    SimContext& context = WorldState::of(sim.world).sim;
    for (int hit = 0; hit < 2; ++hit) context.systems.hurt(context.entities.findByName("Recruit"), {});
    sim.step(3);
    EXPECT_EQ(moraleOf(sim), "steady");
    hitRecruit(sim);
    EXPECT_EQ(moraleOf(sim), "routed");
}

TEST(AddedSystem, IsReplicatedAndHandedOver) {
    NetFixture fixture(yard(recruit()));
    fixture.worldOptions = withMorale();
    fixture.gather({"Ann", "Bob"});
    fixture[1].world.send(Damage{"Recruit", 1});
    fixture[1].world.send(SetOwner{"Recruit", 2});
    fixture.run(1);
    ASSERT_EQ(fixture[1].runner("Recruit"), 2);
    fixture[1].world.send(Damage{"Recruit", 1});
    fixture.run(1);
    EXPECT_THAT(fixture[2].emitted(), ElementsAre("routed"));
    EXPECT_THAT(fixture[1].emitted(), IsEmpty()) << "only the authority runs the system";
    EXPECT_EQ(moraleOf(fixture[1]), "routed");
}

TEST(AddedSystem, IsTheOneThatTheManualShows) {
    const std::string source = contentsOf(sourcePath("tests/systems/morale/morale.hpp"));
    const std::size_t first = source.find("/// The `morale` component");
    EXPECT_THAT(contentsOf(sourcePath("docs/architecture.md")),
                HasSubstr(source.substr(first, source.rfind("\n} // namespace") - first)));
}

} // namespace
} // namespace wits
