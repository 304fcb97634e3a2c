#include "calls.hpp"
#include "core/field_pass.hpp"
#include "core/text.hpp"
#include "inspect/draw_level.hpp"
#include "scene/files.hpp"
#include "scene/moving_ai.hpp"
#include "terminal.hpp"
#include "wits/scene.hpp"
#include "world/state.hpp"

#include <fmt/core.h>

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
    const Path path = world.findPath(from, to, call.radius);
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
    return call.picture.empty() || report(writeFile(call.picture, drawPath(world, path, from, to)).diagnostics())
               ? done
               : badInput;
}

int runScenario(const PathCall& call, const World& world) {
    const GridLayout& layout = world.state().level.ground().layout();
    const Result<std::vector<ScenarioRow>> rows = readScenario(call.scenario, layout.width, layout.height);
    if (!report(rows.diagnostics())) return badInput;
    std::size_t optimal = 0;
    for (const ScenarioRow& row : *rows) {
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

    const Result<World> world = loadLevel(call.level);
    if (!report(world.diagnostics())) return badInput;
    if (!world->state().ways) {
        report(problem("this scene has no navigation to find a route over", call.level));
        return badInput;
    }
    return flushed(from && to ? runQuery(call, *world, *from, *to) : runScenario(call, *world));
}

} // namespace wits::cli
