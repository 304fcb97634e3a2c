// `wits bake`.
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "nav/surface.hpp"
#include "path_conflicts.hpp"
#include "registry.hpp"
#include "scene/baked_file.hpp"
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/level_world.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

Result<Navigation> readNavigation(const std::string& path) {
    if (scene::isLevelFile(path)) return scene::readLevelFile(path);
    Result<Scene> scene = readScene(path, *makeRegistry());
    if (!scene) return scene.diagnostics();
    return {std::move(scene->navigation), scene.diagnostics()};
}

int bakeMesh(const BakeArgs& args, Navigation navigation) {
    navigation.baked =
        level::GeometryHistory::of(navigation).appendedTo({}); // Drops the tiles, which may be for other settings.
    ProgressBar bar("Baking");
    nav::bakeInPlace(navigation, [&](double fraction) { bar.show(fraction); });
    bar.erase();
    const level::Mesh mesh(navigation);
    if (!report(scene::makeWorldOn(navigation, args.level).diagnostics())) return exitBadInput;

    const Bytes file = scene::writeBakedFile(mesh);
    if (!report(scene::writeFile(args.output, {reinterpret_cast<const char*>(file.data()), file.size()}).diagnostics()))
        return exitBadInput;
    printLine(fmt::format("Baked {} for {} into {} ({} KiB).", pluralize(mesh.triangles.all().size(), "triangle"),
                          pluralize(mesh.radii.size(), "body size"), printable(args.output),
                          (file.size() + 1'023) / 1'024));
    return exitSuccess;
}

/// Returns the JSON of a navigation component, with one grid row or thin wall per line so that it can be read and
/// edited.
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
    for (const std::string_view key : {"rows", "heights", "walls"}) {
        if (all[key].items().empty()) continue;
        text += fmt::format(",\n  \"{}\": [", key);
        for (const Json& item : all[key].items()) text.append("\n    ").append(item.dump()).append(",");
        text.pop_back();
        text += "\n  ]";
    }
    return text + "\n}\n";
}

int bakeGrid(const BakeArgs& args, const Navigation& navigation) {
    const level::LevelGeometry ground(navigation);
    if (!ground.hasGrid()) {
        report(makeError("this scene has no navigation to bake", args.level));
        return exitBadInput;
    }
    if (!report(scene::writeFile(args.output, componentText(navigation)).diagnostics())) return exitBadInput;
    printLine(fmt::format("Wrote a navigation component of {} x {} cells to {}.", ground.layout().width,
                          ground.layout().height, printable(args.output)));
    return exitSuccess;
}

} // namespace

int bake(const BakeArgs& args) {
    // Baking writes none of these formats, so such a name is almost certainly a source file, even if it is not read.
    if (scene::hasAnySuffix(args.output, {".obj", ".gltf", ".glb", ".map", ".tmx", ".tmj", ".png", ".scene.json"}))
        return usageError("--output would write over a source file, to judge by the name " + inQuotes(args.output));
    const scene::ReadLog inputs;
    Result<Navigation> navigation = readNavigation(args.level);
    if (!report(navigation.diagnostics())) return exitBadInput;
    // A baked file holds its own triangles, so baking it again in place loses nothing.
    if (const std::string conflict = findPathConflict({{"--output", args.output}}, inputs);
        !conflict.empty() && !scene::isBakedFile(args.output))
        return usageError(conflict);
    return flushOutput(navigation->triangles.empty() ? bakeGrid(args, *navigation)
                                                     : bakeMesh(args, *std::move(navigation)));
}

} // namespace wits::cli
