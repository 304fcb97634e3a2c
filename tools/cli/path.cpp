#include "calls.hpp"
#include "clashes.hpp"
#include "core/field_pass.hpp"
#include "core/text.hpp"
#include "inspect/draw_level.hpp"
#include "scene/baked_file.hpp"
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/level_world.hpp"
#include "scene/moving_ai.hpp"
#include "session.hpp"
#include "terminal.hpp"
#include "wits/scene.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

std::optional<Vec3> parsePoint(std::string text) {
    const auto commas = std::ranges::count(text, ',');
    std::ranges::replace(text, ',', ' ');
    std::vector<float> parts;
    for (const std::string_view word : splitWords(text)) {
        const std::optional<double> number = parseNumber(word);
        if (!number || std::abs(*number) > worldExtent) return std::nullopt;
        parts.push_back(static_cast<float>(*number));
    }
    if (std::ssize(parts) != commas + 1 || commas < 1 || commas > 2) return std::nullopt;
    return Vec3{parts.front(), commas == 2 ? parts[1] : 0, parts.back()};
}

/// A mesh by itself is baked for the radius that is asked about.
Result<World> loadFor(const PathCall& call) {
    if (!scene::isLevelFile(call.level)) return loadScene(call.level, {.registry = *programRegistry()});
    if (scene::isBakedFile(call.level)) return loadLevel(call.level);
    return scene::makeWorldOnFile(call.level, Json::object({{"agentRadius", wits::jsonOf(call.radius)}}));
}

/// What a point may mean. On a mesh, one with no height is on any storey there, the nearest to a height of 0 first.
std::vector<Vec3> placesMeant(const World& world, const std::string& text, Vec3 point, float radius) {
    const world::WorldInspector inspector(world);
    const level::Mesh* mesh = inspector.level().geometry().mesh();
    if (mesh == nullptr || std::ranges::count(text, ',') == 2) return {point};
    const level::Aabb& extent = mesh->triangles.bounds();
    const float step = mesh->agentHeight / 2;
    std::vector<Vec3> places;
    for (int rung = 0; rung <= ceilToInt(extent.size().y / step); ++rung) {
        const auto place = inspector.snap(raised(point, extent.low.y + static_cast<float>(rung) * step), radius);
        if (place && (places.empty() || *place != places.back())) places.push_back(*place);
    }
    const auto isBeside = [&](Vec3 place) { return groundDistance(place, point) > radius + 0.2F; };
    if (!std::ranges::all_of(places, isBeside)) std::erase_if(places, isBeside);
    std::ranges::stable_sort(places, {}, [](Vec3 place) { return std::abs(place.y); });
    return places;
}

/// The first of the places meant that have a route between them.
std::pair<Vec3, Vec3> endsMeant(const PathCall& call, const World& world, Vec3 from, Vec3 to) {
    const std::vector<Vec3> goals = placesMeant(world, call.to, to, call.radius);
    for (const Vec3 start : placesMeant(world, call.from, from, call.radius)) {
        for (const Vec3 goal : goals) {
            if (world::WorldInspector(world).isReachable(start, goal, call.radius))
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

int runQuery(const PathCall& call, const World& world, Vec3 from, Vec3 to) {
    const auto [start, goal] = endsMeant(call, world, from, to);
    const Path path = world.findPath(start, goal, call.radius);
    // The picture comes first, because printing to a closed pipe ends the process.
    const bool drawn =
        call.picture.empty() ||
        report(scene::writeFile(call.picture, inspect::drawPath(world, path, start, goal)).diagnostics());
    if (call.json) {
        printLine(describePath(path).dump());
    } else if (path.points.empty()) {
        printLine(fmt::format("unreachable: there is no way for a body of radius {} m", call.radius));
    } else {
        printLine(fmt::format("{}: {:.3f} m{}", nameOf(path.status), path.length,
                              path.gridLength ? fmt::format(" ({:.3f} m along the grid)", *path.gridLength) : ""));
        for (const Vec3 point : path.points)
            printLine(fmt::format("  {:.2f}, {:.2f}, {:.2f}", point.x, point.y, point.z));
    }
    return drawn ? done : badInput;
}

int runScenario(const PathCall& call, const World& world) {
    const world::WorldInspector inspector(world);
    if (!inspector.level().geometry().hasGrid()) {
        report(makeError("a scenario file is for a grid, and this level is a mesh", call.level));
        return badInput;
    }
    const level::GridLayout& layout = inspector.level().geometry().layout();
    const Result<std::vector<scene::ScenarioRow>> rows =
        scene::readScenario(call.scenario, layout.width, layout.height);
    if (!report(rows.diagnostics())) return badInput;
    std::size_t optimal = 0;
    for (const scene::ScenarioRow& row : *rows) {
        const Path path = world.findPath(layout.centreOf({row.startX, row.startZ}),
                                         layout.centreOf({row.goalX, row.goalZ}), call.radius);
        const double cells = path.gridLength.value_or(INFINITY) / layout.cellSize;
        const bool matches = std::abs(cells - row.optimum) <= 1e-5 * std::max(1.0, row.optimum);
        optimal += matches ? 1 : 0;
        if (call.json) {
            printLine(describePath(path).dump());
        } else if (!matches) {
            printLine(fmt::format("({}, {}) to ({}, {}): {}, but the file says {}", row.startX, row.startZ, row.goalX,
                                  row.goalZ, path.gridLength ? fmt::format("{:.5f}", cells) : "unreachable",
                                  row.optimum));
        }
    }
    if (!call.json)
        printLine(fmt::format("{} of {} have the published length.", optimal, counted(rows->size(), "route")));
    return done;
}

} // namespace

int path(const PathCall& call) {
    const std::optional<Vec3> from = parsePoint(call.from);
    const std::optional<Vec3> to = parsePoint(call.to);
    if (call.scenario.empty() && !(from && to))
        return misuse("give --from and --to, each as X,Z or X,Y,Z; or give --scen");

    const scene::ReadLog inputs;
    const Result<World> world = loadFor(call);
    if (!report(world.diagnostics())) return badInput;
    if (const std::string clash = clashIn({{"--picture", call.picture}}, inputs); !clash.empty()) return misuse(clash);
    if (!world::WorldInspector(*world).hasNavigation()) {
        report(makeError("this scene has no navigation to find a route over", call.level));
        return badInput;
    }
    return flushed(from && to ? runQuery(call, *world, *from, *to) : runScenario(call, *world));
}

} // namespace wits::cli
