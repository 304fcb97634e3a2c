// Builds a world from a scene, by running its setup commands in a step of length 0 and scheduling its timeline.
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/level_world.hpp"
#include "scene/script_files.hpp"
#include "wits/scene.hpp"
#include "world/world_access.hpp"

namespace wits {

Diagnostics scene::setUp(World& world, const Scene& scene, std::span<const SceneNode> nodes) {
    // Scripts are defined before the node that holds their settings is spawned.
    component::Settings::Scripts scripts = scriptSettingsOf(scene.setup);
    for (const SceneNode& each : nodes) collectScriptSettings(each.node, scripts);
    world::setScriptSettings(world, scripts);

    const auto commandAt = [&](std::size_t index) {
        return index < scene.setup.size() ? scene.setup[index] : spawnOf(nodes[index - scene.setup.size()]);
    };
    std::size_t spawns = nodes.size();
    for (const TimedCommand& each : scene.setup) spawns += std::holds_alternative<Spawn>(each.command) ? 1 : 0;
    world::runSetupStep(world, scene.setup.size() + nodes.size(), spawns, commandAt);
    Diagnostics diagnostics;
    for (const Event& event : world.events()) {
        if (event.type != EventType::rejected) continue;
        const TimedCommand command = commandAt(static_cast<std::size_t>(event.ticket() - 1));
        diagnostics.error(command.file, {command.line, 1}, std::string(event.message()));
    }
    if (!diagnostics.empty()) return diagnostics;
    for (const TimedCommand& command : scene.timeline) world.schedule(command);
    return world.damaged() ? outOfMemory(scene.file) : diagnostics;
}

Result<World> scene::makeWorldWith(const Scene& scene, std::span<const SceneNode> nodes, WorldOptions options) {
    const auto build = [&]() -> Result<World> {
        Result<World> world = makeWorldOn(scene.navigation, scene.file, std::move(options));
        if (Diagnostics problems = world ? setUp(*world, scene, nodes) : Diagnostics(); !problems.empty())
            return problems;
        return world;
    };
    const auto make = [&] { return runReader(scene.file, options.registry.files, build); };
    return orElse(make, [&] { return orEmpty([&] { return outOfMemory(scene.file); }); });
}

Result<World> makeWorld(const Scene& scene, WorldOptions options) {
    return scene::makeWorldWith(scene, {}, std::move(options));
}

Result<World> loadScene(const std::string& path, WorldOptions options) {
    const auto load = [&]() -> Result<World> {
        const Result<scene::CompactScene> read = scene::readCompactScene(path, options.registry);
        if (!read) return read.diagnostics();
        Result<World> world = scene::makeWorldWith(read->scene, read->nodes, std::move(options));
        Diagnostics diagnostics = read.diagnostics();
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
