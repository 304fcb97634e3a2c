// Writes a file of each format, for all later releases to open. usage: write_fixtures FOLDER
#include "scene/baked_file.hpp"
#include "scene/files.hpp"
#include "support/keep.hpp"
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

void writeAll(const std::string& folder) {
    std::filesystem::create_directories(folder);
    std::filesystem::remove(folder + "keep.memory");
    writeKeep(folder);
    writeGround(folder + "floor", {.size = Vec3{8, 0, 8}});
    writeGround(folder + "hills", {.heights = {{0, 0, 0, 0}, {0, 0, 0.1F, 0}, {0, 0.1F, 0.2F, 0}, {0, 0, 0, 0}}});
    writeGround(folder + "mesh", {.triangles = {{{{-2, 0, -2}, {-2, 0, 9}, {9, 0, -2}}}}});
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
