#include "support/horde.hpp"
#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

TEST(DetailLevels, DistantNpcsUpdateLessOftenAndStillPatrol) {
    const auto workAt = [](float distance, const std::string& detail) {
        Sim sim(World::create({.size = Vec3{800, 0, 40}}));
        sim.add("Settings", {}, fmt::format(R"({{"component": "settings", "detail": {}}})", detail));
        sim.add("Player", {-distance, 0, 0}, R"({"component": "player"})");
        sim.add("Guard", {}, R"({"component": "brain", "route": [[3, 0, 0], [9, 0, 0]]})");
        std::pair<std::size_t, std::size_t> work;
        sim.run(16, [&] { work = {work.first + sim.world.stats().looks, work.second + sim.world.stats().thinks}; });
        EXPECT_GE(sim.count(EventType::arrived, "Guard"), 3);
        return work;
    };
    EXPECT_EQ(workAt(390, "{}"), (std::pair<std::size_t, std::size_t>(160, 240)));
    EXPECT_EQ(workAt(25, R"({"distance": 40})"), (std::pair<std::size_t, std::size_t>(160, 240)));
    for (const auto& [distance, slowdown] : {std::pair(50.F, 2.0), {100, 4}, {390, 8}}) {
        const auto [looks, thinks] = workAt(distance, R"({"distance": 40})");
        EXPECT_NEAR(static_cast<double>(looks), 160 / slowdown, 2);
        EXPECT_NEAR(static_cast<double>(thinks), 240 / slowdown, 2);
    }
}

/// Returns the number of steps from a player appearing at a crossing until a sentry 5 m down the street spots them.
int stepsToNotice(int guards) {
    Horde horde(guards);
    World& world = horde.world;
    const Vec3 place = Horde::crossingNear({15, 0, 15});
    const component::Brain still{.settings = json(R"({"move": {"walk": 0, "run": 0}, "memory": {"share": 0}})"),
                                 .team = "watch"};
    const Entity sentry = world.send(Spawn{{.transform = {place - Vec3{0, 0, 5}}, .components = {still}}}).entity;
    world.send(SetRelation{"watch", "enemies", Relation::neutral});
    horde.step(6);
    const Entity player = world.send(Spawn{{.transform = {place}, .components = {component::Player{}}}}).entity;
    for (int steps = 1; steps < 60; ++steps) {
        horde.step();
        const auto isIt = [&](const Event& event) {
            return event.type == EventType::spotted && event.entity == sentry && event.who() == player;
        };
        if (std::ranges::any_of(world.events(), isIt)) return steps;
    }
    return 1'000;
}

TEST(Horde, APlayerIsNoticedAsSoonAsWithFewGuards) {
    const int few = stepsToNotice(100);
    EXPECT_LT(few, 30);
    EXPECT_NEAR(stepsToNotice(10'000), few, 2); // Sight updates run every third step, staggered by NPC.
}

} // namespace
} // namespace wits
