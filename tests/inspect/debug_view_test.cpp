#include "support/sim.hpp"
#include "wits/debug_view.hpp"

#include <set>

namespace wits {
namespace {

using Topic = DebugView::Topic;

constexpr const char* aGuard = R"({"component": "brain", "preset": "guard"})";

DebugView drawn(const Sim& sim, const DebugView::Options& options = {}) {
    DebugView view;
    view.draw(sim.world, options);
    return view;
}

std::vector<DebugView::Shape> about(std::vector<DebugView::Shape> shapes, Topic topic) {
    std::erase_if(shapes, [&](const DebugView::Shape& shape) { return shape.topic != topic; });
    return shapes;
}

Texts labelsOf(const DebugView& view) {
    Texts texts;
    for (const DebugView::Label& label : view.labels) texts.push_back(label.text);
    return texts;
}

std::string hueOf(DebugView::Color color) {
    if (color.b > 200) return color.r > color.g ? "violet" : "blue";
    if (color.r < 128) return "green";
    return color.g > 180 ? "yellow" : (color.g > 120 ? "orange" : "red");
}

TEST(DebugView, EachStyleDrawsItsOwnParts) {
    Sim sim;
    sim.add("Guard", {}, aGuard);
    sim.step();
    const DebugView full = drawn(sim);
    EXPECT_THAT(labelsOf(full), ElementsAre("patrol (guard)"));
    EXPECT_EQ(about(full.fills, Topic::sight).size(), 2U);
    ASSERT_EQ(about(full.lines, Topic::hearing).size(), 1U);
    for (const Vec3 point : full.pointsOf(about(full.lines, Topic::hearing)[0])) EXPECT_NEAR(length(point), 5, 0.01);

    const DebugView minimal = drawn(sim, {.style = DebugView::Style::minimal});
    EXPECT_EQ(minimal.labels.size(), 1U);
    EXPECT_THAT(minimal.points, IsEmpty());

    const DebugView cones = drawn(sim, {.style = DebugView::Style::cones});
    EXPECT_THAT(cones.labels, IsEmpty());
    EXPECT_EQ(cones.fills.size(), 2U);
    EXPECT_EQ(about(cones.lines, Topic::sight).size(), cones.lines.size());
}

TEST(DebugView, AWallCutsTheConeAtItsCorners) {
    Sim sim;
    sim.add("Guard", {}, aGuard);
    sim.addWall("Wall", {0, 1.5F, 6.5F}, {2, 1.5F, 0.5F});
    const DebugView view = drawn(sim);
    float widest = 0;
    for (const Vec3 point : view.pointsOf(view.fills[0]).subspan(1)) {
        const bool shaded = std::abs(point.x / point.z) < 2.F / 6;
        EXPECT_NEAR(shaded ? point.z : length(flat(point)), shaded ? 6 : 18, 0.01) << point;
        if (shaded) widest = std::max(widest, point.x);
    }
    EXPECT_NEAR(widest, 2, 0.03);
}

TEST(DebugView, AlertnessShowsInColourAndInText) {
    Sim sim;
    sim.add("Guard", {}, aGuard);
    sim.add("Watch", {30, 0, -30}, R"({"component": "brain", "preset": "nightwatch"})");
    EXPECT_EQ(hueOf(drawn(sim, {.centre = {30, 0, -30}}).fills[0].color), "violet");
    sim.add("Player", {0, 0, 17}, R"({"component": "player"})");
    Texts moods;
    sim.run(2.5, [&] {
        const DebugView view = drawn(sim, {.radius = 20});
        const std::string mood = hueOf(view.fills[0].color) + " " + view.labels[0].text.substr(0, 1);
        if (moods.empty() || moods.back() != mood) moods.push_back(mood);
    });
    EXPECT_THAT(moods, ElementsAre("green p", "yellow ?", "red !"));
    EXPECT_THAT(labelsOf(drawn(sim)), Contains("sight: Player"));
}

TEST(DebugView, ALabelsColourAgreesWithItsStateThroughAChaseAndASearch) {
    Sim sim;
    sim.add("Guard", {}, aGuard);
    const Entity player = sim.add("Player", {0, 0, 14}, R"({"component": "player"})");
    std::set<std::string> shown;
    const auto look = [&] {
        const DebugView::Label label = drawn(sim, {.style = DebugView::Style::minimal}).labels.at(0);
        shown.insert(hueOf(label.color) + " " + std::string(sim.world.bearing(sim.world.find("Guard")).state.text()));
    };
    sim.run(2.5, look);
    sim.apply(SetPose{player, Vec3{-500, 0, -500}});
    sim.run(30, look);
    EXPECT_THAT(shown, testing::IsSupersetOf({"green patrol", "yellow suspicious", "red chase", "yellow search"}));
    for (const char* wrong : {"red patrol", "green suspicious", "yellow chase", "red search", "green search"})
        EXPECT_FALSE(shown.contains(wrong)) << wrong;
}

TEST(DebugView, SpotsAndNoisesFade) {
    Sim sim;
    sim.add("Guard", {}, R"({"component": "brain", "settings": {"brain": "dummy"}})");
    sim.apply(Noise{{0, 0, -6}, "bottle"});
    sim.apply(Alert{"Guard", {}, Vec3{20, 0, 0}});
    sim.step(3);
    const DebugView fresh = drawn(sim);
    ASSERT_EQ(about(fresh.lines, Topic::noise).size(), 1U);
    EXPECT_NEAR(groundDistance(fresh.pointsOf(about(fresh.lines, Topic::noise)[0])[0], {0, 0, -6}), 12, 0.01);
    Texts hues;
    for (const DebugView::Shape& marker : about(fresh.fills, Topic::spot)) hues.push_back(hueOf(marker.color));
    EXPECT_THAT(hues, testing::UnorderedElementsAre("blue", "orange"));

    sim.run(4);
    const DebugView later = drawn(sim);
    EXPECT_THAT(about(later.lines, Topic::noise), IsEmpty());
    EXPECT_LT(about(later.lines, Topic::hearing).at(1).color.a, about(fresh.lines, Topic::hearing).at(1).color.a);
}

TEST(DebugView, ShowsRoutePathAndTerritory) {
    Sim sim;
    sim.add("Guard", {}, R"({"component": "brain", "route": [[10, 0, 0], [10, 0, 10]], "leash": 25})");
    sim.run(1);
    const DebugView view = drawn(sim);
    std::vector<std::vector<Vec3>> plans;
    for (const DebugView::Shape& line : about(view.lines, Topic::plan))
        plans.emplace_back(view.pointsOf(line).begin(), view.pointsOf(line).end());
    EXPECT_THAT(plans, Contains(ElementsAre(Vec3{10, 0, 0}, Vec3{10, 0, 10})));
    EXPECT_THAT(plans, Contains(ElementsAre(sim.at("Guard"), Vec3{10, 0, 0})));
    EXPECT_NEAR(length(plans.back().at(7)), 25, 0.01);
}

TEST(DebugView, DrawsOnlyTheNearest) {
    Sim sim;
    const Entity near = sim.add("Near", {30, 0, 0}, aGuard);
    const Entity far = sim.add("Far", {36, 0, 0}, aGuard);
    ASSERT_EQ(drawn(sim, {.centre = {-35, 0, 0}}).labels.size(), 1U);
    const DebugView one = drawn(sim, {.most = 1});
    EXPECT_EQ(one.labels.at(0).entity, near);
    EXPECT_EQ(one.leftOut, 1U);
    EXPECT_EQ(drawn(sim, {.radius = 1, .also = far}).labels.at(0).entity, far);
}

TEST(DebugView, ChangesNoResult) {
    Sim watched(loadScene(sourcePath("examples/showcase/showcase.scene.json")));
    Sim alone(loadScene(sourcePath("examples/showcase/showcase.scene.json")));
    DebugView view;
    for (int step = 0; step < 30; ++step) {
        watched.step(10);
        alone.step(10);
        view.draw(watched.world, {.radius = 200});
        ASSERT_EQ(watched.world.hash(), alone.world.hash());
    }
    EXPECT_GT(view.labels.size(), 16U);
}

} // namespace
} // namespace wits
