// Checks that bodies, waypoints and crowds fit where a scene puts them.
#include "scene/mistakes/mistakes.hpp"

#include <fmt/format.h>

#include <set>

namespace wits::scene {
namespace {

nav::AgentProfile profileOf(const Preset& preset) {
    nav::AgentProfile agent(preset.move.radius);
    agent.height = preset.look.height;
    agent.fly = preset.move.fly;
    return agent;
}

/// Returns what is wrong with a place for a body, or an empty string.
std::string_view problemAt(const MistakeContext& context, Vec3 feet, const Preset& preset) {
    const level::Level& level = context.inspector.level();
    if (level.encloses(raised(feet, preset.move.fly), preset.look.height)) return "is inside a wall or an obstacle";
    if (level.grounds().hasChunks() && !level.grounds().supports(feet)) return ""; // Its chunk may come later.
    const bool walks = preset.move.walk > 0 || preset.move.run > 0;
    return walks && !context.inspector.snap(feet, profileOf(preset)) ? "is off the walkable ground" : "";
}

std::string formatPoint(Vec3 point) {
    return fmt::format("({:g}, {:g}, {:g})", point.x, point.y, point.z);
}

void checkWaypoints(MistakeContext& context, const PlacedComponent& each, std::span<const Vec3> waypoints,
                    const Preset& preset) {
    for (const Vec3 point : waypoints) {
        if (const std::string_view problem = problemAt(context, point, preset); !problem.empty())
            context.warn(each, fmt::format("the waypoint {} {}", formatPoint(point), problem));
    }
}

/// Returns the preset that describes the body of a node, with the sizes of its `body` component if it has one.
Preset bodyOf(const PlacedComponent& each) {
    Preset preset = each.resolved ? each.resolved->preset : Preset{};
    if (const auto* body = findComponent<component::Body>(each.node.components)) {
        preset.move.radius = body->radius.value_or(preset.move.radius);
        preset.look.height = body->height.value_or(preset.look.height);
    }
    return preset;
}

/// An NPC is put on the nearest walkable ground, which on a grid is never the top of a box.
void checkDrop(MistakeContext& context, const PlacedComponent& each, const Preset& preset) {
    constexpr float maxDrop = 2;
    if (!each.position || context.inspector.level().grounds().hasTerrain()) return;
    const std::optional<Vec3> ground = context.inspector.snap(*each.position, profileOf(preset));
    const auto body = context.world.body(context.world.find(each.node.name));
    if (ground && body && body->position.y < each.position->y - maxDrop) {
        context.warn(each, fmt::format("nothing is walkable at its position {}, so it starts at {}",
                                       formatPoint(*each.position), formatPoint(*ground)));
    }
}

void checkCharacter(MistakeContext& context, const PlacedComponent& each) {
    const Preset preset = bodyOf(each);
    Random random(0);
    if (preset.move.walk > 0 && !context.inspector.randomPoint(random, profileOf(preset))) {
        context.warn(each, fmt::format("its radius of {:g} m fits nowhere on the level; sizes are in metres",
                                       preset.move.radius));
        return;
    }
    if (const std::string_view problem = each.position ? problemAt(context, *each.position, preset) : "";
        !problem.empty())
        context.warn(each, fmt::format("its position {} {}", formatPoint(each.position.value_or(Vec3{})), problem));
    if (const auto* brain = each.as<component::Brain>()) {
        checkDrop(context, each, preset);
        checkWaypoints(context, each, brain->route.spline ? brain->route.spline->points : brain->route.stops, preset);
    } else if (const auto* patrol = each.as<component::Patrol>()) {
        checkWaypoints(context, each, patrol->stops, preset);
    }
}

/// A spawner that runs out of room puts several bodies on one point.
void checkCrowd(MistakeContext& context, const PlacedComponent& each, int count) {
    std::set<std::tuple<float, float, float>> points;
    int found = 0;
    for (int number = 1; number <= count && !each.node.name.empty(); ++number) {
        const auto body = context.world.body(context.world.find(fmt::format("{}#{}", each.node.name, number)));
        if (!body) continue;
        ++found;
        points.emplace(body->position.x, body->position.y, body->position.z);
    }
    if (std::ssize(points) < found)
        context.warn(
            each, fmt::format("only {} of its {} bodies fit, so the rest start on top of them", points.size(), count));
}

/// A link that ends in the air or in a wall would otherwise be ignored silently.
void checkLink(MistakeContext& context, const PlacedComponent& each, const component::Link& link) {
    const nav::AgentProfile narrowest(std::min(0.25F, link.maxRadius.value_or(1)));
    const level::GroundSet& grounds = context.inspector.level().grounds();
    for (const auto& [name, end] : {std::pair{"position", each.position.value_or(link.to)}, {R"("to")", link.to}}) {
        const std::optional<Vec3> ground = context.inspector.snap(end, narrowest);
        const bool isNear =
            ground && (grounds.under(end).geometry.hasGrid() || std::abs(ground->y - end.y) <= nav::snapDistance);
        if (!isNear && (!grounds.hasChunks() || grounds.supports(end)))
            context.warn(each, fmt::format("the link is not used, since its {} {} is not near walkable ground", name,
                                           formatPoint(end)));
    }
}

} // namespace

void checkPlacement(MistakeContext& context) {
    if (!context.inspector.hasNavigation()) return;
    for (const PlacedComponent& each : context.components) {
        // Doors and obstacles may have changed by the time that a timeline spawns a node.
        if (!each.atStart) continue;
        if (const auto* spawner = each.as<component::Spawner>()) checkCrowd(context, each, spawner->count);
        if (const auto* link = each.as<component::Link>()) checkLink(context, each, *link);
        if (each.resolved || each.as<component::Patrol>() != nullptr || each.as<component::Player>() != nullptr)
            checkCharacter(context, each);
    }
}

} // namespace wits::scene
