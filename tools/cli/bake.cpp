#include "calls.hpp"
#include "clashes.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "nav/surface.hpp"
#include "scene/baked_file.hpp"
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/level_world.hpp"
#include "session.hpp"
#include "terminal.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

Result<Navigation> navigationIn(const std::string& path) {
    if (scene::isLevelFile(path)) return scene::readLevelFile(path);
    Result<Scene> scene = readScene(path, *programRegistry());
    if (!scene) return scene.diagnostics();
    return {std::move(scene->navigation), scene.diagnostics()};
}

int bakeMesh(const BakeCall& call, Navigation navigation) {
    navigation.baked =
        level::GeometryHistory::of(navigation).appendedTo({}); // Drops tiles, which may be for other settings.
    const level::Mesh mesh(navigation);
    ProgressBar bar("Baking");
    nav::bakeAll(mesh, [&](double share) { bar.show(share); });
    bar.erase();
    navigation.baked = mesh.tiles.bytes();
    if (!report(scene::makeWorldOn(navigation, call.level).diagnostics())) return badInput;

    const Bytes file = scene::bakedFileOf(mesh);
    if (!report(scene::writeFile(call.output, {reinterpret_cast<const char*>(file.data()), file.size()}).diagnostics()))
        return badInput;
    printLine(fmt::format("Baked {} for {} into {} ({} KiB).", counted(mesh.triangles.all().size(), "triangle"),
                          counted(mesh.radii.size(), "body size"), printable(call.output),
                          (file.size() + 1'023) / 1'024));
    return done;
}

/// One row to a line, so that it can be read and edited.
std::string componentText(const Navigation& navigation) {
    const Json all = writeFields(navigation);
    std::string text = "{\n  \"component\": \"navigation\"";
    const auto add = [&](std::string_view key) {
        if (const Json* value = all.find(key)) text += fmt::format(",\n  \"{}\": {}", key, value->dump());
    };
    add("cellSize");
    add("size");
    if (navigation.size) return text + "\n}\n";
    add("originX");
    add("originZ");
    if (navigation.rows.empty()) add("maxSlope");
    const std::string_view key = navigation.rows.empty() ? "heights" : "rows";
    text += fmt::format(",\n  \"{}\": [", key);
    for (const Json& row : all[key].items()) text.append("\n    ").append(row.dump()).append(",");
    text.pop_back();
    return text + "\n  ]\n}\n";
}

int bakeGrid(const BakeCall& call, const Navigation& navigation) {
    const level::LevelGeometry ground(navigation);
    if (!ground.hasGrid()) {
        report(makeError("this scene has no navigation to bake", call.level));
        return badInput;
    }
    if (!report(scene::writeFile(call.output, componentText(navigation)).diagnostics())) return badInput;
    printLine(fmt::format("Wrote a navigation component of {} x {} cells to {}.", ground.layout().width,
                          ground.layout().height, printable(call.output)));
    return done;
}

} // namespace

int bake(const BakeCall& call) {
    // Baking writes none of these formats, so such a name is almost certainly a source file, even if it is not read.
    if (scene::hasAnySuffix(call.output, {".obj", ".gltf", ".glb", ".map", ".tmx", ".tmj", ".png", ".scene.json"}))
        return misuse("--output would write over a source file, to judge by the name " + inQuotes(call.output));
    const scene::ReadLog inputs;
    Result<Navigation> navigation = navigationIn(call.level);
    if (!report(navigation.diagnostics())) return badInput;
    // A baked file holds its own triangles, so baking it again in place loses nothing.
    if (const std::string clash = clashIn({{"--output", call.output}}, inputs);
        !clash.empty() && !scene::isBakedFile(call.output))
        return misuse(clash);
    return flushed(navigation->triangles.empty() ? bakeGrid(call, *navigation)
                                                 : bakeMesh(call, *std::move(navigation)));
}

} // namespace wits::cli
