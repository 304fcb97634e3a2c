// Worst cases: ten thousand NPCs in the horde's town all do the most expensive thing at once.
#include "measure.hpp"
#include "support/horde.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

std::vector<Entity> guardsOf(const World& world) {
    std::vector<Entity> guards = world.entities();
    std::erase_if(guards, [&](Entity entity) { return !world.bearing(entity).preset; });
    return guards;
}

/// Runs forty seconds, calling `provoke(horde, step)` before each step. Each second is timed against a second of the
/// normal horde.
template <class Provoke>
void timeWorstCase(std::string_view name, Horde& usual, EventType counted, Provoke provoke) {
    Horde horde(10'000);
    Comparison comparison;
    std::ptrdiff_t events = 0;
    for (int second = 0; second < 40; ++second) {
        double ours = 0;
        for (int step = 0; step < 30; ++step) {
            provoke(horde, 30 * second + step);
            ours += cpuSeconds([&] { horde.step(); }) / 30;
            events += std::ranges::count(horde.world.events(), counted, &Event::type);
        }
        comparison.add(ours, cpuSeconds([&] { usual.step(8); }) / 8);
    }
    printTarget(name, fmt::format("{}, {} {}", comparison.ratio.spread(2), events, nameOf(counted)), "4x",
                comparison.ratio.quantile(1) <= 4);
}

void benchWorstCases(const std::string& /*data*/) {
    printHeading("Worst cases, second by second, against the horde's mean step");
    Horde usual(10'000);
    usual.step(900);

    timeWorstCase("all alerted to one player", usual, EventType::spotted, [](Horde& horde, int step) {
        World& world = horde.world;
        const Vec3 place = Horde::crossingNear({150, 0, 150});
        if (step == 0) world.send(Spawn{{"Quarry", {place}, {component::Player{}, Health{.most = 1e9F}}}});
        if (step % 60 != 0) return;
        for (const Entity guard : guardsOf(world)) world.send(Alert{guard, "Quarry", place});
    });
    timeWorstCase("two hostile armies of 5,000", usual, EventType::died, [](Horde& horde, int step) {
        if (step != 0) return;
        bool red = false;
        for (const Entity guard : guardsOf(horde.world))
            horde.world.send(SetTeam{guard, (red = !red) ? "red" : "blue"});
    });
    timeWorstCase("all after an unreachable goal", usual, EventType::unreachable, [](Horde& horde, int step) {
        World& world = horde.world;
        const Vec3 yard = Horde::crossingNear({150, 0, 150});
        if (step != 0) return;
        for (const Vec3 side : {Vec3{3, 0, 0}, Vec3{-3, 0, 0}, Vec3{0, 0, 3}, Vec3{0, 0, -3}}) {
            const Vec3 half = side.x != 0 ? Vec3{0.5F, 2, 3.5F} : Vec3{3.5F, 2, 0.5F};
            world.send(
                Spawn{{.transform = {yard + side}, .components = {component::PhysicsBody{{.halfExtents = half}}}}});
        }
        for (const Entity guard : guardsOf(world)) world.send(SetRoute{guard, {.stops = {yard}}});
    });
}

const BenchRow worstCasesRow("worst", benchWorstCases);

} // namespace
} // namespace wits::bench
