// Chunks whose ground comes from level files.
#include "support/levels.hpp"
#include "support/sim.hpp"

#include <map>

namespace wits {
namespace {

using testing::HasSubstr;

class ChunkFiles : public testing::Test {
protected:
    ChunkFiles() {
        std::vector<Triangle> floor;
        addFloor(floor, {}, {10, 0, 10});
        files_["floor.obj"] = objOf(floor);
        registry.files = std::make_shared<GameFiles>(GameFiles{[this](const std::string& path) {
            return files_.contains(path) ? std::optional(files_[path]) : std::nullopt;
        }});
    }

    Registry registry;

private:
    std::map<std::string, std::string> files_;
};

TEST_F(ChunkFiles, ASceneOfChunksNeedsNoNavigationAndItsSnapshotNeedsNoFiles) {
    const Result<Scene> scene = parseScene(R"({"nodes": [
        {"components": [{"component": "level_chunk", "mesh": "floor.obj"}]},
        {"name": "Guard", "transform": {"position": [5, 0, 5]}, "components": [{"component": "brain", "route": [[18, 0, 5]]}]},
        {"components": [{"component": "timeline", "commands": [{"at": 0.5, "do": "spawn", "node":
            {"transform": {"position": [10, 0, 0]}, "components": [{"component": "level_chunk", "mesh": "floor.obj"}]}}]}]}]})",
                                           {}, registry);
    ASSERT_TRUE(scene) << scene.diagnostics().text();
    Sim sim(makeWorld(*scene));
    const std::vector<std::byte> start = sim.world.save();
    sim.run(12);
    EXPECT_GT(sim.at("Guard").x, 17);

    Sim resumed(World::create());
    ASSERT_TRUE(resumed.world.restore(start));
    resumed.run(12);
    EXPECT_EQ(resumed.world.hash(), sim.world.hash());
}

TEST_F(ChunkFiles, AGameReadsAChunkInCodeOrThroughAJsonCommand) {
    Sim sim(World::create());
    sim.step();
    sim.apply(Spawn{{"West", {}, {*readChunk("floor.obj", registry)}}});
    const auto spawning = [&](const std::string& keys) {
        return readCommand(*Json::parse(R"({"do": "spawn", "node": {"transform": {"position": [10, 0, 0]},
                                            "components": [{"component": "level_chunk", )" +
                                        keys + "}]}}"),
                           registry);
    };
    sim.apply(spawning(R"("mesh": "floor.obj")")->command);
    EXPECT_NEAR(sim.world.findPath({2, 0, 5}, {18, 0, 5}).length, 16, 0.01);
    EXPECT_THAT(spawning(R"("mesh": "flor.obj")").diagnostics().text(), HasSubstr("flor.obj"));
    EXPECT_THAT(readChunk("missing.navmesh", registry).diagnostics().text(), HasSubstr("missing.navmesh"));
}

} // namespace
} // namespace wits
