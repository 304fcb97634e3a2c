// Checks that the indexes of lights and of players change no result, by comparing with a scan of them all.
#include "core/random.hpp"
#include "support/sim.hpp"

#include <set>

namespace wits {
namespace {

constexpr float lampRange = 6;
constexpr float lampIntensity = 0.02F;
constexpr component::Light dimLamp{.intensity = lampIntensity, .range = lampRange};

float lightFrom(const World& world, const std::vector<Entity>& lamps, Vec3 point) {
    float sum = 0;
    for (const Entity lamp : lamps) {
        const float distance = length(world.body(lamp)->position - point);
        sum += lampIntensity * std::max(0.F, 1 - distance * distance / (lampRange * lampRange));
    }
    return std::min(sum, 1.F);
}

/// Spawns a lamp on the ground, or else a body that carries one across the floor.
Entity addLamp(World& world, Random& random) {
    Node node{.transform = {random.inDisc(20)}, .components = {dimLamp}};
    if (random.below(4) == 0) node.components.emplace_back(component::Patrol{.stops = {random.inDisc(30)}, .speed = 9});
    return world.send(Spawn{node}).entity;
}

TEST(LightIndex, FollowsLampsThatComeGoMoveAndAreCarried) {
    Sim sim;
    Random random(3);
    std::vector<Entity> lamps;
    while (lamps.size() < 200) lamps.push_back(addLamp(sim.world, random));
    for (int step = 0; step < 150; ++step) {
        Entity& lamp = lamps[random.below(200)];
        switch (random.below(8)) {
        case 0: sim.world.send(Teleport{lamp, random.inDisc(20)}); break;
        case 1: sim.world.send(SetPose{lamp, random.inDisc(20)}); break;
        case 2: sim.world.send(Despawn{std::exchange(lamp, addLamp(sim.world, random))}); break;
        case 3: sim.world.send(SetComponent{lamp, component::Patrol{.stops = {random.inDisc(30)}, .speed = 9}}); break;
        case 4:
            sim.world.send(RemoveComponent{lamp, "light"});
            lamp = addLamp(sim.world, random);
            break;
        case 5: ASSERT_TRUE(step % 4 != 0 || sim.world.restore(sim.world.save())); break;
        default: break;
        }
        sim.step();
        for (int sample = 0; sample < 20; ++sample) {
            const Vec3 point = raised(random.inDisc(25), 1);
            ASSERT_NEAR(sim.world.lightAt(point), lightFrom(sim.world, lamps, point), 1e-5) << step;
        }
    }
    EXPECT_THAT(sim.rejections(), IsEmpty());
}

TEST(LightIndex, FollowsALampWhoseBearerRespawns) {
    Sim sim;
    sim.add("Bearer", {-20, 0, 0}, R"({"component": "brain", "preset": "dummy"}, {"component": "light", "range": 4},
        {"component": "health", "death": "respawn", "respawnAfter": 0.5})");
    const float litAtHome = sim.world.lightAt({-20, 1, 0});
    sim.apply(Teleport{"Bearer", Vec3{20, 0, 0}});
    sim.apply(Damage{"Bearer", 1e6});
    ASSERT_TRUE(sim.runUntil(2, [&] { return sim.world.lightAt({20, 1, 0}) < litAtHome; }));
    EXPECT_EQ(sim.world.lightAt({-20, 1, 0}), litAtHome);
}

TEST(LightIndex, AddsUpAnyNumberOfLampsOnOnePointWithTheAmbientLight) {
    Sim sim;
    for (int count = 0; count < 100; ++count)
        sim.world.send(Spawn{{.components = {component::Light{.intensity = 0.005F}}}});
    sim.apply(Spawn{{.components = {component::Light{.type = component::Light::Type::ambient, .intensity = 0.25F}}}});
    EXPECT_NEAR(sim.world.lightAt({0, 0.1F, 0}), 0.75, 1e-3);
    EXPECT_NEAR(sim.world.lightAt({9'000, 0, -9'000}), 0.25, 1e-6);
}

/// Returns how often a dummy at the origin thinks in four seconds.
std::size_t thinksNear(std::span<const Vec3> players) {
    Sim sim;
    component::Settings settings;
    settings.detail.distance = 10;
    sim.world.send(Spawn{{.components = {settings}}});
    sim.world.send(Spawn{{.components = {component::Brain{.preset = "dummy", .team = "players"}}}});
    for (const Vec3 position : players)
        sim.world.send(Spawn{{.transform = {position}, .components = {component::Player{}}}});
    std::size_t thinks = 0;
    sim.run(4, [&] { thinks += sim.world.stats().thinks; });
    return thinks;
}

TEST(DetailLevels, DependOnlyOnTheNearestOfManyPlayers) {
    Random random(5);
    std::set<std::size_t> rates;
    for (int round = 0; round < 24; ++round) {
        std::vector<Vec3> players;
        while (players.size() < 240) players.push_back(random.inDisc(400));
        const Vec3 nearest = std::ranges::min(players, {}, [](Vec3 each) { return length(each); });
        const std::size_t thinks = thinksNear({&nearest, 1});
        EXPECT_EQ(thinksNear(players), thinks) << round;
        rates.insert(thinks);
    }
    EXPECT_GE(rates.size(), 3);
}

} // namespace
} // namespace wits
