// Builds a world from a scene, by running its setup commands in a step of length 0 and scheduling its timeline.
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/level_world.hpp"
#include "scene/script_files.hpp"
#include "wits/scene.hpp"
#include "world/world_access.hpp"

namespace wits {

Diagnostics scene::setUp(World& world, const Scene& scene) {
    // Scripts are defined before the node that holds their settings is spawned.
    world::setScriptSettings(world, scriptSettingsOf(scene.setup));
    for (const TimedCommand& command : scene.setup) world.schedule(command);
    world.step({});
    Diagnostics diagnostics;
    for (const Event& event : world.events()) {
        if (event.type != EventType::rejected) continue;
        const TimedCommand& command = scene.setup[static_cast<std::size_t>(event.ticket() - 1)];
        diagnostics.error(command.file, {command.line, 1}, std::string(event.message()));
    }
    if (!diagnostics.empty()) return diagnostics;
    for (const TimedCommand& command : scene.timeline) world.schedule(command);
    return world.damaged() ? outOfMemory(scene.file) : diagnostics;
}

Result<World> makeWorld(const Scene& scene, WorldOptions options) {
    const auto build = [&]() -> Result<World> {
        Result<World> world = scene::makeWorldOn(scene.navigation, scene.file, std::move(options));
        if (Diagnostics problems = world ? scene::setUp(*world, scene) : Diagnostics(); !problems.empty())
            return problems;
        return world;
    };
    const auto make = [&] { return scene::runReader(scene.file, options.registry.files, build); };
    return orElse(make, [&] { return orEmpty([&] { return outOfMemory(scene.file); }); });
}

Result<World> loadScene(const std::string& path, WorldOptions options) {
    const auto load = [&]() -> Result<World> {
        const Result<Scene> scene = readScene(path, options.registry);
        if (!scene) return scene.diagnostics();
        Result<World> world = makeWorld(*scene, std::move(options));
        Diagnostics diagnostics = scene.diagnostics();
        diagnostics.add(world.diagnostics());
        if (!world) return diagnostics;
        return {*std::move(world), std::move(diagnostics)};
    };
    return orElse(load, [&] { return orEmpty([&] { return outOfMemory(path); }); });
}

Result<World> loadLevel(const std::string& path, const Registry& registry) {
    return scene::runReader(path, registry.files, [&]() -> Result<World> {
        if (!scene::isLevelFile(path)) return loadScene(path, {.registry = registry});
        return scene::makeWorldOnFile(path);
    });
}

} // namespace wits
