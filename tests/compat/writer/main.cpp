// Writes a file of each format, for all later releases to open. usage: write_fixtures FOLDER
#include "scene/baked_file.hpp"
#include "scene/files.hpp"
#include "support/keep.hpp"
#include "support/maze_scenes.hpp"
#include "support/snapshot_columns.hpp"
#include "wits/replay.hpp"
#include "world/world_state.hpp"

#include <cstdio>
#include <filesystem>

namespace wits {
namespace {

void write(const std::string& path, const Bytes& bytes) {
    orThrow(scene::writeFile(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
}

void writeKeep(const std::string& folder) {
    World world = keepAfter(0, withLua({.memoryFile = folder + "keep.memory"}));
    const Recorder recorder(world, keepScene().navigation, {"Keep"});
    stepTimes(world, keepIsBusyAfter / 2);
    world.send(Heal{"Guard", 5});
    stepTimes(world, keepIsBusyAfter / 2);
    write(folder + "keep.snapshot", world.save());
    write(folder + "keep.recording", recorder.save());
    write(folder + "scribe.character", world.saveCharacter(world.find("Scribe")));
    write(folder + "bell.runner", world.runner(world.find("Bell"))->save(world.blackboard(world.find("Bell"))));
}

/// Writes a file that holds the level, and a snapshot that refers to the level by its hash.
void writeGround(const std::string& path, const Navigation& navigation) {
    World world = orThrow(World::create(navigation));
    const Recorder recorder(world, navigation);
    world.send(Spawn{{"Walker", {{1, 0, 1}}, {component::Body{}}}});
    world.send(Walk{"Walker", {2, 0, 2}});
    stepTimes(world, 30);
    write(path + ".recording", recorder.save());
    if (const level::Mesh* mesh = WorldState::of(world).level.geometry().mesh())
        write(path + ".navmesh", scene::writeBakedFile(*mesh));
}

/// Runs scenes, and saves each moment that has a column which no earlier one had.
class MomentWriter {
public:
    explicit MomentWriter(std::string folder) : folder_(std::move(folder)) {
        std::filesystem::create_directories(folder_);
    }

    /// A recording of the first step holds the level for the snapshots.
    void add(const std::string& name, World world, const Navigation& navigation, int seconds) {
        {
            const Recorder recorder(world, navigation);
            stepTimes(world, 1);
            write(folder_ + name + ".recording", recorder.save());
        }
        for (int step = 0; step < 30 * seconds; ++step) {
            stepTimes(world, 1);
            const Bytes snapshot = world.save();
            const std::size_t before = seen_.size();
            seen_.merge(columnsOf(snapshot));
            if (seen_.size() > before)
                write(folder_ + name + "." + std::to_string(world.steps()) + ".snapshot", snapshot);
        }
    }

    /// `path` is relative to the source folder, because a save says where its waiting commands were written.
    void add(const std::string& name, const std::string& path, int seconds) {
        Scene scene = orThrow(readScene(path, withLua().registry));
        if (const std::string commands = "tests/compat/writer/" + name + ".json"; std::filesystem::exists(commands))
            std::ranges::move(orThrow(readCommands(commands, scene)), std::back_inserter(scene.timeline));
        add(name, orThrow(makeWorld(scene, withLua())), scene.navigation, seconds);
    }

private:
    std::string folder_;
    SnapshotColumns seen_;
};

void writeMoments(const std::string& folder) {
    MomentWriter writer(folder);
    std::filesystem::current_path(WITS_SOURCE);
    for (const std::string example : {"manor", "raid", "firefight", "town"})
        writer.add(example, "examples/" + example, 60);
    writer.add("quarry", "examples/quarry/quarry.scene.json", 30);
    writer.add("maze", maze_scenes::chasersInMaze(41, 100), {maze_scenes::mazeRows(41, 1)}, 1);
}

void writeAll(const std::string& folder) {
    std::filesystem::create_directories(folder);
    std::filesystem::remove(folder + "keep.memory");
    writeKeep(folder);
    writeGround(folder + "floor", {.size = Vec3{8, 0, 8}});
    writeGround(folder + "hills", {.heights = {{0, 0, 0, 0}, {0, 0, 0.1F, 0}, {0, 0.1F, 0.2F, 0}, {0, 0, 0, 0}}});
    writeGround(folder + "mesh", {.triangles = {{{{-2, 0, -2}, {-2, 0, 9}, {9, 0, -2}}}}});
    writeMoments(std::filesystem::absolute(folder).string() + "moments/");
}

} // namespace
} // namespace wits

int main(int count, char** arguments) try {
    if (count != 2) throw std::runtime_error("usage: write_fixtures FOLDER");
    wits::writeAll(std::string(arguments[1]) + "/");
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what()); // NOLINT(cert-err33-c): there is nobody left to tell.
    return 1;
}
