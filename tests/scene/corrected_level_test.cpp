// Files that release 0.1.0 wrote on levels which it read or baked wrongly.
#include "level/geometry_history.hpp"
#include "support/levels.hpp"

namespace wits {
namespace {

std::string correctedPath(const std::string& name) {
    return sourcePath("tests/compat/corrected-levels/" + name);
}

Bytes correctedFixture(const std::string& name) {
    const std::string file = contentsOf(correctedPath(name));
    const auto bytes = std::as_bytes(std::span(file));
    return {bytes.begin(), bytes.end()};
}

Navigation correctedLevel(const std::string& keys) {
    return sceneWith(correctedPath(""), keys)->navigation;
}

std::string restoreProblem(const Navigation& level, const Bytes& snapshot) {
    return World::create(level)->restore(snapshot).diagnostics().text();
}

bool isInGapOfU(Vec3 at) {
    return at.x > 3 && at.x < 7 && at.z > 3;
}

TEST(CorrectedLevel, AnOldSnapshotOpensAndItsBodiesReturnToTheFloor) {
    Sim sim(loadScene(correctedPath("u.scene.json")));
    ASSERT_EQ(sim.world.restore(correctedFixture("u.snapshot")).diagnostics().text(), "");
    EXPECT_EQ(sim.now(), 0.5);
    EXPECT_EQ(sim.at("Bystander"), (Vec3{1, 0, 1}));
    EXPECT_FALSE(isInGapOfU(sim.at("Stranded")));
    EXPECT_LT(length(sim.at("Stranded") - Vec3{5, 0, 4}), 2);
    sim.world.send(Despawn{"Stranded"}); // It now stands on the new path, and players do not give way.
    sim.run(12, [&] { EXPECT_FALSE(isInGapOfU(sim.at("Walker"))) << sim.at("Walker"); });
    EXPECT_LT(length(sim.at("Walker") - Vec3{8.5F, 0, 9}), 0.5);
}

TEST(CorrectedLevel, ADifferentLevelStillRefusesTheSnapshot) {
    const Bytes snapshot = correctedFixture("u.snapshot");
    Navigation edited = correctedLevel(R"("mesh": "u.obj")");
    EXPECT_EQ(restoreProblem(edited, snapshot), "");
    addFloor(edited.triangles, {3, 0, 8}, {7, 0, 10});
    for (const Navigation& level :
         {edited, correctedLevel(R"("mesh": "u.obj", "scale": 2)"),
          correctedLevel(R"("mesh": "u.obj", "agentRadius": 0.5)"), correctedLevel(R"("mesh": "yard.obj")")})
        EXPECT_THAT(restoreProblem(level, snapshot), HasSubstr("different level"));
}

TEST(CorrectedLevel, AnOldSnapshotOpensOnAnOldBakeAndOnANewOne) {
    const Bytes snapshot = correctedFixture("u.snapshot");
    EXPECT_EQ(restoreProblem(correctedLevel(R"("mesh": "u.navmesh")"), snapshot), "");
    const Scratch folder;
    ASSERT_EQ(runWits({"bake", correctedPath("u.obj"), "-o", folder.path("u.navmesh")}).status, 0);
    EXPECT_EQ(restoreProblem(sceneWith(folder.path(), R"("mesh": "u.navmesh")")->navigation, snapshot), "");
}

TEST(CorrectedLevel, AnOldRecordingPlaysOnTheTrianglesThatItHolds) {
    Result<Replay> replay = openRecording(correctedFixture("u.recording"));
    ASSERT_TRUE(replay);
    EXPECT_TRUE(replay->recorder.seek(15));
    EXPECT_NEAR(replay->world->findPath({1.5F, 0, 9}, {8.5F, 0, 9}).length, 12.65, 0.05);
}

TEST(CorrectedLevel, MisplacedFloorsInAnOldBakeAndSnapshotAreCorrected) {
    for (const char* keys : {R"("mesh": "yard.obj")", R"("mesh": "yard.navmesh")"}) {
        Sim sim(World::create(correctedLevel(keys)));
        ASSERT_EQ(sim.world.restore(correctedFixture("yard.snapshot")).diagnostics().text(), "");
        EXPECT_EQ(sim.at("Guard"), (Vec3{5, 0, 5})) << keys;
    }
}

TEST(CorrectedLevel, AGridCanHaveSeveralFormerReadings) {
    const Navigation first{.rows = {"...", "..."}};
    const Navigation second{.rows = {"..#", "..."}};
    Navigation corrected{.rows = {".##", "..."}};
    level::GeometryHistory::record(corrected, first);
    level::GeometryHistory::record(corrected, second);
    EXPECT_EQ(restoreProblem(corrected, World::create(first)->save()), "");
    EXPECT_EQ(restoreProblem(corrected, World::create(second)->save()), "");
    corrected.rows[1] = "#..";
    EXPECT_THAT(restoreProblem(corrected, World::create(first)->save()), HasSubstr("different level"));
}

} // namespace
} // namespace wits
