// `wits query`.
#include "core/field_pass.hpp"
#include "registry.hpp"
#include "scene/files.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"
#include "wits/scene.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::cli {
namespace {

Json describePoints(std::span<const QueryPoint> points) {
    Json list = Json::array();
    for (const QueryPoint& point : points) {
        Json& entry = list.push(Json::object({{"position", wits::jsonOf(point.position)}, {"passed", point.passed}}));
        if (point.passed) entry.set("score", wits::jsonOf(point.score));
        if (point.lostOn) entry.set("lostOn", point.lostOn.text());
    }
    return list;
}

void printPoints(std::span<const QueryPoint> points) {
    for (const auto& [position, passed, score, lostOn] : points) {
        std::string verdict = passed ? fmt::format("scores {:.2f}", score) : "fails ";
        if (lostOn) verdict += fmt::format("{}{}", passed ? ", and loses on " : "", lostOn.text());
        printLine(fmt::format("{:7.2f}, {:5.2f}, {:7.2f}  {}", position.x, position.y, position.z, verdict));
    }
    if (points.empty() || !points.front().passed)
        printLine("No point passes, or the NPC does not know of a target that the query needs.");
}

/// Returns the NPC of that name, or an error that suggests another.
Result<Entity> findNpc(const World& world, const QueryArgs& args) {
    const world::WorldInspector inspector(world);
    std::vector<std::string_view> names;
    for (const Entity entity : world.entities()) {
        if (inspector.character(inspector.entities().find(entity)) == nullptr) continue;
        if (world.name(entity) == args.npc) return entity;
        names.push_back(world.name(entity));
    }
    return makeError(fmt::format("no NPC is called {}{}", inQuotes(args.npc), didYouMean(args.npc, names)), args.scene);
}

} // namespace

int query(const QueryArgs& args) {
    const Registry registry = *makeRegistry();
    const Result<std::string> text = scene::readFile(args.query);
    const Result<PositionQuery> parsed = text ? PositionQuery::parse(*text, registry, args.query) : text.diagnostics();
    if (!report(parsed.diagnostics())) return exitBadInput;
    Result<World> world = loadScene(args.scene, {.seed = args.seed, .registry = registry});
    if (!report(world.diagnostics())) return exitBadInput;
    while (world->now() < Duration::seconds(args.seconds)) {
        if (!world->step(Duration::hz(30))) throw std::bad_alloc(); // main reports it.
    }
    const Result<Entity> npc = findNpc(*world, args);
    if (!report(npc.diagnostics())) return exitBadInput;
    const std::vector<QueryPoint> points = world->runQuery(*npc, *parsed, args.all);
    if (args.json) {
        printLine(describePoints(points).dump());
    } else {
        printPoints(points);
    }
    return flushOutput(exitSuccess);
}

} // namespace wits::cli
