// `wits path`.
#include "core/field_pass.hpp"
#include "core/text.hpp"
#include "inspect/draw_level.hpp"
#include "path_conflicts.hpp"
#include "point_argument.hpp"
#include "registry.hpp"
#include "scene/baked_file.hpp"
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/level_world.hpp"
#include "scene/moving_ai.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"
#include "wits/scene.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

/// Loads the level. A bare mesh is baked for the radius of the query.
Result<World> loadWorld(const PathArgs& args) {
    if (!scene::isLevelFile(args.level)) return loadScene(args.level, {.registry = *makeRegistry()});
    if (scene::isBakedFile(args.level)) return loadLevel(args.level);
    return scene::makeWorldOnFile(args.level, Json::object({{"agentRadius", wits::jsonOf(args.radius)}}));
}

/// Returns the positions that a point argument may mean. On a mesh, a point with no height may be on any storey there,
/// and those nearest to height 0 come first.
std::vector<Vec3> candidatePositions(const World& world, const std::string& text, Vec3 point, float radius) {
    const world::WorldInspector inspector(world);
    const level::Mesh* mesh = inspector.level().geometry().mesh();
    if (mesh == nullptr || std::ranges::count(text, ',') == 2) return {point};
    const level::Aabb& bounds = mesh->triangles.bounds();
    const float step = mesh->agentHeight / 2;
    std::vector<Vec3> positions;
    for (int sample = 0; sample <= ceilToInt(bounds.size().y / step); ++sample) {
        const auto position = inspector.snap(raised(point, bounds.low.y + static_cast<float>(sample) * step), radius);
        if (position && (positions.empty() || *position != positions.back())) positions.push_back(*position);
    }
    const auto isOffPoint = [&](Vec3 position) { return groundDistance(position, point) > radius + 0.2F; };
    if (!std::ranges::all_of(positions, isOffPoint)) std::erase_if(positions, isOffPoint);
    std::ranges::stable_sort(positions, {}, [](Vec3 position) { return std::abs(position.y); });
    return positions;
}

/// Returns the first pair of candidate positions that a path connects, or else the points as they were given.
std::pair<Vec3, Vec3> resolveEndpoints(const PathArgs& args, const World& world, Vec3 from, Vec3 to) {
    const std::vector<Vec3> goals = candidatePositions(world, args.to, to, args.radius);
    for (const Vec3 start : candidatePositions(world, args.from, from, args.radius)) {
        for (const Vec3 goal : goals) {
            if (world::WorldInspector(world).isReachable(start, goal, args.radius))
                return {raised(flat(from), start.y), raised(flat(to), goal.y)};
        }
    }
    return {from, to};
}

std::string_view nameOf(Path::Status status) {
    return std::array{"found", "partial", "unreachable"}[static_cast<std::size_t>(status)];
}

Json describePath(const Path& path) {
    Json line = Json::object({{"status", nameOf(path.status)}, {"length", path.length}});
    if (path.gridLength) line.set("gridLength", *path.gridLength);
    Json& points = line.set("points", Json::array());
    for (const Vec3 point : path.points) points.push(wits::jsonOf(point));
    return line;
}

int runQuery(const PathArgs& args, const World& world, Vec3 from, Vec3 to) {
    const auto [start, goal] = resolveEndpoints(args, world, from, to);
    const Path path = world.findPath(start, goal, args.radius);
    // The picture is written first, because printing to a closed pipe ends the process.
    const bool drawn =
        args.picture.empty() ||
        report(scene::writeFile(args.picture, inspect::drawPath(world, path, start, goal)).diagnostics());
    if (args.json) {
        printLine(describePath(path).dump());
    } else if (path.points.empty()) {
        printLine(fmt::format("unreachable: there is no way for a body of radius {} m", args.radius));
    } else {
        printLine(fmt::format("{}: {:.3f} m{}", nameOf(path.status), path.length,
                              path.gridLength ? fmt::format(" ({:.3f} m along the grid)", *path.gridLength) : ""));
        for (const Vec3 point : path.points)
            printLine(fmt::format("  {:.2f}, {:.2f}, {:.2f}", point.x, point.y, point.z));
    }
    return drawn ? exitSuccess : exitBadInput;
}

int runScenario(const PathArgs& args, const World& world) {
    const world::WorldInspector inspector(world);
    if (!inspector.level().geometry().hasGrid()) {
        report(makeError("a scenario file is for a grid, and this level is a mesh", args.level));
        return exitBadInput;
    }
    const level::GridLayout& layout = inspector.level().geometry().layout();
    const Result<std::vector<scene::ScenarioRow>> rows =
        scene::readScenario(args.scenario, layout.width, layout.height);
    if (!report(rows.diagnostics())) return exitBadInput;
    std::size_t optimal = 0;
    for (const scene::ScenarioRow& row : *rows) {
        const Path path = world.findPath(layout.centreOf({row.startX, row.startZ}),
                                         layout.centreOf({row.goalX, row.goalZ}), args.radius);
        const double cells = path.gridLength.value_or(INFINITY) / layout.cellSize;
        const bool matches = std::abs(cells - row.optimum) <= 1e-5 * std::max(1.0, row.optimum);
        optimal += matches ? 1 : 0;
        if (args.json) {
            printLine(describePath(path).dump());
        } else if (!matches) {
            printLine(fmt::format("({}, {}) to ({}, {}): {}, but the file says {}", row.startX, row.startZ, row.goalX,
                                  row.goalZ, path.gridLength ? fmt::format("{:.5f}", cells) : "unreachable",
                                  row.optimum));
        }
    }
    if (!args.json)
        printLine(fmt::format("{} of {} have the published length.", optimal, pluralize(rows->size(), "route")));
    return exitSuccess;
}

} // namespace

int path(const PathArgs& args) {
    const std::optional<Vec3> from = parsePoint(args.from);
    const std::optional<Vec3> to = parsePoint(args.to);
    if (args.scenario.empty() && !(from && to))
        return usageError("give --from and --to, each as X,Z or X,Y,Z; or give --scen");

    const scene::ReadLog inputs;
    const Result<World> world = loadWorld(args);
    if (!report(world.diagnostics())) return exitBadInput;
    if (const std::string conflict = findPathConflict({{"--picture", args.picture}}, inputs); !conflict.empty())
        return usageError(conflict);
    if (!world::WorldInspector(*world).hasNavigation()) {
        report(makeError("this scene has no navigation to find a route over", args.level));
        return exitBadInput;
    }
    return flushOutput(from && to ? runQuery(args, *world, *from, *to) : runScenario(args, *world));
}

} // namespace wits::cli
