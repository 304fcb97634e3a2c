// The size of the ring that a squad forms around its target, and how members reach their slots.
#include "support/sim.hpp"

namespace wits {
namespace {

/// Returns a world with six squad members in a row, 12 m south of a player.
Sim rowBeforeAPlayer(const std::string& squad) {
    Sim sim;
    sim.add("Pack", {}, R"({"component": "squad", )" + squad + "}");
    sim.add("Player", {}, R"({"component": "player"}, {"component": "health", "max": 1e6})");
    for (int index = 0; index < 6; ++index) {
        sim.add(std::to_string(index), {static_cast<float>((index * 5 + 2) % 6) * 2 - 5, 0, -12},
                R"({"component": "brain", "preset": "melee", "squad": "Pack"})");
    }
    EXPECT_TRUE(sim.runUntil(4, [&] {
        return std::ranges::count_if(sim.world.bodies(), [&](const Body& body) {
                   return sim.world.bearing(body.entity).squadPosition.has_value();
               }) == 6;
    }));
    return sim;
}

Vec3 placeInRing(const Sim& sim, int member) {
    return sim.world.bearing(sim.world.find(std::to_string(member))).squadPosition.value_or(Vec3{});
}

TEST(Ring, HasTheSquadsRadiusAndTheDebugViewShowsIt) {
    const Sim sim = rowBeforeAPlayer(R"("radius": 4)");
    DebugView view;
    view.draw(sim.world, {});
    for (int member = 0; member < 6; ++member) {
        const Vec3 place = placeInRing(sim, member);
        EXPECT_NEAR(length(place), 4, 0.01);
        EXPECT_TRUE(std::ranges::any_of(view.lines, [&](const DebugView::Shape& line) {
            return line.topic == DebugView::Topic::plan && line.dashed &&
                   groundDistance(view.pointsOf(line).back(), place) < 0.01F;
        }));
    }
}

TEST(Ring, SlotsAreAssignedSoThatNoPathsCross) {
    const Sim sim = rowBeforeAPlayer("");
    // Measured from the side on which they come.
    const auto bearing = [](Vec3 point) { return std::atan2(point.x, -point.z); };
    for (int a = 0; a < 6; ++a) {
        for (int b = 0; b < a; ++b) {
            EXPECT_EQ(bearing(sim.at(std::to_string(a))) < bearing(sim.at(std::to_string(b))),
                      bearing(placeInRing(sim, a)) < bearing(placeInRing(sim, b)))
                << a << " and " << b;
        }
    }
}

TEST(Ring, IsAdviceThatATreeCanTestForAndGoTo) {
    Sim sim;
    sim.apply(Define{"obey", json(R"({"root": {"kind": "ai.sequence", "children": [{"kind": "ai.has-advice"},
        {"kind": "ai.move-to", "params": {"target": {"known": "advice"}, "speed": "run"}}]}})")});
    sim.add("Pack", {}, R"({"component": "squad", "radius": 3})");
    sim.add("Player", {}, R"({"component": "player"})");
    for (const char* name : {"0", "1"})
        sim.add(name, {*name == '0' ? -1.F : 1.F, 0, -10},
                R"({"component": "brain", "squad": "Pack", "role": "melee", "settings": {"brain": "obey"}})");
    sim.add("Loner", {3, 0, -10}, R"({"component": "brain", "settings": {"brain": "obey"}})");
    sim.run(6);
    EXPECT_NEAR(groundDistance(sim.at("0"), sim.at("1")), 6, 1.1);
    EXPECT_EQ(sim.at("Loner"), (Vec3{3, 0, -10}));
}

} // namespace
} // namespace wits
