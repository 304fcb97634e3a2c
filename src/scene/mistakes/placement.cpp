// Checks that bodies, waypoints and crowds fit where a scene puts them.
#include "scene/mistakes/mistakes.hpp"

#include <fmt/format.h>

#include <set>

namespace wits::scene {
namespace {

/// Returns what is wrong with a place for a body, or an empty string.
std::string_view problemAt(const MistakeContext& context, Vec3 feet, const Preset& preset) {
    if (context.inspector.level().encloses(feet, preset.look.height)) return "is inside a wall or an obstacle";
    const bool walks = preset.move.walk > 0 || preset.move.run > 0;
    return walks && !context.inspector.snap(feet, preset.move.radius) ? "is off the walkable ground" : "";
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
    if (!each.position || context.inspector.level().geometry().hasHeightfield()) return;
    const std::optional<Vec3> ground = context.inspector.snap(*each.position, preset.move.radius);
    const auto body = context.world.body(context.world.find(each.node.name));
    if (ground && body && body->position.y < each.position->y - maxDrop) {
        context.warn(each, fmt::format("nothing is walkable at its position {}, so it starts at {}",
                                       formatPoint(*each.position), formatPoint(*ground)));
    }
}

void checkCharacter(MistakeContext& context, const PlacedComponent& each) {
    const Preset preset = bodyOf(each);
    Random random(0);
    if (preset.move.walk > 0 && !context.inspector.randomPoint(random, preset.move.radius)) {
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

} // namespace

void checkPlacement(MistakeContext& context) {
    if (!context.inspector.hasNavigation()) return;
    for (const PlacedComponent& each : context.components) {
        // Doors and obstacles may have changed by the time that a timeline spawns a node.
        if (!each.atStart) continue;
        if (const auto* spawner = each.as<component::Spawner>()) checkCrowd(context, each, spawner->count);
        if (each.resolved || each.as<component::Patrol>() != nullptr || each.as<component::Player>() != nullptr)
            checkCharacter(context, each);
    }
}

} // namespace wits::scene
