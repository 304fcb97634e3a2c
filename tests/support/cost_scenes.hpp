// Scenes that are expensive for pathfinding with area costs. Tests and benchmarks share them.
#pragma once

#include "core/random.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

namespace wits::cost_scenes {

inline std::string node(std::string_view name, float x, float z, std::string_view components) {
    return fmt::format(R"({{"name": "{}", "transform": {{"position": [{}, 0, {}]}}, "components": [{}]}},)", name, x, z,
                       components);
}

inline World onFloor(int side, std::string nodes) {
    nodes += node("Map", 0, 0, fmt::format(R"({{"component": "navigation", "size": {{"x": {0}, "z": {0}}}}})", side));
    nodes.pop_back();
    return *makeWorld(*parseScene(R"({"nodes": [)" + nodes + "]}"));
}

/// The guard `G` prefers roads, and crosses a wide floor that has only one short road, out of its way.
inline World distantRoad(int side) {
    const int end = side / 2 - 2;
    return onFloor(side, node("Road", 0, 20, R"({"component": "area", "halfExtents": [10, 1, 2], "tag": "road"})") +
                             node("G", static_cast<float>(-end), 0,
                                  fmt::format(R"({{"component": "brain", "route": [[{0}, 0, 0], [-{0}, 0, 0]],
                                                   "settings": {{"move": {{"costs": {{"road": 0.5}}}}}}}})",
                                              end)));
}

/// The guard `G` may not cross lava. The first waypoint of its patrol is inside a ring of lava.
inline World fencedGoal(int side) {
    const std::string_view alongX = R"({"component": "area", "halfExtents": [5, 1, 1], "tag": "lava"})";
    const std::string_view alongZ = R"({"component": "area", "halfExtents": [1, 1, 5], "tag": "lava"})";
    return onFloor(side, node("North", 50, -5, alongX) + node("South", 50, 5, alongX) + node("West", 45, 0, alongZ) +
                             node("East", 55, 0, alongZ) +
                             node("G", 40, 0, R"({"component": "brain", "route": [[50, 0, 0], [30, 0, 0]],
                                                  "settings": {"move": {"costs": {"lava": false}}}})"));
}

/// 1,000 guards avoid mud as they patrol a floor of 300 × 300 m with `count` puddles.
inline World puddles(int count) {
    std::string nodes = node("G", 0, 0, R"({"component": "spawner", "count": 1000, "routeStops": 3, "components":
        [{"component": "brain", "settings": {"move": {"costs": {"mud": 4}}}}]})");
    Random random(1);
    for (int index = 0; index < count; ++index) {
        const float x = 294 * random.unit() - 147;
        const float z = 294 * random.unit() - 147;
        nodes += node(fmt::format("Mud{}", index), x, z, R"({"component": "area", "radius": 1, "tag": "mud"})");
    }
    return onFloor(300, nodes);
}

/// Steps a world at 30 Hz, and returns the fraction of its agents that moved in that time.
inline double fractionThatMoved(World& world, int steps) {
    std::vector<bool> moved(world.bodies().size());
    for (int step = 0; step < steps; ++step) {
        world.step(Duration::hz(30));
        for (std::size_t index = 0; index < moved.size(); ++index)
            moved[index] = moved[index] || length(world.bodies()[index].velocity) > 1;
    }
    return static_cast<double>(std::ranges::count(moved, true)) / static_cast<double>(moved.size());
}

} // namespace wits::cost_scenes
