#include "core/random.hpp"
#include "wits/world.hpp"

#include <gtest/gtest.h>

namespace wits {
namespace {

World worldOfBoxes(std::span<const Spawn> boxes) {
    World world = *World::create({.size = Vec3{20, 0, 20}});
    for (const Spawn& box : boxes) world.send(box);
    world.step({});
    return world;
}

/// Returns crates that are spread out, a tall stack of them, and a few long walls. Half of them are turned.
std::vector<Spawn> mixedBoxes(Random& random) {
    std::vector<Spawn> boxes;
    for (int index = 0; index < 150; ++index) {
        const Vec3 centre = raised(random.inDisc(index < 40 ? 2.F : 60.F), random.between(0, index < 40 ? 30.F : 2.F));
        const Vec3 half{random.between(0.2F, index % 25 == 0 ? 40.F : 1.5F), random.between(0.2F, 1),
                        random.between(0.2F, 1)};
        boxes.push_back({{.transform = {centre, {0, index % 2 == 0 ? random.between(0, pi) : 0, 0}},
                          .components = {component::PhysicsBody{.shape = {.halfExtents = half}}}}});
    }
    return boxes;
}

TEST(BoxRays, AreBlockedAmongManyBoxesOnlyIfOneBoxAloneBlocksThem) {
    Random random(11);
    const std::vector<Spawn> boxes = mixedBoxes(random);
    const World all = worldOfBoxes(boxes);
    std::vector<World> alone;
    alone.reserve(boxes.size());
    for (const Spawn& box : boxes) alone.push_back(worldOfBoxes({&box, 1}));
    int blocked = 0;
    for (int ray = 0; ray < 2'000; ++ray) {
        const Vec3 from = raised(random.inDisc(80), random.between(0, 3));
        Vec3 to = from + raised(random.inDisc(std::array{2.F, 20.F, 160.F}[ray % 3]), random.between(-1, 1));
        if (ray % 5 == 0) to.x = from.x;
        const bool clear = std::ranges::all_of(alone, [&](const World& world) { return world.clear(from, to); });
        ASSERT_EQ(all.clear(from, to), clear) << "ray " << ray;
        blocked += clear ? 0 : 1;
    }
    EXPECT_GT(blocked, 200);
    EXPECT_LT(blocked, 1'800);
}

} // namespace
} // namespace wits
