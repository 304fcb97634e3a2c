// `Navigation::triangleAreas`.
#include "support/sim.hpp"

namespace wits {
namespace {

void addTaggedFloor(Navigation& level, Vec3 low, Vec3 high, Symbol tag) {
    level.triangles.push_back({low, {low.x, low.y, high.z}, high});
    level.triangles.push_back({low, high, {high.x, low.y, low.z}});
    level.triangleAreas.insert(level.triangleAreas.end(), 2, tag);
}

/// A swamp crosses the floor from the north edge to z = 4. A road runs along the south edge, and a swampy roof covers
/// all.
Navigation swampLevel() {
    Navigation level;
    addTaggedFloor(level, {-12, 0, -8}, {-2, 0, 7}, {});
    addTaggedFloor(level, {-2, 0, -8}, {2, 0, 4}, "swamp");
    addTaggedFloor(level, {-2, 0, 4}, {2, 0, 7}, {});
    addTaggedFloor(level, {2, 0, -8}, {12, 0, 7}, {});
    addTaggedFloor(level, {-12, 0, 7}, {12, 0, 9}, "road");
    addTaggedFloor(level, {-12, 3, -8}, {12, 3, 9}, "swamp");
    return level;
}

/// Returns the z at which a guard with those costs crosses the middle.
float crossingWith(const std::string& costs) {
    Sim sim(World::create(swampLevel()));
    sim.add("Guard", {-10, 0, 2},
            R"({"component": "brain", "route": [[10, 0, 2], [-10, 0, 2]], "settings": {"move": {"costs": )" + costs +
                "}}}");
    EXPECT_TRUE(sim.runUntil(30, [&] { return sim.at("Guard").x > 0; }));
    return sim.at("Guard").z;
}

TEST(TaggedGround, APresetPricesTheTagsOfItsOwnStorey) {
    EXPECT_NEAR(crossingWith("{}"), 2, 0.3);
    EXPECT_NEAR(crossingWith(R"({"swamp": 20})"), 4.8, 0.6);
    EXPECT_NEAR(crossingWith(R"({"road": 0.1})"), 7, 0.3) << "it takes the near edge of the road";
}

TEST(TaggedGround, IsPartOfTheLevelAndOfItsRecordings) {
    Navigation level = swampLevel();
    Sim sim(World::create(level));
    Recorder recorder(sim.world, level);
    sim.add("Guard", {-10, 0, 0},
            R"({"component": "brain", "route": [[10, 0, 0]], "settings": {"move": {"costs": {"swamp": 20}}}})");
    sim.run(3);
    Result<Replay> replay = openRecording(recorder.save());
    ASSERT_TRUE(replay && replay->recorder.seek(recorder.lastStep()));
    EXPECT_EQ(replay->world->hash(), sim.world.hash());

    level.triangleAreas[2] = "sand";
    EXPECT_THAT(World::create(level)->restore(sim.world.save()).diagnostics().text(), HasSubstr("different level"));
    level.triangleAreas.pop_back();
    EXPECT_THAT(World::create(level).diagnostics().text(), HasSubstr("has 12 triangles, but 11 area tags"));
}

} // namespace
} // namespace wits
